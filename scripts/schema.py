"""Record what a save of the present format can hold: python -m scripts.schema

A test holds the code to that record. It is made once for each format, and never made again.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, get_args, get_origin

import attrs

from djinn_rules.games import GAMES
from djinn_saves.converter import Json
from djinn_saves.format import codec, layout
from djinn_saves.format.history import Step
from djinn_saves.legacy.migrations import FORMAT

RECORD = Path(__file__).parent.parent / "tests" / "fixtures" / f"format-{FORMAT}" / "schema.txt"


def _keys(record: type, path: str, character: type, seen: dict[type, str]) -> Iterator[str]:
    for key in attrs.fields(record):
        plain = isinstance(key.default, int | str | None)
        place = f"{path}.{key.name}"
        default = f" = {key.default!r}" if plain and key.default is not attrs.NOTHING else ""
        yield place + default
        yield from _parts(layout.for_game(key.type, character), place, character, seen)


def _parts(hint: Json, path: str, character: type, seen: dict[type, str]) -> Iterator[str]:
    """By the keys' paths and never by a class's name, so that a rename is no new format."""
    origin: object = get_origin(hint) or hint
    if origin is Literal:
        yield f"{path}: {' | '.join(sorted(map(repr, get_args(hint))))}"
    elif origin is Annotated:
        yield f"{path}: {tuple(get_args(hint)[1])}"
    elif isinstance(origin, type) and attrs.has(origin):
        if origin in seen:
            yield f"{path}: as {seen[origin]}"
        else:
            seen[origin] = path
            yield from _keys(origin, path, character, seen)
    elif isinstance(origin, type) and origin in (int, str, bool, float):
        yield f"{path}: {origin.__name__}"
    else:
        for part in get_args(hint):
            yield from _parts(part, path, character, seen)


def schema() -> str:
    lines: set[str] = set()
    for name, game in GAMES.items():
        for path, record in ((name, layout.model(name)), ("save", codec.Document), ("step", Step)):
            lines.update(_parts(attrs.resolve_types(record), path, game.character, {}))
    return "".join(f"{line}\n" for line in sorted(lines))


if __name__ == "__main__":
    if RECORD.exists():
        sys.exit(f"Format {FORMAT} has its record. Raise the format, as migrations.py describes.")
    RECORD.parent.mkdir(exist_ok=True)
    RECORD.write_text(schema(), encoding="utf-8")
