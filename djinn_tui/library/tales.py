"""The tales: ours, and then the player's own from the folder `tales` beside the saves."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from attrs import evolve

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import Refusal, quoted, way_out
from djinn_rules.core.values import BREAK, fold
from djinn_rules.ruleset import Ruleset
from djinn_rules.tales.faults import faults
from djinn_rules.tales.model import Script
from djinn_saves.converter import Json, read
from djinn_saves.storage import folder
from djinn_tui.library.bestiary import bestiary
from djinn_tui.library.files import DATA, parse_toml

DEEPEST = 12  # Levels of keys. A stunt's text is at the seventh.


def unwrapped(data: Json, depth: int = 0) -> Json:
    """A file's data with the lines of each text joined. An empty line begins a paragraph."""
    if depth > DEEPEST:
        raise Refusal(f"its keys go more than {DEEPEST} levels deep.")
    if isinstance(data, dict):
        return {key: unwrapped(value, depth + 1) for key, value in data.items()}
    if isinstance(data, list):
        return [unwrapped(item, depth + 1) for item in data]
    if isinstance(data, str):
        return BREAK.join(" ".join(part.split()) for part in re.split(r"\n\s*\n", data.strip()))
    return data


@lru_cache(maxsize=64)
def _script(path: Path, _version: tuple[int, int]) -> Script:
    script = read(unwrapped(parse_toml(path)), Script, "")
    if fault := next(iter(faults(script)), None):
        raise Refusal(f"at {fault}")
    return script


def unknown_likes(game: Ruleset, script: Script) -> Iterator[str]:
    beasts = bestiary(game)
    for key, person in script.cast.items():
        if person.like and fold(person.like) not in beasts:
            lack = f"the bestiary of {game.title} has no {quoted(person.like)}"
            yield f"cast > {key} > like: {lack}. {way_out(person.like, beasts)}"


def cast_of(game: Ruleset, script: Script) -> list[Combatant]:
    """Those who may be fought, each with the numbers of their like in the bestiary."""
    for fault in unknown_likes(game, script):
        raise Refusal(f"at {fault}")
    beasts, fighters = bestiary(game), (each for each in script.cast.values() if each.like)
    return [evolve(beasts[fold(each.like)].who, name=each.name) for each in fighters]


def tales(game: Ruleset) -> tuple[list[Script], list[str]]:
    """This game's tales, and what is wrong with each file that had to be left out."""
    found: dict[str, Script] = {}
    mistakes = []
    for shelf in (DATA / "tales" / game.name, folder.home() / "tales"):
        for path in sorted(shelf.glob("[!.]*.[tT][oO][mM][lL]")):
            try:
                facts = path.stat()
                script = _script(path, (facts.st_mtime_ns, facts.st_size))
                if game.name in script.games:
                    cast_of(game, script)
                    found[fold(script.title)] = script
            except (Refusal, OSError) as error:
                mistakes.append(f"Cannot read {path}: {error}")
    return list(found.values()), mistakes
