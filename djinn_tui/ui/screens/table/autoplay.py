"""The app's own play, at a pace that can be followed and stopped."""

import asyncio
from time import monotonic

from textual.widget import Widget

from djinn_rules.core.refusal import Refusal
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.run import Run
from djinn_tui.session.session import Session
from djinn_tui.ui.screens.table.dispatch import Dispatcher

BEAT = 0.35  # Seconds for which each Hit or scratch of an automatic run stays on screen.
SLICE = 0.02  # Seconds of automatic play between looks at the keyboard.
SKIP = 3.0  # The most seconds spent in skipping to a run's end.


class AutoPlay:
    """Plays a command move by move, and keeps it as one step when it ends."""

    def __init__(self, host: Widget, session: Session, dispatcher: Dispatcher) -> None:
        self.host, self.session, self.dispatcher = host, session, dispatcher

    def play(self, command: Command) -> None:
        run = self.session.run = Run(self.session.game.table, command)
        self._advance(run, SLICE)
        if self.session.run:
            self.host.run_worker(self._play_on(run), group="run", exclusive=True)

    def stop(self, skip: bool = False) -> None:
        """Keep what has been played. With `skip`, play the rest first, if that is quick."""
        if skip and self.session.run:
            self._advance(self.session.run, SKIP, pausing=False)
        if run := self.session.run:
            run.stop()
            self._advance(run, SKIP)

    def _advance(self, run: Run, seconds: float, pausing: bool = True) -> None:
        """Play for a moment, or to the next thing worth seeing. A finished run is kept."""
        told, deadline = len(run.play.facts), monotonic() + seconds
        try:
            while run.advance():
                eventful = any(not fact.meaning.quiet for fact in run.play.facts[told:])
                if (pausing and eventful) or monotonic() > deadline:
                    return
                told = len(run.play.facts)
            self.dispatcher.tell_of(self.session.commit(run.finish()))
        except Refusal:
            self.session.run = None
            raise
        finally:
            self.session.look_ahead()

    async def _play_on(self, run: Run) -> None:
        while self.session.run is run:
            await asyncio.sleep(SLICE if run.play.facts[-1].meaning.quiet else BEAT)
            if self.session.run is run:
                self.dispatcher.attempt(lambda: self._advance(run, SLICE))
