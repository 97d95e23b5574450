"""Tables to draw words from."""

from functools import lru_cache
from pathlib import Path

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Letters
from djinn_saves import folder
from djinn_saves.converter import Json, read
from djinn_tui.library.files import gather, group

ENTRY = Letters(1, 500)


def _entries(name: str, entries: Json) -> tuple[str, ...]:
    lines = read(entries, tuple[str, ...], name)
    if not lines:
        raise Refusal(f"at {name}: a table needs at least one entry.")
    return tuple(ENTRY.check(line, f"an entry of {name}") for line in lines)


@lru_cache(maxsize=2)
def _tables(_own: Path, _version: int) -> dict[str, tuple[str, ...]]:
    return gather("tables.toml", lambda d, _: {k: _entries(k, v) for k, v in group(d, "").items()})


def tables() -> dict[str, tuple[str, ...]]:
    """Cached whole, since every scratch draws from them."""
    own = folder.home() / "tables.toml"
    return _tables(own, own.stat().st_mtime_ns if own.is_file() else 0)
