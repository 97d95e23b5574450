"""The sagas' plots, and the stock from which their quests are dealt."""

from functools import cache
from pathlib import Path
from typing import TypeVar

from djinn_rules.core.plan import Difficulty
from djinn_rules.ruleset import Ruleset
from djinn_rules.sagas.dealing import Extras
from djinn_rules.tales.saga import Lines, Plot, Slope
from djinn_saves.converter import read
from djinn_tui.library.files import DATA, parse_toml
from djinn_tui.library.tales import unwrapped

V = TypeVar("V")
SHELF = DATA / "sagas"


def _read(path: Path, model: type[V]) -> V:
    return read(unwrapped(parse_toml(path)), model, path.name)


@cache
def plots(game: Ruleset) -> list[Plot]:
    return [_read(path, Plot) for path in sorted((SHELF / game.name).glob("*.toml"))]


@cache
def lines() -> Lines:
    return _read(SHELF / "lines.toml", Lines)


@cache
def extras() -> dict[str, Extras]:
    return _read(SHELF / "venues.toml", dict[str, Extras])


@cache
def slopes(game: Ruleset) -> dict[Difficulty, Slope]:
    return _read(SHELF / "slopes.toml", dict[str, dict[Difficulty, Slope]])[game.name]
