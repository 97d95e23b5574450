"""CSV as spreadsheets really save it, and CSV that a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from djinn_rules.core.refusal import Refusal

# What a spreadsheet would take for a formula, behind any apostrophes that already guard it.
FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How a spreadsheet's own files begin.
MOST_COLUMNS = 1000

Numbered = tuple[int, list[str]]


class _Header(NamedTuple):
    points: int
    number: int
    separator: str


def _best_header(text: str, score: Callable[[Sequence[str]], int]) -> _Header:
    """The early row, under any separator, that scores best. Of equals, the highest up."""
    found = [_Header(0, 0, ",")]
    for separator in ",;\t|":
        with suppress(Refusal):
            for number, row in islice(_split(text[:100_000], separator, strict=False), 100):
                titles = [clean(cell) for cell in row[:MOST_COLUMNS] if cell]
                found.append(_Header(score(titles), number, separator))
    return max(found, key=lambda header: (header.points, -header.number))


def read_rows(text: str, score: Callable[[Sequence[str]], int]) -> Iterator[Numbered]:
    """The header and the rows below it, by the separator under which a row scores best.

    They are read only as they are asked for, so that a refusal need not wait for the rest.
    """
    if not text.strip():
        raise Refusal("the file is empty.")
    points, top, separator = _best_header(text, score)
    if not points:
        raise Refusal("no row is a header. One must name the columns: name, and the stats.")
    # A space after a closing quote is harmless, though a strict reader would stop at it.
    text = re.sub(rf'" +(?={re.escape(separator)}|\r|\n|$)', '"', text)
    return ((number, row) for number, row in _split(text, separator, strict=True) if number >= top)


def _split(text: str, separator: str, strict: bool) -> Iterator[Numbered]:
    lines, number = io.StringIO(text, newline=""), 0
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for number, row in enumerate(rows, 1):
            if any(row):
                yield number, row
    except csv.Error:
        raise Refusal(f"row {number + 1} has a quote out of place, or is too long.") from None


def clean(cell: str) -> str:
    """A cell on one line, and without the apostrophe that guards a formula."""
    cell = " ".join(filter(None, map(str.strip, re.split(r"[\t\r\n]", cell))))
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def write_rows(rows: Iterable[Sequence[str]]) -> str:
    """Rows as CSV. A cell with any separator is quoted, lest it be split into a formula."""
    lines = ["\ufeff"]  # Excel reads a CSV as UTF-8 only if it has a byte-order mark.
    for row in rows:
        cells = (f"'{cell}" if FORMULA.match(cell) else cell for cell in row)
        lines.append(",".join(enquote(c) if re.search('[,;"|]', c) else c for c in cells) + "\n")
    return "".join(lines)


def enquote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def column_letter(index: int) -> str:
    rest, last = divmod(index, 26)
    return (column_letter(rest - 1) if rest else "") + chr(ord("A") + last)
