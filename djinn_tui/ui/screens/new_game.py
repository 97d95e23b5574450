"""Starting a game: an empty table, or a solo quick start."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from attrs import evolve
from textual.app import App

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES, Combatant
from djinn_rules.core.values import NAME, NAME_LETTERS
from djinn_rules.games import GAMES
from djinn_rules.ruleset import Ruleset
from djinn_saves import folder
from djinn_saves.save import Save
from djinn_tui.commands.characters import Add, Set
from djinn_tui.commands.command import Command
from djinn_tui.commands.run import Run
from djinn_tui.commands.tales import BeginTale
from djinn_tui.library.grimoire import spell
from djinn_tui.library.tables import tables
from djinn_tui.session.game import OpenGame, new_table
from djinn_tui.text import sheets
from djinn_tui.text.games import VIEWS
from djinn_tui.text.ink import Line
from djinn_tui.ui.dialogs.form import Form
from djinn_tui.ui.kit import Kit, Opening
from djinn_tui.ui.screens.builder import BuilderScreen
from djinn_tui.ui.widgets.choices import difficulty_field, rule_fields
from djinn_tui.ui.widgets.fields import Choice, Field, Text

Begin = Callable[[Callable[[], Opening]], None]  # Makes the game, and says so if that is refused.
Flow = Callable[[App[object], Kit, Begin], None]

ROLLS = 6
ROLLED, OWN = "ready-made", "build my own"


class Hero(NamedTuple):
    label: str
    who: Combatant


def _game_field() -> Choice[Ruleset]:
    field: Choice[Ruleset] = Choice(
        "Game", GAMES.values(), name=lambda g: g.title, hint=lambda: VIEWS[field.value.name].pitch
    )
    return field


def _rules(game: Choice[Ruleset], only: str = "") -> list[Choice[str]]:
    """Every game's table rules, each shown while its game is chosen."""
    return [
        field.only_if(partial(lambda own: game.value is own, each))
        for each in GAMES.values()
        for field in rule_fields(each.table())
        if only in ("", field.key)
    ]


def _create(game: Ruleset, title: str, rules: list[Choice[str]], seed: int | None) -> OpenGame:
    chosen = {field.key: field.value for field in rules if field.wanted()}
    table = new_table(game.name, NAME.check(title, "name"), chosen, seed)
    return OpenGame.create(folder.new_path(title), Save(table), forgiving=True)


def new_game(app: App[object], kit: Kit, begin: Begin) -> None:
    game, name = _game_field(), Text("Name", suggestion="A New Tale")
    rules = _rules(game)

    def weightiest() -> list[Line]:
        (rule, meaning), *_ = game.value.rules.items()
        on_it = any(field.has_focus for field in rules)
        return [] if on_it else [[(f"{rule.capitalize()}: ", "accent"), (meaning, "")]]

    def create() -> Opening:
        return Opening(_create(game.value, name.typed, rules, kit.seed))

    form = Form("New game", [game, name, *rules], create, weightiest)
    app.push_screen(form, lambda opening: begin(lambda: opening) if opening else None)


def _typed(stats: Mapping[str, int]) -> dict[str, str]:
    return {stat: str(value) for stat, value in stats.items()}


def _heroes(game: Ruleset, rng: Random) -> list[Hero]:
    """Freshly rolled heroes, then those of recent saves."""
    kind, names = game.kinds[0], tables()["name"]
    found = {
        name: game.create(name, kind, _typed(game.random_stats(kind, rng)), spell)
        for name in rng.sample(names, min(ROLLS, len(names)))
    }
    for path in folder.saves()[:10]:
        with suppress(Refusal):
            table = folder.peek(path)
            for who in table.characters if table.game == game.name else ():
                if who.side == HEROES and who.kind != game.beast and who.status != "slain":
                    found.setdefault(f"{who.name} (from {path.stem})", who)
    return [Hero(*pair) for pair in found.items()]


def quick_start(app: App[object], kit: Kit, begin: Begin) -> None:
    game, difficulty = _game_field(), difficulty_field()
    source = Choice(
        "Hero", (ROLLED, OWN), hint="Take one ready-made, or build my own: Space switches."
    )
    heroes = {
        each.name: Choice(
            "Who",
            _heroes(each, Random(kit.seed)),
            name=lambda hero: hero.label,
            hint="The arrows go through rolled heroes, and those of your latest games.",
        ).only_if(partial(lambda own: game.value is own and source.value == ROLLED, each))
        for each in GAMES.values()
    }
    rules = _rules(game, only="heroes-die")
    source.spelt_out = True

    def described() -> list[Line]:
        who = heroes[game.value.name].value.who
        numbers = sheets.stats_in_words(game.value.table(), who)
        return [[(f"{who.name}: ", "bold"), (numbers, "")]] if source.value == ROLLED else []

    def set_out(name: str, add: Command, stats: Mapping[str, int] | None = None) -> Opening:
        opened = _create(game.value, f"The Tale of {name}"[:NAME_LETTERS], rules, kit.seed)
        opened.do(add)
        if stats:
            opened.do(Set(opened.table.characters[0], _typed(stats)))
        return Opening(opened, BeginTale(difficulty.value))

    def ready_made() -> Opening:
        rules, who = game.value, heroes[game.value.name].value.who
        # A veteran is over the budget, so is added as a new character and then corrected.
        veteran = bool(rules.off_budget(who))
        fresh = rules.random_stats(who.kind, Random(0)) if veteran else who.stats
        add = Add(who.name, who.kind, _typed(fresh) | {"side": HEROES})
        return set_out(who.name, add, who.stats if veteran else None)

    def built(add: Command) -> Opening:
        hero = Run(game.value.table(), add).finish().after.characters[0]
        if isinstance(add, Add):  # Whatever its kind, this one is the hero.
            add = Add(add.name, add.kind, {**add.values, "side": HEROES})
        return set_out(hero.name, add)

    def chosen(how: str | None) -> None:
        if how == ROLLED:
            begin(ready_made)
        elif how == OWN:
            empty = evolve(game.value.table(), seed=Random(kit.seed).getrandbits(32))
            app.push_screen(
                BuilderScreen(empty, kit),
                lambda commands: begin(partial(built, commands[0])) if commands else None,
            )

    fields: list[Field] = [game, source, *heroes.values(), difficulty, *rules]
    app.push_screen(
        Form("Quick start, for one player", fields, lambda: source.value, described), chosen
    )
