"""One amendment worked out: the step that is changed, and then each later one in its turn."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.dice import DieNeeded
from djinn_rules.core.facts import Fact
from djinn_rules.core.play import Effect, Outside
from djinn_rules.core.refusal import Refusal, plural, quoted
from djinn_rules.core.table import Table
from djinn_rules.games import game_of
from djinn_saves.format import changes
from djinn_saves.format.history import Step
from djinn_saves.story import notes
from djinn_tui.commands.amending import differences, replay
from djinn_tui.commands.amending.former_ids import FormerIds
from djinn_tui.commands.amending.past import Past
from djinn_tui.commands.games import game_commands, named
from djinn_tui.commands.language.words import ROLL, Digits
from djinn_tui.commands.run import Result, Run, parse
from djinn_tui.commands.verbs.amend import Amend


class Amendment(NamedTuple):
    """An amendment that is ready to be kept, as one more step."""

    result: Result  # Its facts say what has changed.
    replaces: int
    retold: tuple[Step, ...]

    @property
    def step(self) -> Step:
        return evolve(self.result.step, replaces=self.replaces, retold=self.retold)


class Retelling:
    """Tells the last steps again, with the first of them amended. It changes nothing itself.

    With `asking`, a later step that lacks dice takes the digits left, or waits for more.
    """

    def __init__(self, past: Sequence[Past], amend: Amend, digits: Digits, asking: bool) -> None:
        self.past, self.amend, self.digits, self.asking = past, amend, digits, asking
        self.now = past[-1].after
        # Dice that have been seen are never rolled again, and ids are never given twice.
        last_id = max([self.now.last_id, *(who.id for who in self.now.everyone)])
        self.table = evolve(changes.sound(past[0].before), rolled=self.now.rolled, last_id=last_id)
        self.ids = FormerIds(past)
        self.told: list[Step] = []
        self.notices: list[Fact] = []
        self.effects: Sequence[Effect] = ()
        self.spare = digits.typed

    def amendment(self) -> Amendment:
        for place, past in self._after_the_first():
            self._settle_a_new_fate(past)
            self._try_again(past, place)
        old = [past.step for past in self.past]
        facts = [*differences.between(old, self.now, self.told, self.table), *self.notices]
        if self.spare:
            facts.append(Fact("unused", text=self.spare))
        order = self.amend.order(self.now)
        result = Result(self.now, str(self.amend), facts, self.table, None, order, {}, self.effects)
        return Amendment(result, len(old), tuple(self.told))

    def _after_the_first(self) -> list[tuple[int, Past]]:
        """Make the change itself. Returns the steps that follow it, with their places."""
        amend, first = self.amend, self.past[0]
        if amend.way == "drop":
            if amend.line:
                raise Refusal(f"{quoted(amend.line)} is more than drop takes.")
        elif amend.line:
            self._put_in(amend.line, None if amend.way == "insert" else 0)
        elif amend.way or self.digits is ROLL:
            raise Refusal(f"Say how to amend it, such as with dice=DIGITS. It goes: {amend.usage}")
        elif not first.rolls:
            raise Refusal(f"{quoted(first.step.command)} had no dice. Drop it, or replace it.")
        else:
            self._with_other_dice(first)
        if amend.way == "insert":
            return list(enumerate(self.past))
        later = self.past[1:]
        steps = notes.aimed_anew(first.step, self.told, [past.step for past in later])
        return [
            (place, past if step is past.step else Past(step, past.before, past.after))
            for place, (past, step) in enumerate(zip(later, steps, strict=True), 1)
        ]

    def _keep(self, place: int | None, step: Step, after: Table) -> None:
        self.told.append(step)
        self.ids.told(place, step.facts)
        self.table = after

    def _finish_the_first(self, run: Run) -> Result:
        self.spare = run.play.dice.unused
        if self.asking:  # The digits that are left may serve a later step.
            run.play.dice.unused = ""
        return run.finish()

    def _put_in(self, line: str, place: int | None) -> None:
        command, digits = parse(self.table, line)
        if command.travel or command.slow or digits is not ROLL:
            raise Refusal(f"{quoted(line)} cannot be put into the past.")
        outside = Outside(former_id=self.ids.for_step(place, command, self.table))
        run = Run(self.table, command, self.digits, outside=outside)
        while run.advance():
            pass
        result = self._finish_the_first(run)
        self.effects = result.effects
        self._keep(place, result.step, result.after)

    def _with_other_dice(self, first: Past) -> None:
        run, _ = replay.start(first, self.table, self.digits, self.ids, 0, retyped=True)
        replay.play_out(run, first)
        result = self._finish_the_first(run)
        if not run.command.aside:
            result = replay.reconciled(result, first)
        self._keep(0, result.step, result.after)

    def _settle_a_new_fate(self, following: Past) -> None:
        """At the screen, a fate that nobody was asked for does not cost every later step."""
        if self.asking and self.table.defeated and not following.before.defeated:
            move = game_of(self.table).tactics.upcoming(self.table, True)
            result = Run(self.table, game_commands(self.table).for_move(move)).finish()
            self._keep(None, result.step, result.after)
            self.notices.append(Fact("amended", text=result.text, outcome="chosen"))

    def _try_again(self, past: Past, place: int) -> None:
        text, back = past.step.command, plural(len(self.past) - place, "step")
        try:
            self._again(past, place)
        except DieNeeded as needed:
            raise DieNeeded(f"{needed.roll}, {back} back") from None
        except Refusal as refusal:
            if not self.amend.skipping:
                raise Refusal(
                    f"{quoted(text)}, {back} back, could no longer stand: "
                    f"{refusal} To leave such steps out: amend {self.amend.back} skipping …"
                ) from None
            self.notices.append(Fact("amended", text=f"{text} ({refusal})", outcome="skipped"))

    def _again(self, past: Past, place: int) -> None:
        sort = named(past.step.verb, self.table)
        if after := replay.carried_over(past, self.table, sort.aside):
            back = changes.between(after, self.table)
            self._keep(place, evolve(past.step, round=self.table.round, changes=back), after)
            return
        asks = self.asking and not sort.paced and not replay.by_an_older_rule(past, self.table)
        result, spare = self._played_again(past, place, asks)
        replay.need_the_same_subjects(result, past)
        result = replay.reconciled(result, past)
        if result.after.rolled > self.table.rolled:
            self.notices.append(Fact("amended", text=past.step.command, outcome="rolled"))
        self.spare = spare
        self._keep(place, result.step, result.after)

    def _played_again(self, past: Past, place: int, asks: bool) -> tuple[Result, str]:
        """The step on the amended table, and the amendment's digits that it did not need."""
        own, spare = replay.unused_digits(past), self.spare
        digits = Digits(own + spare, self.digits.roll_rest) if asks else Digits(own)
        run, dice = replay.start(past, self.table, digits, self.ids, place)
        replay.play_out(run, past)
        if asks:
            own_left = max(0, len(dice.unused) - len(spare))
            dice.unused, spare = dice.unused[:own_left], dice.unused[own_left:]
        if own:  # Typed dice stay with their step, in order, for any later amendment.
            dice.unused = "".join(str(face) for r in dice.had for face in r.faces) + dice.unused
        return run.finish(), spare
