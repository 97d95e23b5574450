"""Tables of ranges as books print them: 1-3, 6-, 3 or less, 1,2, 10+ and 00-49."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from djinn_rules.core.refusal import Refusal, listing, quoted
from djinn_rules.core.values import fold
from djinn_rules.solo import notation
from djinn_rules.solo.notation import PLACES, Notation
from djinn_rules.solo.tables import ENDLESS, DrawTable, face_meant, totals_of

DASHES = str.maketrans("‐‑‒–—−", "------")
N = r"([+-]?\d{1,8})"
CLOSED = re.compile(rf"{N}(?: *(?:-|\.\.\.?|to|~) *{N})?\.?")
AT_MOST = re.compile(rf"{N} *(?:-|(?:or|and) (?:less|lower|fewer|under|below))|(?:≤|<=|up to) *{N}")
AT_LEAST = re.compile(
    rf"{N} *(?:\+|(?:or|and) (?:more|higher|greater|over|above|up))|(?:≥|>=|at least) *{N}"
)
BELOW = re.compile(rf"(?:<|under|below|less than) *{N}")
ABOVE = re.compile(rf"(?:>|over|above|more than) *{N}")
SEPARATOR = re.compile(r" *(?:[,;/&]|, *or|or|and) *(?=\d)")
USUAL_DICE = ("2d6", "d4", "d6", "d8", "d10", "d12", "d20", "3d6", "d100", "d66", "d666")


class Range(NamedTuple):
    """Some totals in a row, with both ends included. An open end is `ENDLESS`."""

    low: int
    high: int


class Ranged(NamedTuple):
    """An entry with one of its ranges, and all of them as they were written."""

    low: int
    high: int
    key: str
    text: str


def _range(text: str) -> Range | None:
    if found := CLOSED.fullmatch(text):
        return Range(int(found[1]), int(found[2] or found[1]))
    if found := AT_MOST.fullmatch(text):
        return Range(-ENDLESS, int(found[1] or found[2]))
    if found := AT_LEAST.fullmatch(text):
        return Range(int(found[1] or found[2]), ENDLESS)
    if found := BELOW.fullmatch(text):
        return Range(-ENDLESS, int(found[1]) - 1)
    if found := ABOVE.fullmatch(text):
        return Range(int(found[1]) + 1, ENDLESS)
    return None


def ranges_in(key: str) -> list[Range]:
    """The totals that an entry's key names, or nothing if it is other words."""
    found = [_range(part) for part in SEPARATOR.split(fold(key).translate(DASHES))]
    return [each for each in found if each] if all(found) else []


def _rows(entries: Sequence[tuple[str, str]]) -> Iterator[Ranged]:
    for key, text in entries:
        if not (ranges := ranges_in(key)):
            raise Refusal(f'{quoted(key)} is no number or range, such as 4, "1-3" or "10+".')
        for low, high in ranges:
            if high < low and high != 0:  # 96-00 runs to 100.
                raise Refusal(f"the range {quoted(key)} runs backwards.")
            yield Ranged(low, high, key, text)


def _on(dice: Notation, rows: Sequence[Ranged]) -> Iterator[Ranged]:
    """The rows, with each 0 as the face that it stands for. So 00-49 is 100, and 1 to 49."""
    top = face_meant(dice, 0)
    for row in rows:
        if top and row.low == 0:
            yield row._replace(low=top, high=top)
            if row.high:
                yield row._replace(low=1)
        else:
            yield row._replace(high=top) if row.high == 0 < row.low else row


def _fitted(dice: Notation, written: Sequence[Ranged]) -> DrawTable:
    """Each total of the dice must have one entry, and only one."""
    rows, totals = sorted(_on(dice, written)), totals_of(dice)
    open_below, open_above = rows[0].low == -ENDLESS, rows[-1].high == ENDLESS
    shown = set(totals) if isinstance(totals, list) else totals
    due = min(totals[0], rows[0].low)
    for row in rows:
        for end in (row.low, row.high):
            is_past = (open_below and end < totals[0]) or (open_above and end > totals[-1])
            if row.high < row.low or (end not in shown and not is_past):
                raise Refusal(f"{dice.text} cannot show all of {quoted(row.key)}.")
        if row.low < due:
            raise Refusal(f"{max(row.low, totals[0])} has two entries. Keep one.")
        if row.low > due:
            raise Refusal(f"{dice.text} can show {due}, which has no entry.")
        due = row.high + 1
        while totals[0] < due < totals[-1] and due not in shown:  # After 16 on d66 comes 21.
            due += 1
    if due <= totals[-1]:
        raise Refusal(f"{dice.text} can show {due}, which has no entry.")
    texts, tops = tuple(row.text for row in rows), [row.high for row in rows]
    return DrawTable(texts, tops, dice, open_below=open_below)


def _plain_dice(rows: Sequence[Ranged]) -> str:
    """The dice that a table's two ends call for, whatever lies between them."""
    low = min(row.low for row in rows)
    high = max(max(row.low, row.high) for row in rows)
    if any(0 in (row.low, row.high) for row in rows) and 0 <= low < high < 1000:
        return f"d{10 ** len(str(high))}"
    if low == 1 and 1 < high < ENDLESS and high not in PLACES:
        return f"d{high}"
    return {(2, 12): "2d6", (3, 18): "3d6", (11, 66): "d66", (111, 666): "d666"}.get(
        (low, high), ""
    )


def _dice_that_fit(rows: Sequence[Ranged]) -> Iterator[str]:
    """The usual dice that can reach every entry, and nothing else."""
    for text in USUAL_DICE:
        dice = notation.read(text)
        totals = totals_of(dice)
        with suppress(Refusal):
            _fitted(dice, rows)
            if all(row.high >= totals[0] and row.low <= totals[-1] for row in rows):
                yield text


def ranged_table(entries: Sequence[tuple[str, str]], dice: str, example: str) -> DrawTable:
    """A table from its keys and entries. `example` shows how its file names {} dice."""
    rows = list(_rows(entries))
    if not (dice := dice or _plain_dice(rows)):
        fitting = list(_dice_that_fit(rows))
        if len(fitting) != 1:
            could = f" It fits {listing(fitting, most=4)}." if fitting else ""
            like = example.format(fitting[0] if fitting else "2d8")
            raise Refusal(f"say which dice it takes, such as {like}.{could}")
        dice = fitting[0]
    return _fitted(notation.read(dice), rows)
