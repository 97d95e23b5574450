"""Dialogs for the story and for solo play."""

from collections.abc import Mapping
from functools import partial

from djinn_rules import quests
from djinn_rules.games import Game, game_of, rules_of
from djinn_rules.oracle import LIKELIHOODS
from djinn_rules.table import HEROES
from djinn_rules.values import choices
from djinn_tui import library
from djinn_tui.language.words import quote
from djinn_tui.screens.ask import Ask
from djinn_tui.screens.fight_dialogs import ask_roll
from djinn_tui.screens.menu import Item, Menu
from djinn_tui.screens.table import TableScreen
from djinn_tui.screens.verbs import selected_name
from djinn_tui.widgets.form import Field, Values, choice

TEMPERAMENTS = {
    "bold": "Fights to the finish, and disarms the beaten.",
    "wary": "Backs off when one blow from defeat, and comes back.",
    "craven": "Yields when one blow from defeat.",
    "impious": "Hounds the weak, refuses mercy, and slays.",
}
NOTE = Field("text", "Note", ghost="For the chronicle. The players' view never shows it.")


def rule_fields(game: Game, now: Mapping[str, str] | None = None) -> list[Field]:
    model = type(game.table().rules)
    return [
        choice(name, name.capitalize(), choices(model, name), (now or {}).get(name, ""), meaning)
        for name, meaning in game.rules.items()
    ]


def difficulty_field(now: str = "") -> Field:
    odds = ", ".join(f"{word} {chance:.0%}" for word, chance in quests.CHANCES.items())
    return choice(
        "difficulty", "Difficulty", quests.CHANCES, now or "fair", f"You win about: {odds}."
    )


def note(screen: TableScreen) -> None:
    screen.app.open(Ask("Note", [NOTE], lambda v: screen.desk.do(f"note {quote(v['text'])}", True)))


def scene(screen: TableScreen) -> None:
    fields = [Field("text", "Name", screen.desk.table.scene)]
    screen.app.open(
        Ask("This encounter", fields, lambda v: screen.desk.do(f"scene {quote(v['text'])}"))
    )


def table_rules(screen: TableScreen) -> None:
    table = screen.desk.table

    def submit(values: Values) -> None:
        if new := [f"{name}={v}" for name, v in values.items() if v != rules_of(table)[name]]:
            screen.desk.do(" ".join(("rule", *new)))

    screen.app.open(Ask("Table rules", rule_fields(game_of(table), rules_of(table)), submit))


def start(screen: TableScreen) -> None:
    game = game_of(screen.desk.table)
    djinn = game.name == "djinn"
    labels = ("White under", "Red above", "Then red above") if djinn else ("First", "Then")
    usual = quests.MANNERS[game.name]["riddle"]
    fields = [
        choice(text, text, game.stats, stat) for text, stat in zip(labels, usual, strict=True)
    ]
    key = "elements" if djinn else "contests"
    ask_roll(
        screen,
        "Start another sort of conflict",
        fields,
        lambda v: f"start {key}={','.join(v.values())}",
    )


def hand(screen: TableScreen) -> None:
    desk = screen.desk
    selected_name(screen)
    sides = sorted({who.side for who in desk.table.characters}, key=lambda s: (s == HEROES, s))
    names = dict.fromkeys(
        (*sides, desk.selected.name, *(who.name for who in desk.table.characters))
    )
    ways = {"their own": "Each plays by the temperament they have.", **TEMPERAMENTS}
    ways["back"] = "Take them back from the app."

    def fields(values: Values) -> list[Field]:
        hint = ways[values.get("how", "their own")]
        return [choice("who", "Who", names), choice("how", "Temperament", ways, hint=hint)]

    def submit(values: Values) -> None:
        desk.do(f"hand {quote(values['who'])} {values['how'].removeprefix('their own')}")

    screen.app.open(Ask("Hand to the app", fields, submit))


def oracle(screen: TableScreen) -> None:
    fields = [
        Field("question", "Question", ghost="Is the gate guarded?"),
        choice("likelihood", "A yes is", LIKELIHOODS, "even"),
    ]
    ask_roll(
        screen, "The oracle", fields, lambda v: f"ask {v['likelihood']} {quote(v['question'])}"
    )


def draw(screen: TableScreen) -> None:
    items = [
        Item(
            name.capitalize(),
            partial(screen.desk.do, f"draw {quote(name)}"),
            [(f"{len(entries)}", "dim")],
        )
        for name, entries in library.tables().items()
    ]
    screen.app.open(Menu("Draw from a table", items))


def quest(screen: TableScreen) -> None:
    table = screen.desk.table
    fields = [
        difficulty_field(table.difficulty),
        choice("sort", "Sort", ("any", *quests.MANNERS[table.game])),
    ]

    def submit(values: Values) -> None:
        screen.desk.do(f"quest {values['difficulty']} {values['sort'].removeprefix('any')}")

    screen.app.open(Ask("A new quest", fields, submit))
