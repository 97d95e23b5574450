"""Starting a game: its game, its name and its table rules."""

from collections.abc import Callable, Mapping
from functools import partial

from attrs import evolve
from textual.app import App

from djinn_rules.core.table import Storyline
from djinn_rules.core.values import NAME
from djinn_rules.games import GAMES
from djinn_rules.ruleset import Ruleset
from djinn_saves.format.save import Save
from djinn_saves.storage import folder
from djinn_tui.session.game import OpenGame, new_table
from djinn_tui.text.games.views import VIEWS
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.form import Form
from djinn_tui.ui.services import GameToOpen, Services
from djinn_tui.ui.widgets.choices import fold_field, rule_fields
from djinn_tui.ui.widgets.fields import Picker, Text

Begin = Callable[
    [Callable[[], GameToOpen]], None
]  # Makes the game, and says so if that is refused.

UPFRONT = {name for game in GAMES.values() for name, rule in game.rules.items() if rule.upfront}
FOLDED = "The usual ones suit a first game, and you can change them later. Space opens them."


def game_field() -> Picker[Ruleset]:
    field: Picker[Ruleset] = Picker(
        "Game", GAMES.values(), name=lambda g: g.title, hint=lambda: VIEWS[field.value.name].pitch
    )
    return field


def rule_choices(game: Picker[Ruleset], only: str = "") -> list[Picker[str]]:
    """Every game's table rules, each shown while its game is chosen."""
    return [
        field.only_if(partial(lambda own: game.value is own, each))
        for each in GAMES.values()
        for field in rule_fields(each.table())
        if only in ("", field.key)
    ]


def create_game(
    game: Ruleset,
    title: str,
    rules: list[Picker[str]],
    seed: int | None,
    drawn: Mapping[str, int] = {},
    storyline: Storyline | None = None,
) -> OpenGame:
    chosen = {field.key: field.value for field in rules if field.key in game.rules}
    table = new_table(game.name, NAME.check(title, "name"), chosen, seed)
    table = evolve(table, drawn={**drawn}, storyline=storyline)
    return OpenGame.create(folder.new_path(title), Save(table), forgiving=True)


def new_game(app: App[object], services: Services, begin: Begin) -> None:
    """Ask for a game, its name and its table rules, and begin it with an empty table."""
    game, name = game_field(), Text("Name", suggestion="A New Tale")
    more = fold_field("Table rules", FOLDED)
    rules = rule_choices(game)
    upfront = [field for field in rules if field.key in UPFRONT]
    folded = [field for field in rules if field not in upfront]
    for field in folded:
        field.only_if(partial(lambda own: more.value and own(), field.wanted))

    def weightiest() -> list[Line]:
        """A rule that is asked up front, explained while the focus is still above it."""
        asked = (rule for rule in game.value.rules.values() if rule.upfront)
        above = game.has_focus or name.entry.has_focus
        return [[(f"{rule.label}: ", "accent"), (rule.about, "")] for rule in asked if above]

    def create() -> GameToOpen:
        return GameToOpen(create_game(game.value, name.typed, rules, services.seed))

    def created(opening: GameToOpen | None) -> None:
        if opening:
            begin(lambda: opening)

    form = Form("New game", [game, name, *upfront, more, *folded], create, weightiest)
    app.push_screen(form, created)
