"""Reading the tables to draw from: plain lists, weighted entries, and ranges for dice."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.values import Between, Letters, fold
from djinn_rules.solo import notation
from djinn_rules.solo.notation import Notation
from djinn_rules.solo.tables import DrawTable, listed, totals_of
from djinn_saves.converter import Json, read
from djinn_saves.storage import folder
from djinn_tui.library.files import gather, pairs

ENTRY = Letters(1, 500)
WEIGHT = Between(1, 1_000_000)
RANGE = re.compile(r"(\d{1,9}) *(?:(?:[-–—]|\.\.|to) *(\d{1,9})|(\+))?")
USUAL_DICE = {(2, 12): "2d6", (3, 18): "3d6", (11, 66): "d66", (111, 666): "d666"}


class Row(NamedTuple):
    """An entry of a table of ranges."""

    low: int
    high: int | None  # None for a range such as 10+.
    key: str
    text: str


def _entry(name: str, text: Json) -> str:
    return ENTRY.check(read(text, str, name), f"an entry of {name}")


def _weighted(name: str, weights: dict[str, Json]) -> DrawTable:
    shares = (
        WEIGHT.check(read(weight, int, f"{name} > {text}"), f"at {name} > {text}: the weight")
        for text, weight in weights.items()
    )
    return DrawTable(tuple(_entry(name, text) for text in weights), tuple(accumulate(shares)))


def _total(digits: str) -> int:
    return 100 if digits == "00" else int(digits)  # As percentile dice show it.


def _row(name: str, key: str, text: Json) -> Row:
    if not (found := RANGE.fullmatch(fold(key))):
        raise Refusal(f'at {name}: {quoted(key)} is no number or range, such as 4, "1-3" or "10+".')
    low = _total(found[1])
    high = None if found[3] else _total(found[2] or found[1])
    if high is not None and high < low:
        raise Refusal(f"at {name}: the range {quoted(key)} runs backwards.")
    return Row(low, high, key, _entry(f"{name} > {key}", text))


def _usual_dice(rows: Sequence[Row]) -> str:
    low, high = rows[0].low, rows[-1].high
    if high and low == 1:
        return f"d{high}" if high not in notation.PLACES else ""
    return USUAL_DICE.get((low, high or 0), "")


def _tops(name: str, rows: Sequence[Row], dice: Notation) -> list[int]:
    """Each total of the dice must have one entry, and only one."""
    totals, tops, covered = totals_of(dice), list[int](), 0
    for row in rows:
        high = totals[-1] if row.high is None else row.high
        if row.low not in totals or high not in totals:
            raise Refusal(f"at {name}: {dice.text} cannot show all of {quoted(row.key)}.")
        if tops and row.low <= tops[-1]:
            raise Refusal(f"at {name}: {row.low} has two entries. Keep one.")
        if row.low != totals[covered]:
            break
        tops.append(high)
        covered = totals.index(high) + 1
    if covered < len(totals):
        raise Refusal(f"at {name}: {dice.text} can show {totals[covered]}, which has no entry.")
    return tops


def _ranged(name: str, entries: dict[str, Json]) -> DrawTable:
    said = [read(value, str, name) for key, value in entries.items() if fold(key) == "dice"]
    keyed = (_row(name, key, text) for key, text in entries.items() if fold(key) != "dice")
    if not (rows := sorted(keyed, key=lambda row: row.low)):
        raise Refusal(f"at {name}: a table needs at least one entry.")
    if not (written := said[0] if said else _usual_dice(rows)):
        raise Refusal(f'at {name}: say which dice it takes, such as dice = "2d8".')
    try:
        dice = notation.read(written)
        totals_of(dice)
    except Refusal as error:
        raise Refusal(f"at {name} > dice: {error}") from None
    return DrawTable(tuple(row.text for row in rows), _tops(name, rows, dice), dice)


def _table(name: str, data: Json) -> DrawTable:
    if not data:
        raise Refusal(f"at {name}: a table needs at least one entry.")
    if not isinstance(data, dict):
        return listed(tuple(_entry(name, line) for line in read(data, tuple[str, ...], name)))
    weighted = not any(isinstance(value, str) for value in data.values())
    return _weighted(name, data) if weighted else _ranged(name, data)


def _take(data: dict[str, Json], _own: bool) -> dict[str, DrawTable]:
    found: dict[str, DrawTable] = {}
    for name, entries in pairs(data, ""):
        table = _table(name, entries)
        if twin := found.get(name):
            if not (twin.dealt and table.dealt):
                raise Refusal(f"at the top: {quoted(name)} is given twice. Keep one.")
            table = listed(twin.entries + table.entries)
        found[name] = table
    return found


@lru_cache(maxsize=2)
def _tables(_own: Path, _version: int) -> dict[str, DrawTable]:
    return gather("tables.toml", _take)


def tables() -> dict[str, DrawTable]:
    """Our tables and the Sultan's, by name. They are cached, since every scratch draws on them."""
    own = folder.home() / "tables.toml"
    return _tables(own, own.stat().st_mtime_ns if own.is_file() else 0)
