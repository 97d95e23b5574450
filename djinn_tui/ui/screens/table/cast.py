"""Dialogs about characters: building, editing, the bestiary and targets."""

from collections.abc import Callable, Iterable
from functools import partial

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import C, Combatant, Table
from djinn_rules.core.values import Between
from djinn_rules.games import game_of
from djinn_tui.commands.characters import Add
from djinn_tui.commands.command import Command
from djinn_tui.commands.table import Target
from djinn_tui.library.bestiary import Beast
from djinn_tui.text import ink, sheets
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.screens.table.desk import Act, Desk, Send
from djinn_tui.ui.widgets.fields import Choice, Number, Text, switch


def who_field(label: str, cast: Iterable[C], first: Combatant | None, key: str = "") -> Choice[C]:
    options = list(cast)
    if not options:
        raise Refusal("Nobody is at the table yet. Press a to add someone.")
    usual = next((who for who in options if first and who.id == first.id), None)
    return Choice(label, options, usual, name=lambda who: who.name, key=key)


def build(
    desk: Desk,
    table: Table,
    then: Callable[[list[Command]], object],
    who: Combatant | None = None,
    kind: str = "",
) -> None:
    """Open the builder on the table, or on a prepared encounter's."""
    from djinn_tui.ui.screens.builder import BuilderScreen

    desk.ask(BuilderScreen(table, desk.kit, who, kind, by_decree=table is not desk.table), then)


def add(desk: Desk, kind: str = "") -> None:
    def seat(commands: list[Command]) -> None:
        for command in commands:
            if isinstance(command, Add):
                desk.last_kind = command.kind
            desk.do(command)

    build(desk, desk.table, seat, kind=kind or desk.last_kind)


def edit(desk: Desk) -> None:
    def change(commands: list[Command]) -> None:
        for command in commands:
            desk.do(command, stay=True)

    build(desk, desk.table, change, desk.who)


def target(desk: Desk) -> None:
    table, who, opponent = desk.table, desk.who, desk.session.opponent
    others = (c for c in table.characters if c is not who and c.status in ("fighting", "yielded"))
    items: list[Item[Act]] = []
    for foe in sorted(others, key=lambda foe: (foe.side == who.side, foe is opponent)):
        note, about = [sheets.pips(table, foe), [(foe.side, "dim")]], ""
        if desk.outlook.most_chances:
            chance = ink.percent(game_of(table).attack_chance(table, who, foe))
            if desk.outlook.full:
                note.append([(f"a {sheets.blow(table)} {chance}", "accent")])
            else:
                about = f"One try at {foe.name} gives a {sheets.blow(table)}: {chance}."
        choose = partial(desk.do, Target(who, foe), stay=True)
        items.append(Item(foe.name, choose, ink.joined(note), about))
    desk.menu(f"{who.name}'s target", items, empty="There is nobody to target.")


def bestiary(desk: Desk, send: Send | None = None) -> None:
    from djinn_tui.ui.dialogs.bestiary import Bestiary

    def how_many(beast: Beast) -> None:
        count = Number("How many", 1, Between(1, 99), key="count")
        name = Text("Name", suggestion=beast.who.name)
        hidden = switch("Hidden", hint="Kept off the players' view until you press V.")

        def command() -> Command:
            values = {field.key: field.typed for field in (count, hidden) if field.touched}
            if count.value == 1:
                values.pop("count", None)
            return Add(name.typed, beast.name, values)

        desk.form(f"Add: {beast.who.name}", [count, name, hidden], command, send)

    desk.ask(Bestiary(desk.table, desk.kit), how_many)
