"""Dialogs for conditions and countdowns."""

from functools import partial

from djinn_rules.core.timers import ROUNDS
from djinn_rules.games import game_of
from djinn_tui.commands.command import Command
from djinn_tui.commands.timers import ENDS, WAVE, Cancel, Lift, SetCondition, SetCountdown
from djinn_tui.library.bestiary import bestiary
from djinn_tui.text import sheets
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.screens.table.cast import who_field
from djinn_tui.ui.screens.table.desk import Act, Desk, Send
from djinn_tui.ui.widgets.fields import Choice, Number, Text, switch


def condition(desk: Desk) -> None:
    name = Text("Condition", suggestion="Dazzled", key="name")
    who = who_field("Who", desk.table.characters, desk.who)
    stat = Choice("Shifts", ("nothing", *game_of(desk.table).stats))
    by = Choice("By", (-3, -2, -1, 1, 2, 3), -1, name="{:+}".format)
    hint = "Some rounds, the encounter, the story, or until lifted."
    lasts = Choice("Lasts", ("rounds", *ENDS), hint=hint)
    rounds = Number("Rounds", 3, ROUNDS)
    by.only_if(lambda: stat.value != "nothing")
    rounds.only_if(lambda: lasts.value == "rounds")

    def build() -> Command:
        shift = {stat.value: by.typed} if by.wanted() else {}
        span = {"rounds": rounds.typed} if rounds.wanted() else {"until": lasts.value}
        return SetCondition(who.value.name, name.typed, shift | span)

    desk.form("A condition", [name, who, stat, by, lasts, rounds], build)


def countdown(desk: Desk, send: Send | None = None) -> None:
    name = Text("Countdown", suggestion="The guards arrive", key="name")
    rounds = Number("Rounds", 3, ROUNDS)
    brings: Choice[str | None] = Choice(
        "Brings",
        (None, *bestiary(game_of(desk.table))),
        name=lambda entry: entry or "nobody",
        hint="Reinforcements from the bestiary.",
    )
    count = Number("How many", 1, WAVE).only_if(lambda: brings.value)
    hidden = switch("Hidden", hint="Kept off the players' view.")

    def build() -> Command:
        return SetCountdown(
            name.typed, rounds.value, brings=brings.value, count=count.value, hidden=hidden.value
        )

    desk.form("A countdown", [name, rounds, brings, count, hidden], build, send)


def lift(desk: Desk) -> None:
    table = desk.table
    items: list[Item[Act]] = [
        Item(
            f"{who.name}: {sheets.condition_in_words(table, held)}",
            partial(desk.do, Lift(who.name, held.name)),
        )
        for who in table.characters
        for held in who.conditions
    ]
    items += [Item(timer.name, partial(desk.do, Cancel(timer.name))) for timer in table.countdowns]
    empty = "There are none. C sets a condition, and T starts a countdown."
    desk.menu("Lift or stop", items, empty=empty)
