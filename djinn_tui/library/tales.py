"""The tales: ours, and then the player's own from the folder `tales` beside the saves."""

import re
from functools import lru_cache
from pathlib import Path

from attrs import evolve

from djinn_rules.core.refusal import Refusal, quoted, way_out
from djinn_rules.core.table import Combatant, Table
from djinn_rules.core.tale import Script
from djinn_rules.core.values import BREAK, fold
from djinn_rules.ruleset import Ruleset
from djinn_rules.tales.faults import faults
from djinn_rules.tales.memory import recast
from djinn_saves import folder
from djinn_saves.converter import Json, read, write
from djinn_tui.library.bestiary import bestiary
from djinn_tui.library.files import DATA, parse_toml


def _unwrapped(data: Json) -> Json:
    """A file's data with the lines of each text joined. An empty line begins a paragraph."""
    if isinstance(data, dict):
        return {key: _unwrapped(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_unwrapped, data))
    if isinstance(data, str):
        return BREAK.join(" ".join(part.split()) for part in re.split(r"\n\s*\n", data.strip()))
    return data


@lru_cache(maxsize=64)
def _script(path: Path, _version: tuple[int, int]) -> Script:
    return _checked(_unwrapped(parse_toml(path)))


def _checked(data: Json) -> Script:
    script = read(data, Script, "")
    if fault := next(iter(faults(script)), None):
        raise Refusal(f"at {fault}")
    return script


def retold(table: Table, script: Script) -> Script:
    """A script with heirs for its dead, checked again so that no save holds a faulty one."""
    new = recast(table, script)
    return script if new is script else _checked(write(new))


def cast_of(game: Ruleset, script: Script) -> list[Combatant]:
    """Those who may be fought, each with the numbers of their like in the bestiary."""
    beasts, cast = bestiary(game), []
    for key, person in script.cast.items():
        if beast := beasts.get(fold(person.like)):
            cast.append(evolve(beast.who, name=person.name))
        elif person.like:
            lack = f"the bestiary of {game.title} has no {quoted(person.like)}"
            raise Refusal(f"at cast > {key} > like: {lack}. {way_out(person.like, beasts)}")
    return cast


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
