"""What a key or a dialog at the table can ask for: do a command, open a dialog, say something."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from textual import work
from textual.screen import Screen

from djinn_rules.core.facts import QUIET
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Combatant, Table
from djinn_tui.background import jobs
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import WAIT, Digits
from djinn_tui.commands.run import Run, preview
from djinn_tui.session import flow
from djinn_tui.session.game import CHANGED, Done
from djinn_tui.session.session import Session
from djinn_tui.session.waits import Decision
from djinn_tui.text.log import narration
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.markup.styles import Style
from djinn_tui.text.panels import prompt
from djinn_tui.ui.dialogs.form import Form
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.dialogs.menu import Menu
from djinn_tui.ui.dialogs.notice import Notice
from djinn_tui.ui.gate import HOLD
from djinn_tui.ui.page import Page
from djinn_tui.ui.screens.table.odds_panel import OddsPanel
from djinn_tui.ui.screens.table.reading import Pager
from djinn_tui.ui.services import Services
from djinn_tui.ui.widgets.fields import Field
from djinn_tui.ui.widgets.log import LogView

if TYPE_CHECKING:
    from djinn_tui.share.remote import Sharing

R = TypeVar("R")
Act = Callable[[], object]
Send = Callable[[Command], object]  # Takes a command, for the table or for a prepared encounter.

BEAT = 0.35  # Seconds for which each Hit or scratch of an automatic run stays on screen.
SLICE = 0.02  # Seconds of automatic play between looks at the keyboard.
SKIP = 3.0  # The most seconds spent in skipping to a run's end.


class TableBase(Page[None]):
    """The table screen as its actions see it: the session, the dialogs and the prompt's message."""

    def __init__(self, session: Session, services: Services) -> None:
        super().__init__()
        self.session, self.services = session, services
        self.odds_panel = OddsPanel(self, session, services, self.redraw)
        self.log_view = LogView(session.steps)
        self.reading = Pager(session, self.log_view)
        self.message: Line = []
        self.keys_by_verb: dict[str, str] = {}
        self.working = False  # While the child plays a slow command.
        self.last_kind = ""  # The builder stays on the kind last built.
        self.typed_lines: list[str] = []
        self.sharing: Sharing | None = None
        self.bonus_sign = 0  # 1 or -1 while a bonus waits for its digit.
        self._way_back: Act | None = None

    def redraw(self) -> None:
        raise NotImplementedError

    def show_help(self) -> None:
        raise NotImplementedError

    def show_recap(self) -> None:
        raise NotImplementedError

    def decide(self, decision: Decision) -> None:
        """Open the dialog that settles a decision."""
        items: list[Item[Act]] = [
            Item(each.words.capitalize(), partial(self.do, each.command), [(each.about, "dim")])
            for each in decision.options
        ]
        if loser := self.table.defeated:
            told = "The defeat table gave 7 or more, so the victor chooses."
            self.menu(f"{loser.name}'s fate", items, told)

    @property
    def table(self) -> Table:
        return self.session.table

    @property
    def who(self) -> Combatant:
        """The selected character."""
        if (who := self.session.selected) is None:
            raise Refusal("Nobody is at the table yet. Press a to add someone.")
        return who

    def say(self, text: str, style: Style = "dim") -> None:
        self.message = [(text, style)]

    def attempt(self, act: Act) -> None:
        """Everything that a key, a click or a dialog does comes through here."""
        self.message = []
        try:
            act()
        except Refusal as refusal:
            self.say(refusal.worded(self.keys_by_verb), "bad")
        self.redraw()

    def or_notice(self, act: Act) -> None:
        try:
            act()
        except Refusal as refusal:
            self.app.push_screen(Notice(refusal.worded(self.keys_by_verb)))

    def catch_up(self) -> bool:
        seen = self.table
        if changed := self.session.catch_up():
            if not (self.sharing and self.sharing.seated):  # A seat's dice announce themselves.
                self.say("The save was changed elsewhere. This is the table now.", "brass")
            self._tell_of_dropped_dice()
            if self.is_active and self.table != seen:
                self._offer_an_effect()
            self.redraw()
        return changed

    def _changed_since(self, seen: Table) -> bool:
        self.catch_up()
        return self.table != seen

    # Commands

    def do(self, command: Command, digits: Digits = WAIT, stay: bool = False) -> None:
        """Do a command. One that needs dice waits at the prompt for Space or digits."""
        self._way_back = None  # The menu that led here has done its work.
        if command.slow:
            self.working = True
            self._run_in_worker(command, digits)
        else:
            self.tell(flow.answer(self.session, command, digits, stay))

    def take_up(self, command: Command) -> None:
        """Do a deed from the list. A game may first ask more about it."""
        self.do(command)

    def tell(self, taken: Sequence[Done]) -> None:
        """Say what the log will not about the steps just taken, and open what they call for."""
        for done in taken:
            self._tell(done)
        self._tell_of_dropped_dice()
        if taken and not taken[-1].travel:
            self._offer_an_effect()

    def _tell_of_dropped_dice(self) -> None:
        if dropped := self.session.take_dropped():
            self.say(
                f"The roll has changed, so its dice are dropped: {' '.join(dropped)}.", "brass"
            )

    def _offer_an_effect(self) -> None:
        if (decision := self.session.decision) and decision.matter == "effect":
            self.decide(decision)

    def _tell(self, done: Done) -> None:
        if done.travel:
            word = "Undone" if done.travel == "undo" else "Redone"
            self.say(f"{word}: {done.step.command[:200]}", "accent")
        elif asides := [f for f in done.step.facts if f.event in narration.BOOKKEEPING]:
            self.message = spans.tinted(narration.sentence(asides[-1]), "dim")
        if notice := self.session.game.take_notice():
            self.say(notice, "brass")

    @work(group=HOLD)
    async def _run_in_worker(self, command: Command, digits: Digits) -> None:
        try:
            try:
                result = await self.services.worker.insist(jobs.played, self.table, command, digits)
            finally:
                self.working = False
        except asyncio.CancelledError:
            self.attempt(lambda: self.say("Cancelled. Nothing changed.", "brass"))
            raise
        except Refusal as refusal:
            self.attempt(partial(_raise, refusal))
        else:
            self.attempt(lambda: self._tell(self.session.commit(result)))

    # The app's own play

    def play(self, command: Command) -> None:
        """Let the app play, at a pace that can be followed and stopped."""
        run = self.session.run = Run(self.session.game.table, command)
        self._advance(run, SLICE)
        if self.session.run:
            self._play_on(run)

    def _advance(self, run: Run, seconds: float, pausing: bool = True) -> None:
        """Play for a moment, or to the next thing worth seeing. A finished run is kept."""
        told, deadline = len(run.play.facts), monotonic() + seconds
        try:
            while run.advance():
                eventful = any(fact.event not in QUIET for fact in run.play.facts[told:])
                if (pausing and eventful) or monotonic() > deadline:
                    return
                told = len(run.play.facts)
            self._tell(self.session.commit(run.finish()))
        except Refusal:
            self.session.run = None
            raise
        finally:
            self.session.look_ahead()

    @work(group="run", exclusive=True)
    async def _play_on(self, run: Run) -> None:
        while self.session.run is run:
            await asyncio.sleep(BEAT if run.play.facts[-1].event not in QUIET else SLICE)
            if self.session.run is run:
                self.attempt(lambda: self._advance(run, SLICE))

    def end_run(self, skip: bool = False) -> None:
        """Keep what has been played. With `skip`, play the rest first, if that is quick."""
        if skip and self.session.run:
            self._advance(self.session.run, SKIP, pausing=False)
        if run := self.session.run:
            run.stop()
            self._advance(run, SKIP)

    # Dialogs

    def ask(self, dialog: Screen[R], then: Callable[[R], object], again: Act | None = None) -> None:
        """Go on with a dialog's answer. Leaving it goes back to the list that led to it.

        A list gives `again`, which opens it anew.
        """
        back = self._way_back

        def answered(answer: R | None) -> None:
            if answer is not None:
                reopen = again and partial(self._leading_back, back, again)
                self.attempt(partial(self._leading_back, reopen, partial(then, answer)))
            elif back:
                self.attempt(back)

        self.app.push_screen(dialog, answered)

    def _leading_back(self, back: Act | None, act: Act) -> None:
        """Do `act`, so that Esc in any dialog that it opens does `back`."""
        self._way_back = back
        try:
            act()
        finally:
            self._way_back = None

    def menu(
        self, title: str, items: Sequence[Item[Act]], above: str = "", empty: str = ""
    ) -> None:
        self.choose(partial(Menu, title, items, above, empty))

    def choose(self, menu: Callable[[], Screen[Act]]) -> None:
        """Open a menu, and do what is chosen unless the table has changed meanwhile."""
        seen = self.table

        def chosen(act: Act) -> None:
            if self._changed_since(seen):
                raise Refusal(CHANGED)
            act()

        def again() -> None:
            if not self._changed_since(seen):
                self.choose(menu)

        self.ask(menu(), chosen, again)

    def fill_in(
        self,
        title: str,
        fields: Sequence[Field],
        answer: Callable[[], R],
        then: Callable[[R], object],
        below: Callable[[], Sequence[Line]] | None = None,
    ) -> None:
        seen = self.table

        def answer_if_seen() -> R:
            nonlocal seen
            if self._changed_since(seen):
                seen = self.table
                raise Refusal("The table was changed in another window. Enter goes ahead anyway.")
            return answer()

        self.ask(Form(title, fields, answer_if_seen, below), then)

    def form(
        self,
        title: str,
        fields: Sequence[Field],
        build: Callable[[], Command],
        send: Send | None = None,
        odds: bool = False,
    ) -> None:
        """A form that ends in a command. With `odds`, it shows the chances as it is filled in."""

        def checked() -> Command:
            command = build()
            if not command.slow and send is None:
                preview(self.table, command)
            return command

        def chances() -> list[Line]:
            if not odds or self.services.settings.odds == "off":
                return []
            found = preview(self.table, build()).chances
            return [prompt.chances_line(found, self.odds_panel.most_chances)]

        self.fill_in(title, fields, checked, send or self.do, chances)


def _raise(refusal: Refusal) -> None:
    raise refusal
