"""The tables to draw from, ours and the player's. A slip in one table costs only that table."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.values import fold
from djinn_rules.solo.tables import ENTRY, WEIGHT, DrawTable, Tables, check, listed
from djinn_saves.converter import Json, read
from djinn_saves.markdown.adventure import ENDINGS
from djinn_saves.storage import folder
from djinn_tui.library.files import DATA, pairs, parse_toml
from djinn_tui.library.markdown_tables import in_markdown
from djinn_tui.library.ranges import ranged_table, ranges_in

# The app draws these itself. A player's table of such a name is another table, and replaces the
# app's only if FLAVOUR stands before the name.
# fmt: off
BACKSTAGE = {
    "thread-event", "person-event", "battle", "riddle", "race", "scratch", "hit", "slay", "wound",
    "disarm", "victory", "setback", "outdone", "elegy", "tale-hit", "tale-scratch", "quest-thread",
    "quest-clue", "quest-beaten", "quest-overrun", "quest-ran", "back-spared", "back-fled",
    "back-won", "back-beaten", "back-wounded", "back-left", "back-late", "back-prevailed",
    "peace-made", "peace-refused", "settled",
}
# fmt: on
FLAVOUR = "flavour-"

Unbuilt = tuple[str, Callable[[], DrawTable]]  # A table's name, and how to build it.


class OwnTables(NamedTuple):
    """The player's tables, and why any whole file of them could not be read."""

    tables: dict[str, DrawTable]
    unread: list[str]


def _entry(value: Json) -> str:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    text = str(value) if is_number else read(value, str, "an entry")
    return ENTRY.check(" ".join(text.split()), "an entry")


PERCENT = re.compile(r"(\d{1,3}) ?%")


def _weighted(weights: dict[str, Json]) -> DrawTable:
    shares = (
        WEIGHT.check(read(weight, int, text), f"the weight of {quoted(text)}")
        for text, weight in weights.items()
    )
    return DrawTable(tuple(map(_entry, weights)), tuple(accumulate(shares)))


def _toml_table(data: Json) -> DrawTable:
    if not isinstance(data, dict):
        if not (lines := read(data, tuple[Json, ...], "its entries")):
            raise Refusal("a table needs at least one entry.")
        return listed(tuple(map(_entry, lines)))
    dice = {
        key: text for key, text in data.items() if fold(key) == "dice" and isinstance(text, str)
    }
    entries = {key: value for key, value in data.items() if key not in dice}
    if not entries:
        raise Refusal("a table needs at least one entry.")
    shares = {key: PERCENT.fullmatch(str(value)) for key, value in entries.items()}
    if all(shares.values()) and not any(map(ranges_in, shares)):
        return _weighted({key: int(share[1]) for key, share in shares.items() if share})
    if not any(isinstance(value, str) or ranges_in(key) for key, value in data.items()):
        return _weighted(entries)
    rows = [(key, _entry(value)) for key, value in entries.items()]
    return ranged_table(rows, next(iter(dice.values()), ""), 'dice = "{}"')


def _in_toml(path: Path) -> Iterator[Unbuilt]:
    for name, data in pairs(parse_toml(path), ""):
        yield name, partial(_toml_table, data)


def _built(
    path: Path, name: str, build: Callable[[], DrawTable], twin: DrawTable | None
) -> DrawTable:
    """A table, or one that holds only its fault. Two lists of one name make one list."""
    try:
        table = build()
        if twin and not (twin.dealt and table.dealt):
            raise Refusal("there are two tables of that name. Rename one.")
    except Refusal as error:
        return DrawTable((), (), fault=f"Cannot read the table {quoted(name)} in {path}: {error}")
    return evolve(listed(twin.entries + table.entries) if twin else table, deck=f"own {name}")


@lru_cache(maxsize=2)
def _own_tables(versions: tuple[tuple[Path, int, int], ...]) -> OwnTables:
    own = OwnTables({}, [])
    for path, _, _ in versions:
        try:
            earlier = set(own.tables)
            for title, build in _in_toml(path) if path.suffix == ".toml" else in_markdown(path):
                name = f"{fold(path.stem)} {title}" if title in earlier else title
                own.tables[name] = _built(path, name, build, own.tables.get(name))
        except Refusal as error:
            own.unread.append(f"Cannot read {path}: {error}")
    return own


def own_tables() -> OwnTables:
    """They are read again only when a file changes, since every scratch draws on the tables."""
    home, versions = folder.home(), []
    pages = sorted(path for path in home.glob("[!.]*") if path.suffix.lower() in ENDINGS)
    for path in (home / "tables.toml", *pages):
        with suppress(OSError):
            facts = path.stat()
            versions.append((path, facts.st_mtime_ns, facts.st_size))
    return _own_tables(tuple(versions))


@cache
def _built_in() -> dict[str, DrawTable]:
    return {name: build() for name, build in _in_toml(DATA / "tables.toml")}


def tables() -> dict[str, DrawTable]:
    """All that a player can draw from, by name."""
    return _built_in() | own_tables().tables


def tables_for(name: str) -> Tables:
    """The tables as the app draws on `name`, which a player's namesake does not replace."""
    known = tables()
    if name in BACKSTAGE:
        known[name] = known.get(FLAVOUR + name) or _built_in()[name]
    return known


def sound_tables_for(name: str) -> Tables:
    """The same, or ours alone if the player's would fail. No slip stops a quest or a new hero."""
    known = tables_for(name)
    try:
        check(known, name)
    except Refusal:
        return _built_in()
    return known
