"""What the Sultan has in front of them: the open game, the selection, and the next roll."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from djinn_rules.core.combatant import STANDING, Combatant
from djinn_rules.core.dice import Chances, DieNeeded
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.games import game_of
from djinn_rules.tales import stage
from djinn_saves.format.changes import Changes
from djinn_saves.format.history import Step
from djinn_saves.format.save import Draft
from djinn_saves.story import notes
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import WAIT, Digits
from djinn_tui.commands.run import Result, Run, drafted
from djinn_tui.session import dice_in
from djinn_tui.session.game import Done, OpenGame
from djinn_tui.session.hurt import just_hurt
from djinn_tui.session.next_move import next_move
from djinn_tui.session.waits import Decision, Deed, Die, die_for, waited_for

LOOKED_BACK = 20  # Steps in which someone was "just" hurt, with the app's moves among them.


class Selection(NamedTuple):
    """Someone who is selected out of turn. It lapses with the next step, whoever writes that."""

    who_id: int
    history: int  # The checksum of the history at that moment.
    by_hand: bool = True  # False if the selection only stayed where the turn had put it.


def _prominence(who: Combatant) -> tuple[bool, bool]:
    """With no move to follow, the selection goes to a runner, and never to the fallen."""
    return who.status != "away", who.status != "fighting"


class Session:
    """An open game as one window sees it. It says what the table waits for, and `flow` answers."""

    def __init__(self, game: OpenGame) -> None:
        self.game = game
        self.run: Run | None = None  # While the app plays, move by move.
        self._pick: Selection | None = None
        self.last: Done | None = None
        self._dropped = ""
        self.look_ahead()

    @property
    def table(self) -> Table:
        return self.run.play.table if self.run else self.game.table

    @property
    def pick(self) -> Selection | None:
        now = self.game.save.history.checksum
        return self._pick if self._pick and self._pick.history == now else None

    @property
    def chosen(self) -> int | None:
        """Who is selected, unless the selection is left to follow the play."""
        return self.pick.who_id if self.pick else None

    @property
    def typed(self) -> str:
        """The digits so far of the command that waits."""
        draft = self.game.save.draft
        return draft.digits if draft and self.waiting else ""

    @property
    def decision(self) -> Decision | None:
        return self.wait if isinstance(self.wait, Decision) else None

    @property
    def _onward(self) -> Die | Deed | None:
        return self.wait.otherwise if isinstance(self.wait, Decision) else self.wait

    @property
    def die(self) -> Die | None:
        """The die that a digit would be taken for."""
        return self._onward if isinstance(self._onward, Die) else None

    @property
    def chances(self) -> Chances:
        """Of the next roll."""
        return self._onward.chances if self._onward else {}

    @property
    def called(self) -> bool:
        """Whether a roll is called for. Between encounters, only the Sultan can begin one."""
        return not self.run and (self.waiting is not None or self.table.running)

    @property
    def on_course(self) -> bool:
        """Whether Space would do the obvious thing, and not some other that waits for dice."""
        return self.waiting is None or str(self.waiting) == str(self.next.by_hand)

    @property
    def selected(self) -> Combatant | None:
        who, whom = self.next.who, self.next.whom
        # On the app's move, the keys should still act for the player.
        up = whom if whom and who and who.auto and not whom.auto else who
        if up and up.auto and self.table.is_solo:  # Alone, even between the app's own.
            own = (c for c in self.table.characters if not c.auto and c.status in STANDING)
            up = next(own, up)
        chosen = self.table.by_id.get(self.chosen) or self._rolling or up
        return chosen or min(
            self.table.characters or self.table.bench, key=_prominence, default=None
        )

    @property
    def _rolling(self) -> Combatant | None:
        """Whose roll waits, if it is not the next move's: its doer, or one of many in turn."""
        if not self.waiting or (self.on_course and self.next.who):
            return None
        owed = self.die.owed if self.die else None
        doer = self.waiting.arguments.get("who")
        who = doer if isinstance(doer, Combatant) else owed.who if owed else None
        return self.table.by_id.get(who.id) if who else None

    @property
    def endangered(self) -> Combatant | None:
        """The hero who is likeliest to want out, unless someone has been selected by hand."""
        if self.pick and self.pick.by_hand:
            return None
        if self.decision and self.decision.matter == "peril":
            return self.decision.who
        return just_hurt(self.table, self.recent(LOOKED_BACK))

    @property
    def listed(self) -> list[Combatant]:
        """All who can be selected. A tale's cast wait out of the way, to leave room for it."""
        table = self.table
        cast = {who.id for who in stage.parts(table).values() if table.listed} - {self.chosen}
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
        """Work out the next move and what the table waits for, after anything has changed."""
        self._pick = self.pick  # One that has lapsed must not come back with an undo.
        table, begun = self.table, self._begun()
        self.next = next_move(table, table.by_id.get(self.chosen))
        self.waiting = begun.command if begun else None  # A command that is short of dice.
        self.wait = waited_for(table, self.next, begun, next(iter(self.recent(1)), None))

    def _begun(self) -> Die | None:
        draft = self.game.save.draft
        if draft and not self.run:
            with suppress(Refusal):
                command = drafted(self.table, draft)
                if not command.slow and not command.travel:
                    return die_for(self.table, command, draft.digits)
        return None

    def select(self, who: Combatant) -> None:
        self.adopt(Selection(who.id, self.game.save.history.checksum))

    def adopt(self, pick: Selection | None) -> None:
        """Take up an earlier selection, or another window's, if no step has come since."""
        self._pick = pick
        self.look_ahead()

    def move_selection(self, step: int) -> None:
        if selected := self.selected:
            listed = self.listed
            self.select(
                listed[([who.id for who in listed].index(selected.id) + step) % len(listed)]
            )

    def do(self, command: Command, digits: Digits = WAIT, stay: bool = False) -> Done | None:
        """Take a step, or keep a command that is short of dice as the roll that waits.

        With `stay`, the selection does not move on.
        """
        selected, before, on_course = self.selected, self.table, self.on_course
        chosen = selected.id if stay and selected else None
        # A roll that has been begun, and that this command interrupts.
        begun = self.die if self.waiting and str(self.waiting) != str(command) else None

        def carry(done: Done) -> Draft | None:
            if begun is None or done.travel:
                return None
            up = next_move(self.table, self.table.by_id.get(chosen))
            return dice_in.carried(begun, before, self.table, up.by_hand if on_course else None)

        done = None
        try:
            done = self._settle(self.game.do_as_seen(command, digits, carry), chosen)
        except DieNeeded:
            if not self._takes_part(command) and str(self.waiting) != str(command):
                self._pick = None  # The keys are now for those who roll.
            self._draft(Draft(str(command), digits.typed, command.order(self.table)))
        except Refusal:
            self.look_ahead()  # Trying may have brought in another writer's steps.
            raise
        if begun and not command.travel:
            self._dropped = begun.typed[len(self.typed) :] if done else begun.typed
        return done

    def _takes_part(self, command: Command) -> bool:
        cast = (value for value in command.arguments.values() if isinstance(value, Combatant))
        return any(who.id == self.chosen for who in cast)

    def take_dropped(self) -> str:
        """Any typed dice that the last change left with no roll to go to, given once."""
        dropped, self._dropped = self._dropped, ""
        return dropped

    def commit(self, result: Result) -> Done:
        self.run = None
        try:
            return self._settle(self.game.commit(result))
        finally:
            self.look_ahead()

    def take_back(self, whole: bool = False) -> None:
        """Forget the last digit typed, or the `whole` roll."""
        if self.waiting:
            # The obvious roll waits by itself, and any other is kept until its last digit is gone.
            gone = whole or not self.typed or (self.on_course and len(self.typed) == 1)
            draft = Draft(str(self.waiting), self.typed[:-1], self.waiting.order(self.table))
            self._draft(None if gone else draft)

    def catch_up(self) -> bool:
        """Take in what another window has done. True if there was anything."""
        typed = dice_in.DiceIn.of(self.game.save) if self.typed else None
        with suppress(Refusal):  # The next step reports a file that cannot be read.
            if not self.run and self.game.refresh():
                self.last = None
                if typed and typed.fate(self.game.save) in ("undone", "dropped"):
                    self._dropped = typed.draft.digits
                self.look_ahead()
                return True
        return False

    def _draft(self, draft: Draft | None) -> None:
        self.game.set_draft(draft)
        self.look_ahead()

    def _settle(self, done: Done, chosen: int | None = None) -> Done:
        by_hand = self._pick is not None and self._pick.by_hand
        history = self.game.save.history.checksum
        self.last = done
        self.adopt(Selection(chosen, history, by_hand) if chosen else None)
        return done
