"""Dialogs about characters: building, editing, the bestiary and targets."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from djinn_rules.bands import EASIEST_FIRST
from djinn_rules.core.combatant import C, Combatant
from djinn_rules.core.roster import split_number
from djinn_rules.core.table import Table
from djinn_rules.core.values import Between
from djinn_rules.games import game_of
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.characters import Add
from djinn_tui.commands.verbs.table import Target
from djinn_tui.library.bestiary import Beast
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.keys import keyed
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import sheets
from djinn_tui.ui.dialogs.bestiary import Bestiary
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.screens.builder import BuilderScreen
from djinn_tui.ui.screens.table.context import Context, Send, nobody_yet
from djinn_tui.ui.widgets.fields import Number, Picker, Text, switch


def who_field(label: str, cast: Iterable[C], first: Combatant | None, key: str = "") -> Picker[C]:
    options = list(cast)
    if not options:
        raise nobody_yet()
    usual = next((who for who in options if first and who.id == first.id), None)
    return Picker(label, options, usual, name=lambda who: who.name, key=key)


def build(
    ctx: Context,
    table: Table,
    then: Callable[[list[Command]], object],
    who: Combatant | None = None,
    kind: str = "",
) -> None:
    """Open the builder on the table, or on a prepared encounter's."""
    ctx.dialogs.ask(
        BuilderScreen(table, ctx.services, who, kind, by_decree=table is not ctx.table),
        then,
    )


def add(ctx: Context, kind: str = "") -> None:
    def seat(commands: list[Command]) -> None:
        for command in commands:
            if isinstance(command, Add):
                ctx.remembered.kind = command.kind
            ctx.do(command)

    build(ctx, ctx.table, seat, kind=kind or ctx.remembered.kind)


def edit(ctx: Context) -> None:
    def change(commands: list[Command]) -> None:
        for command in commands:
            ctx.do(command, stay=True)

    build(ctx, ctx.table, change, ctx.who)


def _digits(cast: Sequence[Combatant]) -> dict[int, str]:
    """A digit for each of the first ten. Guard 3 gets the 3, and the rest get what is left."""
    free, given = list("1234567890"), {}
    for who in cast:
        if (number := split_number(who.name)[1]) and str(number) in free:
            given[who.id] = free.pop(free.index(str(number)))
    others = (who.id for who in cast if who.id not in given)
    return given | dict(zip(others, free, strict=False))


def target(ctx: Context) -> None:
    table, who, opponent = ctx.table, ctx.who, ctx.session.opponent
    others = (c for c in table.characters if c is not who and c.status in ("fighting", "yielded"))
    items: list[Item[Act]] = []
    foes_first = sorted(others, key=lambda foe: foe.side == who.side)
    digits = _digits([foe for foe in foes_first if foe.side != who.side] or foes_first)
    for foe in sorted(foes_first, key=lambda foe: (foe.side == who.side, foe is opponent)):
        note: list[Line] = [sheets.pips(table, foe), [(foe.side, "dim")]]
        about = ""
        if ctx.odds.most_chances:
            chance = spans.percent(game_of(table).tactics.attack_chance(table, who, foe))
            if ctx.odds.full:
                note.append([(f"a {sheets.blow(table)} {chance}", "accent")])
            else:
                about = f"One try at {foe.name} gives a {sheets.blow(table)}: {chance}."
        choose = partial(ctx.do, Target(who, foe), stay=True)
        items.append(Item(foe.name, choose, spans.joined(note), about, digits.get(foe.id, " ")))
    ctx.dialogs.menu(f"{who.name}'s target", items, empty="There is nobody to target.")


def bestiary(ctx: Context, send: Send | None = None) -> None:
    def how_many(beast: Beast) -> None:
        count = Number("How many", 1, Between(1, 99), key="count")
        name = Text("Name", suggestion=beast.who.name)
        hidden = switch("Hidden", hint=keyed("Kept off the players' view until you press <V>."))

        fit = Picker(
            "Or make it",
            (None, *EASIEST_FIRST),
            name=lambda word: word or "just so many",
            hint="As many as make the encounter that hard for the heroes who are there.",
        ).only_if(lambda: send)

        def command() -> Command:
            values = {field.key: field.typed for field in (count, hidden) if field.touched}
            if count.value == 1:
                values.pop("count", None)
            return Add(name.typed, beast.name, values | ({"count": fit.value} if fit.value else {}))

        ctx.form(f"Add: {beast.who.name}", [count, name, hidden, fit], command, send)

    ctx.dialogs.ask(Bestiary(ctx.table, ctx.services), how_many, partial(bestiary, ctx, send))
