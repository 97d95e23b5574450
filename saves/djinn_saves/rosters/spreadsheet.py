"""CSV as spreadsheets really save it, and CSV that a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, islice, zip_longest
from typing import NamedTuple

from djinn_rules.core.refusal import Refusal

# What a spreadsheet would take for a formula, behind any apostrophes that already guard it.
FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How a spreadsheet's own files begin.
MOST_COLUMNS = 1000
EARLY = 100  # The rows in which a header is looked for.

Numbered = tuple[int, list[str]]


HeaderScore = Callable[[Sequence[str]], int]  # How much some cells look like a header.


class Sheet(NamedTuple):
    """A sheet's lines, which are read only as they are asked for, so that a refusal is quick."""

    lines: Iterator[Numbered]
    top: int  # The number of the line that is the first header.
    turned: Sequence[int] = ()  # If its lines are the file's columns, the row of each cell.

    def line(self, number: int) -> str:
        return f"column {column_letter(number - 1)}" if self.turned else f"row {number}"

    def cell(self, index: int) -> str:
        return f"row {self.turned[index]}" if self.turned else f"column {column_letter(index)}"


class _Header(NamedTuple):
    points: int
    number: int
    separator: str
    turned: bool = False


def _turned(rows: Sequence[Numbered]) -> tuple[list[Numbered], list[int]]:
    """The columns as lines, without any title above them, and the numbers of the rows."""
    rows = list(dropwhile(lambda row: sum(map(bool, row[1])) < 2, rows))
    columns = zip_longest(*(cells[:MOST_COLUMNS] for _, cells in rows), fillvalue="")
    lines = [(number, list(cells)) for number, cells in enumerate(columns, 1) if any(cells)]
    return lines, [number for number, _ in rows]


def _headers(text: str, separator: str, score: HeaderScore) -> Iterator[_Header]:
    """The first row that names two columns, or else one, and the first column if that is all."""

    def points(cells: Sequence[str]) -> int:
        return score([clean(cell) for cell in cells[:MOST_COLUMNS] if cell])

    rows: list[Numbered] = []
    with suppress(Refusal):
        rows.extend(islice(_split(text[:100_000], separator, strict=False), EARLY))
    scored = [_Header(points(cells), number, separator) for number, cells in rows]
    yield from sorted(scored, key=lambda header: -min(header.points, 2))[:1]
    if len(rows) < EARLY and len(text) <= 100_000:
        for number, cells in _turned(rows)[0][:1]:
            yield _Header(points(cells), number, separator, turned=True)


def read_sheet(text: str, score: HeaderScore) -> Sheet:
    """Split a text by the separator under which a row, or the first column, scores best."""
    if not text.strip():
        raise Refusal("the file is empty.")
    found = (header for separator in ",;\t|" for header in _headers(text, separator, score))
    best = max(found, key=lambda each: (each.points, not each.turned, -each.number), default=None)
    if not best or not best.points:
        raise Refusal("no row is a header. One must name the columns: name, and the stats.")
    # A space after a closing quote is harmless, though a strict reader would stop at it.
    text = re.sub(rf'" +(?={re.escape(best.separator)}|\r|\n|$)', '"', text)
    rows = _split(text, best.separator, strict=True)
    if best.turned:
        lines, numbers = _turned(list(rows))
        return Sheet(iter(lines), best.number, numbers)
    return Sheet(rows, best.number)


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
