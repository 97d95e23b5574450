"""Commands for encounters that are made ahead of the game."""

from typing import Annotated, Self

from djinn_rules import prepared
from djinn_rules.core import roster
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.core.table import Prepared, Table
from djinn_saves.converter import Json, read, write
from djinn_saves.history import Order
from djinn_tui.commands.args import NewName, Rest, Word
from djinn_tui.commands.characters import Add, Import, Remove, Set
from djinn_tui.commands.command import Command, command
from djinn_tui.commands.games import named
from djinn_tui.commands.table import WriteNote
from djinn_tui.commands.timers import Cancel, Lift, SetCondition, SetCountdown
from djinn_tui.commands.words import Words

PREPARING = (Add, Remove, Set, WriteNote, SetCountdown, Cancel, SetCondition, Lift, Import)
VERBS = listing(entry.verb for entry in PREPARING)

PlanName = Annotated[str, Rest("a prepared encounter's name")]


def find_plan(table: Table, name: str) -> Prepared:
    return roster.find(table.prepared, name, "prepared encounter")


def _sandbox(table: Table, name: str) -> Table:
    return prepared.sandbox(table, prepared.named(table, name))


@command("prepare NAME [COMMAND]", f"Make an encounter for later, with {VERBS}.")
class Prepare(Command):
    name: NewName
    step: Annotated[Command | None, Word("a command")] = None

    @classmethod
    def read(cls, words: Words, table: Table) -> Self:
        """The inner command names those in the plan, not those at the table."""
        bare = super().read(Words(words.peek()), table)
        words.take()
        if not words:
            return bare
        if (inner := named(words.take(), table)) not in PREPARING:
            raise Refusal(f"A prepared encounter takes only {VERBS}.")
        return cls(bare.name, inner.read(words, _sandbox(table, bare.name)))

    def order(self, table: Table) -> Order:
        args: dict[str, Json] = {"name": self.name}
        if self.step:
            args["step"] = write(self.step.order(_sandbox(table, self.name)))
        return Order(self.verb, args)

    @classmethod
    def from_order(cls, order: Order, table: Table) -> Self:
        name = read(order.args.get("name"), str, "order")
        if "step" not in order.args:
            return cls(name)
        inner = read(order.args["step"], Order, "order")
        return cls(name, named(inner.verb, table).from_order(inner, _sandbox(table, name)))

    def run(self, play: Play) -> None:
        prepared.edit(play, prepared.named(play.table, self.name), self._work)

    def _work(self, sandbox: Play) -> None:
        if self.step:
            self.step.at(sandbox.table).run(sandbox)


@command("bring NAME", "Bring a prepared encounter to the table.", "{name} comes to the table")
class Bring(Command):
    name: PlanName

    def run(self, play: Play) -> None:
        prepared.bring(play, find_plan(play.table, self.name))


@command(
    "press-on NAME",
    "After a victory, go straight into a prepared encounter, with harm and timers as they are.",
    "Press on into {name}",
)
class PressOn(Command):
    name: PlanName

    def run(self, play: Play) -> None:
        prepared.press_on(play, find_plan(play.table, self.name))


@command("discard NAME", "Throw a prepared encounter away.")
class Discard(Command):
    name: PlanName

    def run(self, play: Play) -> None:
        prepared.discard(play, find_plan(play.table, self.name))
