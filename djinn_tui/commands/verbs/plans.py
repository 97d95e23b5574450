"""Commands for encounters that are made ahead of the game."""

from typing import Annotated, Self

from attrs import frozen

from djinn_rules import prepared
from djinn_rules.core import roster
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.core.table import Prepared, Table
from djinn_rules.core.values import fold
from djinn_saves.converter import Json, read, write
from djinn_saves.format.history import Order
from djinn_tui.commands.language.args import NamesOrSides, NewName, Rest, Word
from djinn_tui.commands.language.command import Command, command
from djinn_tui.commands.language.words import Words
from djinn_tui.commands.verbs.characters import About, Add, Remove, Set
from djinn_tui.commands.verbs.importing import Import
from djinn_tui.commands.verbs.table import Bench, Enter, WriteNote
from djinn_tui.commands.verbs.timers import Cancel, Lift, SetCondition, SetCountdown


@frozen(slots=False, eq=False, repr=False)
class Forget(Command):
    """Takes back a plan's `enter` or `bench`. It means nothing outside `prepare`."""

    verb = "forget"
    usage = "prepare NAME forget A|SIDE..."

    group: NamesOrSides


# These work on the plan's own characters, and the cues name those who are in the story already.
PREPARING = (Add, Remove, Set, About, WriteNote, SetCountdown, Cancel, SetCondition, Lift, Import)
CUES = (Enter, Bench, Forget)
VERBS = listing((entry.verb for entry in (*PREPARING, *CUES)), most=len(PREPARING + CUES))

PlanName = Annotated[str, Rest("a prepared encounter's name")]


def find_plan(table: Table, name: str) -> Prepared:
    return roster.find(table.prepared, name, "prepared encounter")


def _inner(verb: str) -> type[Command]:
    for inner in (*PREPARING, *CUES):
        if inner.verb == fold(verb):
            return inner
    raise Refusal(f"A prepared encounter takes only {VERBS}.")


def _scope(inner: type[Command], table: Table, name: str) -> Table:
    """The table on which a command in the plan of that `name` finds its characters."""
    if inner in CUES:
        return table
    return prepared.sandbox(table, prepared.named(table, name))


@command("prepare NAME [COMMAND]", f"Make an encounter for later, with {VERBS}.")
class Prepare(Command):
    name: NewName
    step: Annotated[Command | None, Word("a command")] = None

    @classmethod
    def read(cls, words: Words, table: Table) -> Self:
        bare = super().read(Words(words.peek()), table)
        words.take()
        if not words:
            return bare
        inner = _inner(words.take())
        return cls(bare.name, inner.read(words, _scope(inner, table, bare.name)))

    def order(self, table: Table) -> Order:
        args: dict[str, Json] = {"name": self.name}
        if self.step:
            args["step"] = write(self.step.order(_scope(type(self.step), table, self.name)))
        return Order(self.verb, args)

    @classmethod
    def from_order(cls, order: Order, table: Table) -> Self:
        name = read(order.args.get("name"), str, "order")
        if "step" not in order.args:
            return cls(name)
        step = read(order.args["step"], Order, "order")
        inner = _inner(step.verb)
        return cls(name, inner.from_order(step, _scope(inner, table, name)))

    def run(self, play: Play) -> None:
        plan = prepared.named(play.table, self.name)
        match self.step:
            case Enter() as step:
                prepared.set_cues(play, plan, step.at(play.table).group, True, step.hidden)
            case Bench() as step:
                prepared.set_cues(play, plan, step.at(play.table).group, False)
            case Forget() as step:
                prepared.drop_cues(play, plan, step.at(play.table).group)
            case _:
                prepared.edit(play, plan, self._work)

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
    "After a victory, go straight into a prepared encounter, with harm and timers as they are. "
    "Foes who have run go to the bench.",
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
