"""Telling every phone of each change, and the Sultan of every phone."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from hmac import compare_digest
from typing import NamedTuple, TypeVar

from djinn_rules.core.refusal import Refusal
from djinn_tui.session import open_page
from djinn_tui.session.follow import changes
from djinn_tui.share.messages import AppState, LinkStatus, NetworkStatus, ServerStatus
from djinn_tui.share.shared_table import SharedTable

V = TypeVar("V")

HEARTBEAT = 10.0  # Seconds. The page takes a longer silence for a lost connection.
LINGER = 600.0  # Seconds for which a seat is held for a phone that has gone dark.


class _Listed(NamedTuple):
    """A link that the Sultan is shown."""

    hero: int | None
    name: str
    secret: str


class Broadcast:
    """Gives the shared table one job at a time, and passes on whatever each job changed."""

    def __init__(
        self, shared: SharedTable, network: NetworkStatus, report: Callable[[ServerStatus], None]
    ) -> None:
        self.shared, self.network, self.report = shared, network, report
        self._turn = asyncio.Lock()
        self._views: dict[str, bytes] = {}
        self._listed: list[_Listed] = []
        self._phones: dict[asyncio.Event, str] = {}  # The secret that each came by.
        self._lingering: dict[str, asyncio.TimerHandle] = {}  # By secret.
        self._reported = ServerStatus()
        self._publish()

    def known(self, secret: str) -> str | None:
        """The secret, if a link has it. The comparison's time tells a guesser nothing."""
        given = secret.encode(errors="replace")
        return next((own for own in self._views if compare_digest(own.encode(), given)), None)

    async def follow(self) -> None:
        """Publish each change to the save, until cancelled."""
        save = self.shared.session.game.file.path
        async for _ in changes(save, open_page.file_of(save)):
            await self._in_turn(self.shared.look)

    async def obey(self, state: AppState) -> None:
        try:
            await self._in_turn(lambda: self.shared.obey(state))
        except Refusal as refusal:
            self._tell(f"The links were not renewed. {refusal}")

    def move(self, network: NetworkStatus, said: str) -> None:
        self.network = network
        self._tell(said)

    async def take_die(self, secret: str, ticket: str, face: int | None) -> str:
        """Take a seat's die, and return what it is called, such as "red 3"."""
        thrown = await self._in_turn(lambda: self.shared.take_die(secret, ticket, face))
        deed = "'s phone rolls" if face is None else " threw"
        self._tell(f"{thrown.name}{deed} {thrown.face}.")
        return thrown.called

    async def events(self, secret: str) -> AsyncIterator[bytes]:
        """One link's server-sent events. A phone that falls behind skips to the newest view."""
        changed, sent = asyncio.Event(), b""
        self._phones[changed] = secret
        self._tell()
        try:
            while view := self._views.get(secret):
                changed.clear()
                yield b": still here\n\n" if view == sent else b"data: " + view + b"\n\n"
                sent = view
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), HEARTBEAT)
        finally:
            del self._phones[changed]
            self._hold(secret)
            self._tell()

    def _hold(self, secret: str) -> None:
        def let_go() -> None:
            del self._lingering[secret]
            self._tell()

        if earlier := self._lingering.get(secret):
            earlier.cancel()
        self._lingering[secret] = asyncio.get_running_loop().call_later(LINGER, let_go)

    async def _in_turn(self, work: Callable[[], V]) -> V:
        """Do one job on the table, in a thread, since the save's lock or disk may be slow."""
        async with self._turn:
            try:
                return await asyncio.to_thread(work)
            finally:
                self._publish()

    def _publish(self) -> None:
        shared, before = self.shared, self._views
        self._views = shared.views
        self._listed = [_Listed(None, "Everyone", shared.links.view)]
        self._listed += [_Listed(seat.id, seat.name, seat.secret) for seat in shared.seats.values()]
        for changed, secret in self._phones.items():
            if self._views.get(secret) != before.get(secret):  # A secret step wakes nobody.
                changed.set()
        self._tell(shared.session.game.take_notice())

    def _tell(self, said: str = "") -> None:
        """Report to the Sultan, if there is something to say or the status has changed."""
        phones = Counter(self._phones.values())
        held = {*phones, *self._lingering}
        places = tuple(
            LinkStatus(hero, name, self.network.root + secret, phones[secret], secret in held)
            for hero, name, secret in self._listed
        )
        status = ServerStatus(places, network=self.network)
        if said or status != self._reported:
            self._reported = status
            self.report(status._replace(said=said))
