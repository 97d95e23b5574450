"""Reading a line, and running a command against a table, without touching any save."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import field, frozen

from djinn_rules.core import backstage, public_names
from djinn_rules.core.dice import Chances, Dice, DieNeeded, Owed
from djinn_rules.core.facts import Fact, Outcome
from djinn_rules.core.play import Effect, Outcomes, Outside, Play, Total
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.tales import bands, telling
from djinn_saves.converter import Json
from djinn_saves.format import changes
from djinn_saves.format.history import Order, Step
from djinn_saves.format.save import Draft
from djinn_tui.commands.games import named
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import LINE, ROLL, Digits, Words, split_dice
from djinn_tui.commands.verbs import flavour


def parse(table: Table, line: str) -> tuple[Command, Digits]:
    text, digits = split_dice(line)
    words = Words(text)
    return named(words.take(), table).read(words, table), digits


def recall(table: Table, order: Order) -> Command:
    """A saved order as a command for this table."""
    return named(order.verb, table).from_order(order, table)


def drafted(table: Table, draft: Draft) -> Command:
    """The command that is waiting for dice. Formats 1 and 2 kept only its line."""
    return recall(table, draft.order) if draft.order else parse(table, draft.command)[0]


class Result(NamedTuple):
    """A step that is ready to be kept. Nothing has been changed yet, in the save or outside it."""

    before: Table
    text: str
    facts: Sequence[Fact]
    after: Table
    outcome: Outcome | Total | Outcomes | None
    order: Order
    taken: Mapping[str, Json] = {}
    effects: Sequence[Effect] = ()

    @property
    def step(self) -> Step:
        back = changes.between(self.after, self.before)
        facts, taken = tuple(self.facts), dict(self.taken)
        return Step(self.text, self.before.round, facts, back, self.order, taken)


class Run:
    """A command under way. Most finish at once, but the app's own play goes move by move."""

    def __init__(
        self,
        table: Table,
        command: Command,
        digits: Digits = ROLL,
        dice: Dice | None = None,
        outside: Outside | None = None,
    ) -> None:
        self.before, self.command = table, command.at(table)
        self.text = LINE.check(str(command), "The command")
        self.play = Play(table, dice or Dice(table.seed, table.rolled, *digits), outside)
        self.moves = self._moves()
        self.played = 0  # Moves so far.

    def _moves(self) -> Iterator[None]:
        if (loser := self.before.defeated) and not self.command.may_precede_fate(self.before):
            raise Refusal(f"{loser.name}'s fate comes first: fate slay, fate wound or fate disarm.")
        if not self.command.travel:
            yield from self.command.run(self.play) or ()

    def advance(self) -> bool:
        """Play one move. False once there are no more."""
        for _ in self.moves:
            self.played += 1
            return True
        return False

    def stop(self) -> None:
        """Play no more. The step keeps the count of moves, so that an amendment stops there too."""
        self.moves = iter(())
        self.play.say("stopped", number=self.played)

    def finish(self) -> Result:
        while self.advance():
            pass
        play = self.play
        bands.meet_fate(play)
        telling.bury_the_departed(play, self.before)
        flavour.add_lines(play)
        flavour.hush(play, self.before)
        if play.dice.unused:
            play.say("unused", text=play.dice.unused)
        return Result(
            self.before,
            self.text,
            play.facts,
            public_names.introduced(backstage.staged(self.before, play.facts, play.result())),
            play.outcome,
            self.command.order(self.before),
            play.outside.taken,
            play.outside.effects,
        )


@frozen
class Preview:
    roll: str = ""  # The next die to type, or nothing if the command needs none.
    chances: Chances = field(factory=dict)
    owed: Owed | None = None  # Whose die that is.


def preview(table: Table, command: Command, typed: str = "") -> Preview:
    """What a command is about to roll. Raises the Refusal that running it would."""
    run = Run(table, command, Digits(typed, roll_rest=False))
    try:
        run.advance()
    except DieNeeded as needed:
        return Preview(needed.roll, needed.chances or run.command.chances(Play(table)), needed.owed)
    return Preview("", run.command.chances(Play(table)))
