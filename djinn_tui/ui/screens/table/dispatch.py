"""Carrying out what a key, a click or a dialog asks for, and telling how it went."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from textual.screen import Screen

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_tui.background import jobs
from djinn_tui.background.client import WorkerClient
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import Digits
from djinn_tui.session import flow
from djinn_tui.session.game import Done
from djinn_tui.session.session import Session
from djinn_tui.text.log import narration
from djinn_tui.text.markup import spans
from djinn_tui.ui.dialogs.item import Act
from djinn_tui.ui.gate import HOLD
from djinn_tui.ui.screens.table.prompt import Prompt


class Dispatcher:
    """Runs acts and commands, and puts their refusals and their news on the prompt."""

    def __init__(
        self,
        host: Screen[None],
        session: Session,
        worker: WorkerClient,
        prompt: Prompt,
        redraw: Callable[[], None],
        decide: Act,
    ) -> None:
        """`decide` opens the dialog for the decision that the table waits for."""
        self.host, self.session, self.worker, self.prompt = host, session, worker, prompt
        self.redraw, self.decide = redraw, decide
        self._news_unanswered = False

    def attempt(self, act: Act) -> None:
        """Everything that a key, a click or a dialog does comes through here."""
        self.prompt.message = []
        try:
            act()
        except Refusal as refusal:
            self.prompt.say(self.prompt.worded(refusal), "bad")
        self.redraw()

    def catch_up(self) -> bool:
        """Show what another writer has done. True if there was anything."""
        seen, selected = self.session.table, self.session.selected
        if changed := self.session.catch_up():
            if self.prompt.question and selected:
                self._keep_asking_about(selected)
            if not self.prompt.phones.anyone_seated:  # A seat's dice announce themselves.
                self.prompt.say("The save was changed elsewhere. This is the table now.", "brass")
            self._tell_of_dropped_dice()
            self._news_unanswered |= self.session.table != seen
            self.redraw()
        return changed

    def answer_news(self) -> None:
        """Open what another writer's step calls for, once no other dialog is in the way."""
        if self._news_unanswered and self.host.is_active:
            self._news_unanswered = False
            self._offer_an_effect()

    def _keep_asking_about(self, who: Combatant) -> None:
        """The answer must not land on whoever has come up meanwhile."""
        if who.id in self.session.table.by_id:
            self.session.select(who)
        else:
            self.prompt.question = None

    def changed_since(self, seen: Table) -> bool:
        self.catch_up()
        return self.session.table != seen

    def do(self, command: Command, digits: Digits, stay: bool) -> None:
        if command.slow:
            self.prompt.working = True
            self.host.run_worker(self._do_in_child(command, digits), group=HOLD)
        else:
            self.tell(flow.answer(self.session, command, digits, stay))

    def tell(self, taken: Sequence[Done]) -> None:
        """Say what the log will not about the steps just taken, and open what they call for."""
        for done in taken:
            self.tell_of(done)
        self._tell_of_dropped_dice()
        if taken and not taken[-1].travel:
            self._offer_an_effect()

    def tell_of(self, done: Done) -> None:
        if done.travel:
            word = "Undone" if done.travel == "undo" else "Redone"
            self.prompt.say(f"{word}: {done.step.command[:200]}", "accent")
        elif asides := [f for f in done.step.facts if f.meaning.bookkeeping]:
            self.prompt.message = spans.tinted(narration.sentence(asides[-1]), "dim")

    def _tell_of_dropped_dice(self) -> None:
        if dropped := " ".join(self.session.take_dropped()):
            self.prompt.say(f"The roll has changed, so its dice are dropped: {dropped}.", "brass")

    def _offer_an_effect(self) -> None:
        if (decision := self.session.decision) and decision.matter == "effect":
            self.decide()

    async def _do_in_child(self, command: Command, digits: Digits) -> None:
        try:
            try:
                result = await self.worker.insist(jobs.played, self.session.table, command, digits)
            finally:
                self.prompt.working = False
        except asyncio.CancelledError:
            self.attempt(partial(self.prompt.say, "Cancelled. Nothing changed.", "brass"))
            raise
        except Refusal as refusal:
            self.attempt(partial(self.prompt.say, self.prompt.worded(refusal), "bad"))
        else:
            self.attempt(lambda: self.tell_of(self.session.commit(result)))
