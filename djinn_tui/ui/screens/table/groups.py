"""Dialogs for several at once: the bench, a plan's cues, a race's runners, and changing sides."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from djinn_rules.core.combatant import STANDING, C, Combatant
from djinn_rules.core.plan import Prepared
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import FOES, HEROES, Table
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.characters import Set
from djinn_tui.commands.verbs.plan_steps import Forget
from djinn_tui.commands.verbs.table import Bench, Enter
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.dialogs.ticks import Ticks
from djinn_tui.ui.screens.table.context import Context, nobody_yet
from djinn_tui.ui.widgets.fields import Field, Picker, Text


class Passage(NamedTuple):
    """A character or a side, on their way to the bench or from it."""

    named: Combatant | str
    comes_on: bool


def _passages(cast: Sequence[Combatant], comes_on: bool) -> Iterator[Item[Passage]]:
    """Each side that has several in the `cast`, and then each of the cast."""
    way = "come on" if comes_on else "sit out"
    sides = [who.side for who in cast]
    for side in dict.fromkeys(sides):
        if sides.count(side) > 1:
            yield Item(f"{side.capitalize()}, all", Passage(side, comes_on), [(way, "dim")])
    way = "comes on" if comes_on else "sits out"
    for who in cast:
        yield Item(who.name, Passage(who, comes_on), [(way, "dim")])


def _commands(passages: Sequence[Passage]) -> list[Command]:
    coming = tuple(each.named for each in passages if each.comes_on)
    going = tuple(each.named for each in passages if not each.comes_on)
    commands: list[Command] = [Enter(coming)] if coming else []
    return [*commands, Bench(going)] if going else commands


def _one_by_one(table: Table, passage: Passage) -> list[Passage]:
    if not isinstance(passage.named, str):
        return [passage]
    pool = table.bench if passage.comes_on else table.characters
    side = (who for who in pool if who.side == passage.named)
    return [Passage(who, passage.comes_on) for who in side if who.status != "slain"]


def bench_or_bring_on(ctx: Context) -> None:
    table = ctx.table
    waiting = [who for who in table.bench if who.status != "slain"]
    items = [*_passages(waiting, True), *_passages(table.listed, False)]
    if not items:
        raise nobody_yet()

    def move(passages: list[Passage]) -> None:
        if len({each.comes_on for each in passages}) > 1:  # Or a side would come on and go again.
            passages = [one for each in passages for one in _one_by_one(table, each)]
        for command in _commands(passages):
            ctx.do(command)

    told = "Tick those who come on from the bench, and those who sit out."
    ctx.dialogs.ask(Ticks("The bench", items, told), move)


def _planned(table: Table, plan: Prepared) -> list[Passage]:
    named = ((table.by_id.get(cue.who_id) if cue.who_id else cue.name, cue) for cue in plan.cues)
    return [Passage(who, cue.comes_on) for who, cue in named if who]


def cues(ctx: Context, plan: Prepared, send: Callable[..., object]) -> None:
    """`send` takes the commands that change the plan."""
    table, planned = ctx.table, _planned(ctx.table, plan)
    living = [who for who in table.everyone if who.status != "slain"]
    offstage = [who for who in living if table.benched(who) or not who.is_hero]
    heroes = [who for who in living if who.is_hero and not table.benched(who)]
    items = [*_passages(offstage, True), *_passages(heroes, False)]
    for passage in planned:
        if all(item.value != passage for item in items):
            name = passage.named if isinstance(passage.named, str) else passage.named.name
            way = "comes on" if passage.comes_on else "sits out"
            items.append(Item(name, passage, [(way, "dim")]))
    if not items:
        raise Refusal("Nobody is at the table or on the bench yet.")

    def change(ticked: list[Passage]) -> None:
        dropped = tuple(each.named for each in planned if each not in ticked)
        added = _commands([each for each in ticked if each not in planned])
        send(*([Forget(dropped)] if dropped else []), *added)

    told = "Tick those who come on, and those who sit out, when this encounter is brought."
    ctx.dialogs.ask(Ticks(plan.name, items, told, planned), change)


def contest(
    ctx: Context,
    title: str,
    fields: Sequence[Field],
    table: Table[C],
    start: Callable[[tuple[C, ...]], Command],
) -> None:
    """A form that starts a race or a debate, between everyone or only some."""
    able = [who for who in table.listed if who.status in STANDING]
    between = Picker(
        "Between",
        ("everyone", "some"),
        hint="The rest look on. Friends who take part are rivals until it ends.",
    ).only_if(lambda: len(able) > 2)

    def begin(some: bool) -> None:
        if not some:
            ctx.do(start(()))
            return
        items = [Item(who.name, who, [(who.side, "dim")]) for who in able]
        ticks = Ticks("Who takes part", items, "Tick two or more.")
        ctx.dialogs.ask(ticks, lambda cast: ctx.do(start(tuple(cast))))

    ctx.dialogs.fill_in(title, [*fields, between], lambda: between.value == "some", begin)


def change_sides(ctx: Context) -> None:
    who = ctx.who
    sides = dict.fromkeys((HEROES, FOES, *(other.side for other in ctx.table.everyone)))

    def join(side: str) -> None:
        ctx.do(Set(who, {"side": side}), stay=True)

    def found_one() -> None:
        side = Text("Side", example="Any word, such as rebels")
        ctx.form(f"{who.name}'s side", [side], lambda: Set(who, {"side": side.typed}))

    items: list[Item[Act]] = [
        Item(f"Join the {side}", partial(join, side)) for side in sides if side != who.side
    ]
    items.append(Item("A new side", found_one))
    ctx.dialogs.menu(f"{who.name} changes sides", items)
