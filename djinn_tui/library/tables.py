"""Tables to draw words from."""

from functools import lru_cache
from pathlib import Path

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Letters
from djinn_saves import folder
from djinn_saves.converter import Json, read
from djinn_tui.library.files import gather, pairs

ENTRY = Letters(1, 500)


def _entries(name: str, entries: Json) -> tuple[str, ...]:
    lines = read(entries, tuple[str, ...], name)
    if not lines:
        raise Refusal(f"at {name}: a table needs at least one entry.")
    return tuple(ENTRY.check(line, f"an entry of {name}") for line in lines)


def _take(data: dict[str, Json], _own: bool) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for name, entries in pairs(data, ""):
        found[name] = found.get(name, ()) + _entries(name, entries)
    return found


@lru_cache(maxsize=2)
def _tables(_own: Path, _version: int) -> dict[str, tuple[str, ...]]:
    return gather("tables.toml", _take)


def tables() -> dict[str, tuple[str, ...]]:
    """Our tables and the Sultan's, by name. They are cached, since every scratch draws on them."""
    own = folder.home() / "tables.toml"
    return _tables(own, own.stat().st_mtime_ns if own.is_file() else 0)
