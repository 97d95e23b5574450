"""What the Sultan has in front of them: the open game, the selection, and the next roll."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from djinn_rules.core.dice import DieNeeded
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import STANDING, Combatant, Table
from djinn_rules.games import game_of
from djinn_saves import notes
from djinn_saves.changes import Changes
from djinn_saves.history import Step
from djinn_saves.save import Draft
from djinn_tui.commands.command import Command
from djinn_tui.commands.games import game_commands
from djinn_tui.commands.run import Preview, Result, Run, drafted, preview
from djinn_tui.commands.words import WAIT, Digits
from djinn_tui.session.game import Done, OpenGame
from djinn_tui.session.next_move import next_move


def _prominence(who: Combatant) -> tuple[bool, bool]:
    """With no move to follow, the selection goes to a runner, and never to the fallen."""
    return who.status != "away", who.status != "fighting"


def _still_good(draft: Draft, before: Table, after: Table) -> bool:
    """Initiative is typed in the order added, so adding or editing someone does not spoil it."""
    if after.running or not draft.command.startswith(game_commands(after).start.verb):
        return False
    typed_for = [
        [who.id for who in table.characters if not who.auto][: len(draft.digits)]
        for table in (before, after)
    ]
    return bool(draft.digits) and typed_for[0] == typed_for[1]


class Session:
    def __init__(self, game: OpenGame) -> None:
        self.game = game
        self.run: Run | None = None  # While the app plays, move by move.
        self.chosen: int | None = None  # The Sultan's own pick, until the next step.
        self.last: Done | None = None
        self.look_ahead()

    @property
    def table(self) -> Table:
        return self.run.play.table if self.run else self.game.table

    @property
    def typed(self) -> str:
        """The digits so far of the command that waits."""
        draft = self.game.save.draft
        return draft.digits if draft and self.waiting else ""

    @property
    def on_course(self) -> bool:
        """Whether Space would do the obvious thing, and not some other that waits for dice."""
        return self.waiting is None or str(self.waiting) == str(self.next.command)

    @property
    def selected(self) -> Combatant | None:
        who, whom = self.next.who, self.next.whom
        # On the app's move, the keys should still act for the player.
        up = whom if whom and who and who.auto and not whom.auto else who
        if up and up.auto and self.table.difficulty:  # Alone, even between the app's own.
            own = (c for c in self.table.characters if not c.auto and c.status in STANDING)
            up = next(own, up)
        chosen = self.table.by_id.get(self.chosen) or up
        return chosen or min(
            self.table.characters or self.table.bench, key=_prominence, default=None
        )

    @property
    def listed(self) -> list[Combatant]:
        """All who can be selected. A tale's cast wait out of the way, to leave room for it."""
        table = self.table
        cast = {*table.tale.parts.values()} - {self.chosen} if table.tale and table.listed else ()
        return [*table.listed, *(who for who in table.bench if who.id not in cast)]

    @property
    def opponent(self) -> Combatant | None:
        table, who, up = self.table, self.selected, self.next
        if who is None or table.benched(who):
            return None
        if who is up.who and up.whom and up.whom is not who:
            return up.whom
        if who is up.whom and self.chosen is None and up.who and up.who is not who:
            return up.who
        able = who.status in ("fighting", "away", "yielded")
        aim = game_of(table).tactics.aim(table, who) if able else None
        others = (other for other in table.characters if other.side != who.side)
        return aim or min(others, key=_prominence, default=None)

    def steps(self) -> Iterator[Step]:
        """Newest first."""
        if run := self.run:
            yield Step(run.text, run.before.round, tuple(run.play.facts), Changes())
        yield from notes.as_reworded(self.game.save.history.told_back())

    def recent(self, count: int) -> list[Step]:
        with suppress(Refusal):
            return list(islice(self.steps(), count))
        return []

    def look_ahead(self) -> None:
        """Work out the next move and its dice, after anything has changed."""
        table, draft = self.table, self.game.save.draft
        self.next = next_move(table, table.by_id.get(self.chosen))
        self.waiting: Command | None = None  # A command that is short of dice.
        self.roll = Preview()
        with suppress(Refusal):
            if draft and not self.run:
                command = drafted(table, draft)
                if not command.slow and not command.travel:
                    self.roll, self.waiting = preview(table, command, draft.digits), command
            if self.next.rolls_like and self.on_course:
                like = preview(table, self.next.rolls_like, self.typed)
                asked = self.roll if self.roll.roll else like
                self.roll = Preview(asked.roll, like.chances, asked.owed)

    def select(self, who: Combatant) -> None:
        self.chosen = who.id
        self.look_ahead()

    def move_selection(self, step: int) -> None:
        if selected := self.selected:
            listed = self.listed
            self.select(
                listed[([who.id for who in listed].index(selected.id) + step) % len(listed)]
            )

    def do(self, command: Command, digits: Digits = WAIT, stay: bool = False) -> Done | None:
        """A command that is short of dice waits as a draft. With `stay`, so does the selection."""
        selected, before, draft = self.selected, self.table, self.game.save.draft
        try:
            done = self.game.do(command, digits, at_screen=True)
        except DieNeeded:
            self._draft(Draft(str(command), digits.typed, command.order(self.table)))
            return None
        except Refusal:
            self.look_ahead()  # Trying may have brought in another writer's steps.
            raise
        self._settle(done, selected.id if stay and selected else None)
        if draft and not done.travel and draft.command != str(command):
            # A correction made in mid-roll keeps the dice so far, if the same roll is still next.
            same_roll = stay and draft.command == str(self.next.command)
            if command.aside or same_roll or _still_good(draft, before, self.table):
                self._draft(draft)
        return done

    def commit(self, result: Result) -> Done:
        self.run = None
        try:
            return self._settle(self.game.commit(result))
        finally:
            self.look_ahead()

    def take_back(self, whole: bool = False) -> None:
        """The last digit typed, or the `whole` draft."""
        if self.waiting:
            gone = whole or len(self.typed) <= self.on_course
            draft = Draft(str(self.waiting), self.typed[:-1], self.waiting.order(self.table))
            self._draft(None if gone else draft)

    def catch_up(self) -> bool:
        """Take in what another window has done. True if there was anything."""
        with suppress(Refusal):  # The next step reports a file that cannot be read.
            if not self.run and self.game.refresh():
                self.last = None
                self.look_ahead()
                return True
        return False

    def _draft(self, draft: Draft | None) -> None:
        self.game.set_draft(draft)
        self.look_ahead()

    def _settle(self, done: Done, chosen: int | None = None) -> Done:
        self.last, self.chosen = done, chosen
        self.look_ahead()
        return done
