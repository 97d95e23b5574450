"""Every mistake in a tale's file, for its writer. Loading a tale stops at the first."""

from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, NamedTuple, get_args, get_origin

import attrs

from djinn_rules.core.refusal import Refusal, nearest, quoted, way_out
from djinn_rules.games import GAMES
from djinn_rules.tales.faults import faults, slips
from djinn_rules.tales.model import Script
from djinn_saves.converter import Json, read
from djinn_tui.library.files import parse_toml
from djinn_tui.library.tales import unknown_likes, unwrapped

STAND_IN = "\N{REPLACEMENT CHARACTER}"  # For a text that is missing or faulty.
MOST = 200


class Verdict(NamedTuple):
    """A file's mistakes, each with its place, and its script if it has none."""

    mistakes: list[str]
    script: Script | None = None


class Salvage:
    """Reads a tale part by part. A faulty part gets a stand-in, so that the rest is checked too."""

    def __init__(self) -> None:
        self.mistakes: list[str] = []
        self.shaky: set[str] = set()  # Places where a stand-in could cause further, false faults.

    def _stand_in(self, hint: Json) -> object:
        origin: Json = get_origin(hint) or hint
        if origin is Annotated:
            return self._stand_in(get_args(hint)[0])
        if origin is Literal:
            return get_args(hint)[0]
        if attrs.has(origin):
            needed = (field for field in attrs.fields(origin) if field.default is attrs.NOTHING)
            return origin(**{field.name: self._stand_in(field.type) for field in needed})
        return {str: STAND_IN, int: 1, bool: False, tuple: (), dict: {}}[origin]

    def _record(self, data: dict[str, Json], model: Json, place: str) -> object:
        fields, values = attrs.fields_dict(model), {}
        for key in (key for key in data if key not in fields):
            self._note(place, f"there is no key {quoted(key)}. {way_out(key, fields)}")
        for key, field in fields.items():
            # A misspelt key has been named already, and its value is worth checking.
            meant = (
                other for other in data if other not in fields and nearest(other, fields) == key
            )
            given = key if key in data else next(meant, None)
            if given is not None:
                values[key] = self.value(data[given], field.type, _within(place, key))
            elif field.default is attrs.NOTHING:
                self._note(place, f'the key "{key}" is missing.')
                self.shaky.add(place)
                values[key] = self._stand_in(field.type)
        return model(**values)

    def _note(self, place: str, cause: str) -> None:
        self.mistakes.append(f"{place or 'the top'}: {cause}")

    def value(self, data: Json, hint: Json, place: str) -> object:
        if isinstance(hint, UnionType):
            (hint,) = (part for part in get_args(hint) if part is not NoneType)
        origin: Json = get_origin(hint)
        parts = get_args(hint)
        if isinstance(data, dict) and attrs.has(hint):
            return self._record(data, hint, place)
        if isinstance(data, dict) and origin is dict:
            keyed = {self.value(key, parts[0], place): (key, item) for key, item in data.items()}
            return {
                k: self.value(v, parts[1], _within(place, key)) for k, (key, v) in keyed.items()
            }
        if isinstance(data, list) and origin is tuple:
            items = enumerate(data, 1)
            return tuple(self.value(v, parts[0], _within(place, f"item {n}")) for n, v in items)
        try:
            return read(data, hint, place)
        except Refusal as refusal:
            self.mistakes.append(str(refusal).removeprefix("at "))
            self.shaky |= {place, place.rpartition(" > ")[0]}
            return self._stand_in(hint)

    def is_sure(self, fault: str) -> bool:
        """Whether a fault is the writer's, and not the work of a stand-in."""
        return STAND_IN not in fault and not any(fault.startswith(f"{p}:") for p in self.shaky)


def _within(place: str, key: str) -> str:
    return f"{place} > {key[:60]}" if place else key[:60]


def check(path: Path) -> Verdict:
    """A file that is not TOML at all has just that one mistake."""
    salvage = Salvage()
    try:
        script = salvage.value(unwrapped(parse_toml(path)), Script, "")
    except Refusal as refusal:
        return Verdict([str(refusal)])
    assert isinstance(script, Script)
    games = (GAMES[name] for name in script.games if name in GAMES)
    likes = (fault for game in games for fault in unknown_likes(game, script))
    found = filter(salvage.is_sure, (*faults(script), *slips(script), *likes))
    mistakes = list(dict.fromkeys((*salvage.mistakes, *found)))[:MOST]
    return Verdict(mistakes, None if mistakes else script)
