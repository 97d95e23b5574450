"""Commands for encounters that are made ahead of the game."""

from typing import Annotated, Self

from djinn_rules import drawer, prepared, scenes
from djinn_rules.core import roster
from djinn_rules.core.plan import Prepared
from djinn_rules.core.play import Play
from djinn_rules.core.table import Table
from djinn_rules.core.values import Between
from djinn_saves.converter import Json, read, write
from djinn_saves.format.history import Order
from djinn_saves.markdown import adventure
from djinn_tui.commands.language.args import NewName, Rest, Whole, Word
from djinn_tui.commands.language.command import Command, command
from djinn_tui.commands.language.words import Words
from djinn_tui.commands.verbs import plan_steps
from djinn_tui.commands.verbs.importing import Import

STEPS = (*plan_steps.STAGING, *plan_steps.ON_THE_PLAN, Import)

PlanName = Annotated[str, Rest("a prepared encounter's name")]


def find_plan(table: Table, name: str) -> Prepared:
    return roster.find(table.prepared, name, "prepared encounter")


def _inner(verb: str) -> type[Command]:
    return plan_steps.step_named(verb, STEPS, "A prepared encounter")


@command(
    "prepare NAME [COMMAND]", f"Make an encounter for later, with {plan_steps.verbs_of(STEPS)}."
)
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
        return cls(bare.name, inner.read(words, plan_steps.scope(inner, table, bare.name)))

    def order(self, table: Table) -> Order:
        args: dict[str, Json] = {"name": self.name}
        if self.step:
            args["step"] = write(
                self.step.order(plan_steps.scope(type(self.step), table, self.name))
            )
        return Order(self.verb, args)

    @classmethod
    def from_order(cls, order: Order, table: Table) -> Self:
        name = read(order.args.get("name"), str, "order")
        if "step" not in order.args:
            return cls(name)
        step = read(order.args["step"], Order, "order")
        inner = _inner(step.verb)
        return cls(name, inner.from_order(step, plan_steps.scope(inner, table, name)))

    def run(self, play: Play) -> None:
        if isinstance(self.step, Import):
            drawer.edit(play, drawer.named(play.table, self.name), self.step.bring_characters)
        else:
            plan_steps.carry_out(play, self.name, self.step)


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


@command(
    "go-to NAME",
    "Leave the present scene, fought or not, and bring a prepared encounter.",
    "On to {name}",
)
class GoTo(Command):
    name: PlanName

    def run(self, play: Play) -> None:
        scenes.go_to(play, find_plan(play.table, self.name))


@command("read-aloud [N]", "Show the players the present scene's next passage, or its Nth.")
class ReadAloud(Command):
    aside = True

    number: Annotated[int | None, Whole("the passage's number", Between(1, 10**6))] = None

    def may_precede_fate(self, table: Table) -> bool:
        return True

    def run(self, play: Play) -> None:
        scenes.read_aloud(play, self.number, adventure.aloud)


@command("discard NAME", "Throw a prepared encounter away.")
class Discard(Command):
    name: PlanName

    def run(self, play: Play) -> None:
        drawer.discard(play, find_plan(play.table, self.name))
