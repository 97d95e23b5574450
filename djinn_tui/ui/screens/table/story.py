"""Dialogs for the story and for solo play."""

import re
from functools import partial
from typing import Literal

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES, Quest
from djinn_rules.core.values import Between, Temperament, read_number
from djinn_rules.games import game_of, rules_of
from djinn_rules.solo.oracle import LIKELIHOODS, Likelihood
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import Digits
from djinn_tui.commands.verbs import draws
from djinn_tui.commands.verbs.quests import SetOut
from djinn_tui.commands.verbs.solo import Ask, Draw, Hand
from djinn_tui.commands.verbs.table import NameScene, Rule
from djinn_tui.library.tables import tables
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.screens.table import journal
from djinn_tui.ui.screens.table.base import Act, TableBase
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


def scene(screen: TableBase) -> None:
    running = screen.table.running
    hint = "" if running else "Notes, the oracle's answers and any fight are filed under it."
    name = Text("Name", screen.table.scene if running else "", hint=hint)
    screen.form(
        "This encounter" if running else "A new scene", [name], lambda: NameScene(name.typed)
    )


def table_rules(screen: TableBase) -> None:
    fields, now = rule_fields(screen.table), rules_of(screen.table)

    def changes() -> dict[str, str]:
        return {field.key: field.value for field in fields if field.value != now[field.key]}

    def adopt(new: dict[str, str]) -> None:
        if new:
            screen.do(Rule(new))

    screen.fill_in("Table rules", fields, changes, adopt)


def hand(screen: TableBase) -> None:
    cast = screen.table.characters
    sides = sorted({who.side for who in cast}, key=lambda side: (side == HEROES, side))
    who = Picker("Who", dict.fromkeys((*sides, screen.who.name, *(who.name for who in cast))))
    how: Picker[Handling] = Picker(
        "Temperament",
        TEMPERAMENTS,
        name=lambda player: player or "their own",
        hint=lambda: TEMPERAMENTS[how.value],
    )
    screen.form("Hand to the app", [who, how], lambda: Hand(who.value, how.value))


def oracle(screen: TableBase) -> None:
    question = Text("Question", example="One that a yes or a no can answer")
    likelihood: Picker[Likelihood] = Picker("A yes is", LIKELIHOODS, "even")
    dice = Text("Real dice", example="white, then red, such as 26", key="dice")

    def asked() -> Ask:
        if not re.fullmatch("([1-6]{2})?", dice.typed):
            raise Refusal("Give two digits from 1 to 6, or none to have them rolled.", "dice")
        return Ask(likelihood.value, question.typed)

    def answer(command: Command) -> None:
        screen.do(command, Digits(dice.typed), stay=True)

    screen.form("The oracle", [question, likelihood, dice], asked, answer, odds=True)


def _draw_from(screen: TableBase, name: str) -> None:
    """A table that names its dice asks what they showed."""
    table = tables().get(name)
    if table is None or table.dice is None:
        screen.do(Draw(name), stay=True)
        return
    hint = "Type the total of your own dice, or leave it empty to have them rolled."
    total = Text(table.dice.text, hint=hint, key="total")

    def asked() -> Draw:
        span = Between(table.totals[0], table.totals[-1])
        return Draw(name, read_number(total.typed, "The total", span) if total.typed else None)

    screen.form(name.capitalize(), [total], asked, partial(screen.do, stay=True))


def draw(screen: TableBase) -> None:
    items: list[Item[Act]] = [
        Item(
            name.capitalize(),
            partial(_draw_from, screen, name),
            about=draws.OFFERED.get(name, "A table of your own."),
        )
        for name in draws.offered(screen.table)
    ]
    items.append(Item("Dice", partial(journal.roll, screen), about="Any dice, such as 2d6+1."))
    screen.menu("Draw", items)


def quest(screen: TableBase) -> None:
    difficulty = difficulty_field(screen.table.difficulty or "fair")
    sorts = (None, *game_of(screen.table).quests)
    sort: Picker[Quest | None] = Picker("Sort", sorts, name=lambda sort: sort or "any")
    screen.form("A new quest", [difficulty, sort], lambda: SetOut(difficulty.value, sort.value))
