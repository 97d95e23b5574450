"""Dialogs for conditions, countdowns and recovery counts."""

from collections.abc import Iterator
from functools import partial

from djinn_rules.core.combatant import Combatant, Condition
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.core.timers import LEFT, ROUNDS
from djinn_rules.games import game_of
from djinn_tui.commands.games import game_commands
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.timers import (
    ENDS,
    WAVE,
    Cancel,
    Lift,
    Retime,
    SetCondition,
    SetCountdown,
)
from djinn_tui.library.bestiary import bestiary
from djinn_tui.text.markup.keys import keyed
from djinn_tui.text.panels import sheets
from djinn_tui.ui.dialogs.clocks import Clocks, TimerRow
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.screens.table.context import Context, Send
from djinn_tui.ui.widgets.fields import Number, Picker, Text, switch

FULL_ROUNDS = "Full rounds. The present one counts if nobody has acted in it yet."
HOW_TO_SET = "<C> sets a condition, and <T> starts a countdown."
LASTS = {
    "rounds": "For some full rounds.",
    "encounter": "Until the encounter ends.",
    "story": "Until the story ends.",
    "lifted": "Until you lift it, with <L>.",
    "turn": "Until a character's next turn begins.",
}


def _likely_bearers(ctx: Context) -> tuple[Combatant, Combatant]:
    """Whoever acts does it to their target, but one who is selected by hand is the one meant."""
    who, pick = ctx.who, ctx.session.pick
    target = ctx.table.by_id.get(who.target) or who
    return (who, target) if pick and pick.by_hand else (target, who)


def condition(ctx: Context) -> None:
    table, game = ctx.table, game_of(ctx.table)
    name = Text("Condition", suggestion="Dazzled", key="name")
    first, second = _likely_bearers(ctx)
    names = list(dict.fromkeys(who.name for who in (first, second, *table.everyone)))
    sides = dict.fromkeys(who.side for who in table.characters)
    on = Picker("Who", (*names, *sides), hint="A character, or a whole side.")
    stat = Picker("Shifts", ("nothing", *game.stats))
    by = Picker("By", (-3, -2, -1, 1, 2, 3), -1, name="{:+}".format)
    lengths = ["rounds", *(end for end in ENDS if end != "turn" or game_commands(table).has_turns)]
    lasts: Picker[str] = Picker(
        "Lasts", lengths, hint=lambda: keyed(LASTS[lasts.value]), key="until"
    )
    rounds = Number("Rounds", 3, ROUNDS, hint=FULL_ROUNDS)
    whose = Picker("Whose turn", (None, *names), name=lambda who: who or "their own")
    by.only_if(lambda: stat.value != "nothing")
    rounds.only_if(lambda: lasts.value == "rounds")
    whose.only_if(lambda: lasts.value == "turn")

    def build() -> Command:
        shift = {stat.value: by.typed} if by.wanted() else {}
        span = {"rounds": rounds.typed} if rounds.wanted() else {"until": lasts.value}
        turn = {"of": whose.value} if whose.wanted() and whose.value else {}
        return SetCondition(on.value, name.typed, shift | span | turn)

    def title() -> str:
        return f"A condition on {on.value if on.value in names else f'the {on.value}'}"

    ctx.form(title, [name, on, stat, by, lasts, rounds, whose], build)


def countdown(ctx: Context, send: Send | None = None) -> None:
    name = Text("Countdown", suggestion="The guards arrive", key="name")
    rounds = Number("Rounds", 3, ROUNDS, hint=FULL_ROUNDS)
    brings: Picker[str | None] = Picker(
        "Brings",
        (None, *bestiary(game_of(ctx.table))),
        name=lambda entry: entry or "nobody",
        hint="Reinforcements from the bestiary.",
    )
    count = Number("How many", 1, WAVE).only_if(lambda: brings.value)
    hidden = switch("Hidden", hint="Kept off the players' view.")

    def build() -> Command:
        return SetCountdown(
            name.typed, rounds.value, brings=brings.value, count=count.value, hidden=hidden.value
        )

    ctx.form("A countdown", [name, rounds, brings, count, hidden], build, send)


def _conditions(table: Table, first: Combatant | None) -> Iterator[tuple[str, Condition]]:
    """Every condition with its bearer's name. One that a side shares is listed for it too."""
    for side in dict.fromkeys(who.side for who in table.characters):
        one, *others = (who for who in table.characters if who.side == side)
        shared = (h for h in one.conditions if all(h in who.conditions for who in others))
        yield from ((side, held) for held in shared if others)
    for who in sorted(table.everyone, key=lambda who: who is not first):
        yield from ((who.name, held) for held in who.conditions)


def lift(ctx: Context) -> None:
    table = ctx.table
    items: list[Item[Act]] = [
        Item(
            f"{on}: {sheets.condition_in_words(table, held)}",
            partial(ctx.do, Lift(on, held.name)),
        )
        for on, held in _conditions(table, ctx.session.selected)
    ]
    items += [Item(timer.name, partial(ctx.do, Cancel(timer.name))) for timer in table.countdowns]
    empty = keyed(f"There are none. {HOW_TO_SET}")
    ctx.dialogs.menu("Lift or stop", items, empty=empty)


def _retime(name: str, on: str, left: int) -> Command:
    return Retime(name, str(left), on=on)


def by_hand(ctx: Context) -> None:
    """List the timers to set by hand: recovery counts first, from the selected character's."""
    table, book = ctx.table, game_commands(ctx.table)
    clocks: list[TimerRow] = []
    for who in sorted(table.everyone, key=lambda who: who is not ctx.session.selected):
        if left := table.rounds_to_recover(who):
            setting, label = partial(book.recount, who), f"{who.name} recovers"
            clocks.append(TimerRow(label, left, book.longest_count, setting, setting(None)))
    for on, held in _conditions(table, ctx.session.selected):
        if (left := table.left_on(held)) and held.turn_of is None:
            nudge = partial(_retime, held.name, on)
            clocks.append(TimerRow(f"{held.name} on {on}", left, LEFT.high, nudge))
    for timer in table.countdowns:
        left = table.left_on(timer)
        clocks.append(TimerRow(timer.name, left, LEFT.high, partial(_retime, timer.name, "")))
    if not clocks:
        raise Refusal(keyed(f"No timer is running. {HOW_TO_SET}"))
    ctx.dialogs.ask(Clocks(clocks), partial(ctx.do, stay=True))
