"""A sheet of cells, CSV as spreadsheets really save it, and CSV that a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.values import MOST_CHARACTERS

# What a spreadsheet would take for a formula, behind any apostrophes that already guard it.
FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
MOST_COLUMNS = 1000
MOST_ROWS = 5000  # That have anything in them. A column of tick boxes may run a long way.
EARLY = 100  # The rows in which a header is looked for.

Numbered = tuple[int, list[str]]


class Sheet(NamedTuple):
    """The rows that have anything in them, with what is needed to point at a cell."""

    lines: list[Numbered]
    name: str = ""  # Only in a workbook that has several.
    left: int = 0  # The file's column at which it begins.
    turned: Sequence[int] = ()  # If its lines are the file's columns, the row of each cell.

    def line(self, number: int) -> str:
        place = f"column {column_letter(number - 1)}" if self.turned else f"row {number}"
        return f"{place} of {quoted(self.name)}" if self.name else place

    def mark(self, index: int) -> str:
        """The letter of a line's cell, or in a turned sheet its row."""
        at = self.left + index
        return str(self.turned[at]) if self.turned else column_letter(at)

    def cell(self, index: int) -> str:
        return f"{'row' if self.turned else 'column'} {self.mark(index)}"


def sheet_of(rows: Iterable[Sequence[str]], name: str = "") -> Sheet:
    """Rows are read only up to the limit, so that a refusal is quick."""
    filled = ((number, row) for number, row in enumerate(rows, 1) if any(row))
    lines = list(islice(filled, MOST_ROWS + 1))
    if len(lines) > MOST_ROWS:
        it = f"the sheet {quoted(name)}" if name else "it"
        raise Refusal(f"{it} has over {MOST_ROWS:,} rows. A table holds {MOST_CHARACTERS}.")
    for number, row in lines:
        if any(row[MOST_COLUMNS:]):
            raise Refusal(f"row {number} has more than {MOST_COLUMNS:,} columns.")
    cleaned = ((n, [cell and clean(cell) for cell in row[:MOST_COLUMNS]]) for n, row in lines)
    return Sheet([line for line in cleaned if any(line[1])], name)


def read_csv(text: str, score: Callable[[Sheet], tuple[int, ...]]) -> Sheet:
    """Split a text by the separator under which its beginning scores best."""

    def beginning(separator: str) -> Sheet:
        rows: list[list[str]] = []
        with suppress(Refusal):
            split = _split(text[:100_000].lstrip(), separator, strict=False)
            rows.extend(row[:MOST_COLUMNS] for row in islice(filter(any, split), EARLY))
        return sheet_of(rows)

    separator = max(",;\t|؛", key=lambda each: score(beginning(each)))
    # A space after a closing quote is harmless, though a strict reader would stop at it.
    text = re.sub(rf'" +(?={re.escape(separator)}|\r|\n|$)', '"', text)
    return sheet_of(_split(text, separator, strict=True))


def _split(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    lines, number = io.StringIO(text, newline=""), 1
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            yield row
            number += 1
    except csv.Error:
        raise Refusal(f"row {number} has a quote out of place, or is too long.") from None


def one_line(text: str) -> str:
    """With plain spaces, such as anyone would type in a name."""
    return " ".join(filter(None, map(str.strip, re.split("[\t\r\n\xa0\u202f]", text))))


def clean(cell: str) -> str:
    """A cell on one line, and without the apostrophe that guards a formula."""
    cell = one_line(cell)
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
