"""The app's end of sharing. The server is a child process, so no phone can slow a key."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable
from contextlib import suppress

from djinn_rules.core.refusal import Refusal
from djinn_tui.background import worker
from djinn_tui.session.session import Session
from djinn_tui.share.messages import AppState, LinkStatus, NetworkStatus, ServerStatus, ShareRequest
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.players import seat

NAMES = 20  # Cells of the top line that the names of the seated may take.


class Sharing:
    """Runs the server, keeps it told of the app's state, and holds its latest status."""

    def __init__(self, session: Session, port: int | None = None, host: str | None = None) -> None:
        self.session = session
        self.request = ShareRequest(
            session.game.file.path, host or os.environ.get("DJINN_SHARE_HOST"), port
        )
        self.places: tuple[LinkStatus, ...] = ()  # Empty until the server listens.
        self.network = NetworkStatus()
        self._child: Process | None = None
        self._state = AppState()
        self._ending = ""

    async def run(self, heard: Callable[[str], None]) -> str:
        """Share until stopped, and return why. Raises the Refusal that kept it from starting."""
        env = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        call = (sys.executable, "-P", "-m", "djinn_tui.share.server")
        try:
            child = self._child = await asyncio.create_subprocess_exec(
                *call, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env
            )
        except OSError as error:
            raise Refusal(f"Sharing could not start: {error.strerror}.") from None
        assert child.stdin and child.stdout
        try:
            self._send(self.request)
            self.follow()
            while not self._ending:
                size = int.from_bytes(await child.stdout.readexactly(worker.HEAD))
                news: ServerStatus | Refusal = pickle.loads(await child.stdout.readexactly(size))
                if isinstance(news, Refusal):
                    raise news
                self.places, self.network = news.places, news.network
                heard(news.said)
        except (asyncio.IncompleteReadError, OSError):
            if not self._ending:
                raise Refusal("Sharing broke off. Share again, and the links will work.") from None
        finally:
            self.stop()
            child.stdin.close()
            while child.returncode is None:  # A closing app must not leave it half buried.
                with suppress(asyncio.CancelledError):
                    await child.wait()
        return self._ending

    def stop(self, why: str = "Sharing has stopped.") -> None:
        self._ending = self._ending or why
        if self._child and self._child.returncode is None:
            with suppress(ProcessLookupError):
                self._child.kill()

    def renew(self) -> None:
        self._set_state(self._state._replace(renewals=self._state.renewals + 1))

    def use_address(self, address: str) -> None:
        self._set_state(self._state._replace(address=address))

    def follow(self, in_a_dialog: bool = False) -> None:
        """Tell the server of the app's state. Call it after anything has changed."""
        session = self.session
        if session.game.file.path != self.request.save:
            self.stop("Sharing has stopped, since the save moved. Share again for its own links.")
        busy = bool(session.run or session.game.unsaved)
        passed_over = self._state.passed_over or 0
        if session.decision and session.decision.matter == "effect":
            passed_over = 0 if in_a_dialog else session.game.save.history.checksum
        state = self._state._replace(pick=session.pick, busy=busy, passed_over=passed_over)
        self._set_state(state)

    def _set_state(self, state: AppState) -> None:
        if state != self._state and self._child:
            self._state = state
            self._send(state)

    def _send(self, message: ShareRequest | AppState) -> None:
        if self._child and self._child.stdin and not self._child.stdin.is_closing():
            self._child.stdin.write(worker.packed(message))  # Buffered, so it never blocks.

    @property
    def seated(self) -> dict[int, str]:
        """The heroes who have a phone at their seat, or had one a moment ago."""
        return {p.hero: p.name for p in self.places if p.held and p.hero is not None}

    def throwing(self) -> set[int]:
        """The heroes whose dice come from their phones, so that Space stops at them."""
        if self._state.busy:
            return set()
        return self.seated.keys() & {c.id for c in self.session.table.characters if not c.hidden}

    def headline(self) -> Line:
        """For the top line: whether the table is shared, and with whom."""
        if not self.places:
            return [("starting to share", "dim")]
        if not self.network.listening:
            return [("no network", "bad")]
        names, watching = ", ".join(self.seated.values()), self.places[0].phones
        if spans.cell_len(names) > NAMES:
            names = f"{len(self.seated)} seated"
        if names and watching:
            who = f": {names} +{watching}"
        elif names:
            who = f": {names}"
        elif watching:
            who = f": {watching} watching"
        else:
            who = ""
        return [("sharing", "accent"), (who, "")]

    def awaited(self) -> Line:
        hero = seat.awaited(self.session)
        if hero is None or hero.id not in self.seated:
            return []
        return [(f"Waiting for {spans.short(hero.name, 14)}", "accent bold")]
