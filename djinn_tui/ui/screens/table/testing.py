"""The forms for a test, which is one character's or a whole side's, and for a contest."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from djinn_rules.core.combatant import C
from djinn_rules.core.table import HEROES
from djinn_rules.core.values import Stat
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.run import preview
from djinn_tui.text.markup.keys import keyed
from djinn_tui.ui.screens.table.character_dialogs import who_field
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.widgets.fields import Field, Number, Picker

S = TypeVar("S", bound=Stat)


def ask(
    ctx: Context,
    cast: Sequence[C],
    stat: Picker[S],
    number: Number | None,
    test: Callable[[C | str], Command],
    of_the_heroes: bool,
) -> None:
    """The stat and any number start as they were last time, so that Enter repeats a test."""
    selected, last = ctx.who, ctx.remembered
    options: list[C | str] = [*cast, *dict.fromkeys(who.side for who in cast)]
    first = next((who for who in cast if who.id == selected.id), None)
    who = Picker(
        "Who",
        options,
        (HEROES if HEROES in options else selected.side) if of_the_heroes else first,
        name=lambda who: who if isinstance(who, str) else who.name,
        hint=keyed("A character, or each of a side. <K> opens this for the heroes."),
    )
    stat.follow(next((each for each in stat.options if each == last.stat), stat.value))
    if number and last.number is not None:
        number.follow(last.number)

    def title() -> str:
        whom = f"each of the {who.value}" if isinstance(who.value, str) else who.value.name
        return f"A test for {whom}"

    def send(command: Command) -> None:
        last.stat, last.number = stat.value, number.value if number else None
        ctx.do(command)

    def checked() -> Command:
        preview(ctx.table, command := test(who.value))  # A refusal keeps the form open.
        return command

    fields: list[Field] = [stat, number, who] if number else [stat, who]
    ctx.form(title, fields, checked, send, odds=True)


def contest(
    ctx: Context,
    cast: Sequence[C],
    stat: Picker[S],
    against: Picker[S],
    command: Callable[[C, S, C, S], Command],
) -> None:
    who = who_field("Who", cast, ctx.who)
    foe = who_field("Against", cast, ctx.session.opponent)
    ctx.form(
        lambda: f"A contest: {who.value.name} against {foe.value.name}",
        [who, stat, foe, against],
        lambda: command(who.value, stat.value, foe.value, against.value),
        odds=True,
    )
