"""Starting a game: an empty table, or a solo quick start."""

from random import Random
from typing import TYPE_CHECKING

from djinn_rules.games import GAMES, Game
from djinn_rules.refusal import Refusal
from djinn_rules.table import HEROES, changed
from djinn_rules.values import NAME
from djinn_saves import folder
from djinn_saves.save import Save
from djinn_tui import library, sheets
from djinn_tui.game import OpenGame, new_table
from djinn_tui.ink import Line
from djinn_tui.language.run import Run
from djinn_tui.language.words import pairs, quote
from djinn_tui.screens.ask import Ask
from djinn_tui.screens.builder import BuilderScreen
from djinn_tui.screens.story_dialogs import difficulty_field, rule_fields
from djinn_tui.widgets.form import Field, Values, choice

if TYPE_CHECKING:
    from djinn_tui.app import DjinnApp

TITLES = {game.title: game for game in GAMES.values()}
ABOUT = {
    "djinn": "Djinn and dragons, in turns, with a white die, a red die and wishes.",
    "swordplay": "Swashbuckling duels, where scratches fade and masters choose your fate.",
}
ROLLS = 6
OWN = "build my own"


def _game(values: Values) -> Game:
    return TITLES[values.get("game") or next(iter(TITLES))]


def _game_field(values: Values) -> Field:
    return choice("game", "Game", TITLES, hint=ABOUT[_game(values).name])


def _begin(title: str, values: Values, seed: int | None = None) -> OpenGame:
    game, title = _game(values), NAME.check(title.strip(), "The name")
    table = new_table(game.name, title, {k: v for k, v in values.items() if k in game.rules}, seed)
    return OpenGame.create(folder.new_path(title), Save(table), forgiving=True)


def new_game(app: "DjinnApp") -> None:
    def fields(values: Values) -> list[Field]:
        rules = [field._replace(hint="") for field in rule_fields(_game(values))]
        return [_game_field(values), Field("title", "Name", ghost="A New Tale"), *rules]

    def explained(values: Values) -> list[Line]:
        rules = _game(values).rules.items()
        return [[], *([(f"{name.capitalize()}: ", "accent"), (text, "")] for name, text in rules)]

    def submit(values: Values) -> None:
        app.play(_begin(values["title"].strip() or "A New Tale", values, app.seed))

    app.open(Ask("New game", fields, submit, explained))


def _heroes(game: Game, rng: Random) -> dict[str, tuple[str, str, dict[str, int]]]:
    """Freshly rolled heroes, then those of recent saves, each by a label."""
    kind, names = game.kinds[0], library.tables()["name"]
    found = {
        f"{name} (rolled)": (name, kind, game.random_stats(kind, rng))
        for name in rng.sample(names, min(ROLLS, len(names)))
    }
    for path in folder.saves()[:10]:
        try:
            table = folder.peek(path)
        except Refusal:
            continue
        for who in table.characters if table.game == game.name else ():
            if (
                who.side == HEROES
                and who.kind in ("djinn", "man", "hero")
                and who.status != "slain"
            ):
                found.setdefault(f"{who.name} (from {path.stem})", (who.name, who.kind, who.stats))
    return found


def quick_start(app: "DjinnApp") -> None:
    heroes = {name: _heroes(game, Random(app.seed)) for name, game in GAMES.items()}

    def fields(values: Values) -> list[Field]:
        game = _game(values)
        hero = choice("hero", "Hero", [*heroes[game.name], OWN], hint="Arrows roll another.")
        deadly = [field for field in rule_fields(game) if field.key == "heroes-die"]
        return [_game_field(values), hero, difficulty_field(), *deadly]

    def described(values: Values) -> list[Line]:
        if values["hero"] == OWN:
            return []
        name, kind, stats = heroes[_game(values).name][values["hero"]]
        numbers = ", ".join(f"{sheets.stat_name(kind, stat)} {n}" for stat, n in stats.items())
        return [[(f"{name}: ", "bold"), (numbers, "")]]

    def set_out(values: Values, name: str, commands: list[str]) -> None:
        game = _begin(f"The Tale of {name}"[:60], values, app.seed)
        for command in (*commands, f"quest {values['difficulty']}"):
            game.do(command)
        app.play(game)

    def build_own(values: Values) -> None:
        empty = _game(values).table()

        def send(command: str) -> None:
            (hero, *_) = Run(empty, command).complete().play.table.characters
            if hero.side != HEROES:
                raise Refusal("A hero must be on the side heroes.")
            set_out(values, hero.name, [command])

        app.open(
            BuilderScreen(changed(empty, seed=Random(app.seed).getrandbits(32)), app.settings, send)
        )

    def submit(values: Values) -> None:
        if values["hero"] == OWN:
            return build_own(values)
        game = _game(values)
        name, kind, stats = heroes[game.name][values["hero"]]
        # A veteran is over the budget, so is added as a new character and then corrected.
        fresh = (
            game.random_stats(kind, Random(0))
            if game.off_budget(_drawn(game, kind, stats))
            else stats
        )
        commands = [f"add {quote(name)} {kind} {pairs(fresh)}"]
        return set_out(
            values, name, commands + [f"set {quote(name)} {pairs(stats)}"] * (fresh != stats)
        )

    app.open(Ask("Quick start, for one player", fields, submit, described))


def _drawn(game: Game, kind: str, stats: dict[str, int]) -> object:
    return game.create("Hero", kind, {k: str(n) for k, n in stats.items()}, library.spell, False)
