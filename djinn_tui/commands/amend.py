"""Amending a past step of the running encounter (B6)."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, Literal, NamedTuple

from attrs import evolve

from djinn_rules.core.dice import DieNeeded, Replayed
from djinn_rules.core.facts import Fact, Roll
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, plural, quoted
from djinn_rules.core.table import Table
from djinn_rules.core.values import Between, fold
from djinn_rules.games import game_of
from djinn_rules.solo import lists
from djinn_saves import changes
from djinn_saves.history import Step
from djinn_saves.save import Save, step_between
from djinn_tui.commands import differences
from djinn_tui.commands.args import Maybe, Whole, Word
from djinn_tui.commands.characters import Import, Keep
from djinn_tui.commands.command import Command, command
from djinn_tui.commands.games import game_commands, named
from djinn_tui.commands.run import Result, Run, parse
from djinn_tui.commands.words import ROLL, Digits, Words

Edit = Literal["dice", "replace", "drop", "insert"]


class CommandLine(Word):
    """Read later, against the table as it was then."""

    def take(self, words: Words, table: Table) -> object:
        text, words.rest = words.rest, ""
        return text

    def write(self, value: object) -> str:
        return str(value)


@command(
    "amend BACK [skipping] [drop|COMMAND|insert COMMAND]",
    "Give a past step other dice, drop it, replace it, or put one before it.",
)
class Amend(Command):
    back: Annotated[int, Whole("how many steps back", Between(1, 10**9))]
    skipping: Annotated[Literal["skipping"] | None, Maybe("word", ["skipping"])] = None
    way: Annotated[Literal["drop", "insert"] | None, Maybe("word", ["drop", "insert"])] = None
    line: Annotated[str, CommandLine("a command")] = ""

    def run(self, play: Play) -> None:
        raise Refusal("amend cannot be part of another command.")


class Past(NamedTuple):
    step: Step
    before: Table
    after: Table


class Amendment(NamedTuple):
    result: Result  # Its facts say what has changed.
    replaces: int
    retold: list[Step]


def in_reach(save: Save) -> Iterator[Step]:
    """The steps of the running encounter, newest first, as far as its start."""
    for step in save.history.told_back() if save.table.running else ():
        yield step
        if not step.round:
            return


def rewound(save: Save, back: int) -> list[Past]:
    """The last steps, oldest first, each with the tables on its two sides."""
    if not save.table.running:
        raise Refusal("Only a running encounter can be amended. Use undo, or set.")
    past, table = [], save.table
    for step in islice(in_reach(save), back):
        past.append(Past(step, changes.apply(table, step.changes, "history"), table))
        table = past[-1].before
    if len(past) < back:
        raise Refusal(f"This encounter has {plural(len(past), 'step')} to amend, not {back}.")
    return past[::-1]


def _rolls(step: Step) -> list[Roll]:
    return [roll for fact in step.facts[:] for roll in fact.rolls]


class Retelling:
    """With `asking`, a later step that lacks dice takes the digits left, or waits for more."""

    def __init__(self, past: Sequence[Past], amend: Amend, digits: Digits, asking: bool) -> None:
        self.past, self.amend, self.digits, self.asking = past, amend, digits, asking
        self.now = past[-1].after
        # The seed's dice that have been seen are never rolled again.
        self.table = evolve(changes.sound(past[0].before), rolled=self.now.rolled)
        self.told: list[Step] = []
        self.notices: list[Fact] = []
        self.spare = digits.typed

    def amendment(self) -> Amendment:
        amend, (first, *later) = self.amend, self.past
        if amend.way == "drop":
            if amend.line:
                raise Refusal(f"{quoted(amend.line)} is more than drop takes.")
        elif amend.line:
            self._anew(amend.line, [])
        elif amend.way or self.digits is ROLL:
            raise Refusal(f"Say how to amend it, such as with dice=DIGITS. It goes: {amend.usage}")
        elif not _rolls(first.step):
            raise Refusal(f"{quoted(first.step.command)} had no dice. Drop it, or replace it.")
        else:
            self._anew(first.step.command, _rolls(first.step))
        again = self.past if amend.way == "insert" else later
        for back, past in zip(range(len(again), 0, -1), again, strict=True):
            self._settle_a_new_fate(past)
            self._try_again(past, back)
        old, new = ([past.step for past in self.past], self.told)
        facts = [*differences.between(old, self.now, new, self.table), *self.notices]
        facts += [Fact("unused", text=self.spare)] if self.spare else []
        return Amendment(Result(self.now, str(amend), facts, self.table, None), len(old), new)

    def _keep(self, text: str, facts: Sequence[Fact], after: Table) -> None:
        self.told.append(step_between(self.table, text, facts, after))
        self.table = after

    def _read(self, line: str) -> Command:
        command, digits = parse(self.table, line)
        if command.travel or command.slow or digits is not ROLL:
            raise Refusal(f"{quoted(line)} cannot be put into the past.")
        return command

    def _run(
        self, line: str, digits: Digits, had: list[Roll], retyped: bool
    ) -> tuple[Run, Replayed]:
        dice = Replayed(self.table.seed, self.table.rolled, *digits, had, retyped)
        return Run(self.table, self._read(line), dice=dice), dice

    def _anew(self, line: str, had: list[Roll]) -> None:
        run, dice = self._run(line, self.digits, had, retyped=True)
        while run.advance():
            pass
        self.spare = dice.unused
        dice.unused *= not self.asking
        result = run.finish()
        self._keep(result.text, result.facts, result.after)

    def _settle_a_new_fate(self, following: Past) -> None:
        """At the screen, a fate that nobody was asked for does not cost every later step."""
        if self.asking and self.table.defeated and not following.before.defeated:
            move = game_of(self.table).tactics.upcoming(self.table, True)
            result = Run(self.table, game_commands(self.table).for_move(move)).finish()
            self._keep(result.text, result.facts, result.after)
            self.notices.append(Fact("amended", text=result.text, outcome="chosen"))

    def _try_again(self, past: Past, back: int) -> None:
        text = past.step.command
        try:
            self._again(past)
        except DieNeeded as needed:
            raise DieNeeded(f"{needed.roll}, {plural(back, 'step')} back") from None
        except Refusal as refusal:
            if not self.amend.skipping:
                raise Refusal(
                    f"{quoted(text)}, {plural(back, 'step')} back, could no longer stand: "
                    f"{refusal} To leave such steps out: amend {self.amend.back} skipping …"
                ) from None
            self.notices.append(Fact("amended", text=f"{text} ({refusal})", outcome="skipped"))

    def _again(self, past: Past) -> None:
        step, facts = past.step, past.step.facts[:]
        verb = fold(Words(step.command).glance())
        if verb == Keep.verb or named(verb, self.table).aside:
            drawn = past.after.drawn.items() - past.before.drawn.items()
            table = evolve(self.table, drawn=self.table.drawn | dict(drawn))
            return self._keep(
                step.command, facts, lists.carried_over(table, past.before, past.after)
            )
        if verb == Import.verb:
            return self._import_again(past)
        own = "".join(fact.text for fact in facts if fact.event == "unused")
        asks = self.asking and not named(verb, self.table).paced
        digits = Digits(own + self.spare * asks, self.digits.roll_rest or not asks)
        run, dice = self._run(step.command, digits, _rolls(step), retyped=False)
        stopped = any(fact.event == "stopped" for fact in facts)
        while run.advance():
            if stopped and not dice.had:
                run.stop()
        if asks:
            spare = min(len(self.spare), len(dice.unused))
            self.spare = self.spare[len(self.spare) - spare :]
            dice.unused = dice.unused[: len(dice.unused) - spare]
        if own:  # Typed dice stay with their step, in order, for any later amendment.
            dice.unused = "".join(str(face) for r in dice.had for face in r.faces) + dice.unused
        result = run.finish()
        if dice.rolled > self.table.rolled:
            self.notices.append(Fact("amended", text=step.command, outcome="rolled"))
        return self._keep(result.text, result.facts, result.after)

    def _import_again(self, past: Past) -> None:
        """Its file may have changed or gone."""
        dice = Replayed(self.table.seed, self.table.rolled, *ROLL, _rolls(past.step), False)
        play, game = Play(self.table, dice), game_of(self.table)
        for who in past.after.characters:
            if who.id not in past.before.by_id:
                game.seating.join(play, who)
        self._keep(past.step.command, play.facts, play.result())
