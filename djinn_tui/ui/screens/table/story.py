"""Dialogs for the story and for solo play."""

import re
from functools import partial
from typing import Literal

from djinn_rules.core.plan import Quest
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES
from djinn_rules.core.values import Temperament, read_number
from djinn_rules.games import game_of, rules_of
from djinn_rules.solo.oracle import LIKELIHOODS, Likelihood
from djinn_rules.solo.tables import TOTAL
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import Digits
from djinn_tui.commands.verbs import draws
from djinn_tui.commands.verbs.quests import SetOut
from djinn_tui.commands.verbs.solo import Ask, Draw, Hand
from djinn_tui.commands.verbs.table import NameScene, Rule
from djinn_tui.library.tables import own_tables, tables
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.screens.table import journal
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.widgets.choices import difficulty_field, rule_fields
from djinn_tui.ui.widgets.fields import Picker, Text

Handling = Temperament | Literal["back"] | None
TEMPERAMENTS: dict[Handling, str] = {
    None: "Each plays by the temperament they have.",
    "bold": "Fights to the finish, and disarms the beaten.",
    "wary": "Backs off when one blow from defeat, and comes back.",
    "craven": "Yields when one blow from defeat.",
    "impious": "Hounds the weak, refuses mercy, and slays.",
    "back": "Take them back from the app.",
}


def scene(ctx: Context) -> None:
    running = ctx.table.running
    hint = "" if running else "Notes, the oracle's answers and any fight are filed under it."
    name = Text("Name", ctx.table.scene if running else "", hint=hint)
    ctx.form("This encounter" if running else "A new scene", [name], lambda: NameScene(name.typed))


def table_rules(ctx: Context) -> None:
    fields, now = rule_fields(ctx.table), rules_of(ctx.table)

    def changes() -> dict[str, str]:
        return {field.key: field.value for field in fields if field.value != now[field.key]}

    def adopt(new: dict[str, str]) -> None:
        if new:
            ctx.do(Rule(new))

    ctx.dialogs.fill_in("Table rules", fields, changes, adopt)


def hand(ctx: Context) -> None:
    cast = ctx.table.characters
    sides = sorted({who.side for who in cast}, key=lambda side: (side == HEROES, side))
    names = dict.fromkeys((*sides, ctx.who.name, *(who.name for who in cast)))
    pick = ctx.session.pick  # With nobody selected by hand, it is usually for all the foes.
    who = Picker("Who", names, ctx.who.name if pick and pick.by_hand else None)
    how: Picker[Handling] = Picker(
        "Temperament",
        TEMPERAMENTS,
        name=lambda player: player or "their own",
        hint=lambda: TEMPERAMENTS[how.value],
    )

    def title() -> str:
        return f"Hand {f'the {who.value}' if who.value in sides else who.value} to the app"

    ctx.form(title, [who, how], lambda: Hand(who.value, how.value))


def oracle(ctx: Context) -> None:
    question = Text("Question", example="One that a yes or a no can answer")
    likelihood: Picker[Likelihood] = Picker("A yes is", LIKELIHOODS, "even")
    dice = Text("Real dice", example="white, then red, such as 26", key="dice")

    def asked() -> Ask:
        if not re.fullmatch("([1-6]{2})?", dice.typed):
            raise Refusal("Give two digits from 1 to 6, or none to have them rolled.", "dice")
        return Ask(likelihood.value, question.typed)

    def answer(command: Command) -> None:
        ctx.do(command, Digits(dice.typed), stay=True)

    ctx.form("The oracle", [question, likelihood, dice], asked, answer, odds=True)


def _draw_from(ctx: Context, name: str) -> None:
    """A table that names its dice asks what they showed."""
    table = tables().get(name)
    if table is None or table.dice is None:
        ctx.do(Draw(name), stay=True)
        return
    hint = "Type the total of your own dice, or leave it empty to have them rolled."
    total = Text(table.dice.text, hint=hint, key="total")

    def asked() -> Draw:
        return Draw(name, read_number(total.typed, "The total", TOTAL) if total.typed else None)

    ctx.form(name.capitalize(), [total], asked, partial(ctx.do, stay=True))


def draw(ctx: Context) -> None:
    own = own_tables()
    faults = {name: table.fault for name, table in own.tables.items()}
    items: list[Item[Act]] = [
        Item(
            name.capitalize(),
            partial(_draw_from, ctx, name),
            about=faults.get(name) or draws.OFFERED.get(name, "A table of your own."),
        )
        for name in draws.offered(ctx.table)
    ]
    items.append(Item("Dice", partial(journal.roll, ctx), about="Any dice, such as 2d6+1."))
    ctx.dialogs.menu("Draw", items, above=" ".join(own.unread[:1]))


def quest(ctx: Context) -> None:
    difficulty = difficulty_field(ctx.table.difficulty or "fair")
    sorts = (None, *game_of(ctx.table).quests)
    sort: Picker[Quest | None] = Picker("Sort", sorts, name=lambda sort: sort or "any")
    ctx.form("A new quest", [difficulty, sort], lambda: SetOut(difficulty.value, sort.value))
