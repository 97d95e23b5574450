"""Starting a game: its game, its name and its table rules."""

from collections.abc import Callable, Mapping
from functools import partial

from attrs import evolve
from textual.app import App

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
from djinn_tui.ui.widgets.choices import rule_fields
from djinn_tui.ui.widgets.fields import Picker, Text

Begin = Callable[
    [Callable[[], GameToOpen]], None
]  # Makes the game, and says so if that is refused.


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
) -> OpenGame:
    chosen = {field.key: field.value for field in rules if field.wanted()}
    table = evolve(new_table(game.name, NAME.check(title, "name"), chosen, seed), drawn={**drawn})
    return OpenGame.create(folder.new_path(title), Save(table), forgiving=True)


def new_game(app: App[object], services: Services, begin: Begin) -> None:
    """Ask for a game, its name and its table rules, and begin it with an empty table."""
    game, name = game_field(), Text("Name", suggestion="A New Tale")
    rules = rule_choices(game)

    def weightiest() -> list[Line]:
        """The game's first table rule, explained while no rule has the focus."""
        rule, meaning = next(iter(game.value.rules.items()))
        on_it = any(field.has_focus for field in rules)
        return [] if on_it else [[(f"{rule.capitalize()}: ", "accent"), (meaning, "")]]

    def create() -> GameToOpen:
        return GameToOpen(create_game(game.value, name.typed, rules, services.seed))

    def created(opening: GameToOpen | None) -> None:
        if opening:
            begin(lambda: opening)

    form = Form("New game", [game, name, *rules], create, weightiest)
    app.push_screen(form, created)
