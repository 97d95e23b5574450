"""CSV as spreadsheets really save it, and CSV that a spreadsheet will not run."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence

from djinn_rules.core.refusal import Refusal, quoted

# What a spreadsheet would take for a formula, behind any apostrophes that already guard it.
FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


def decode(raw: bytes, encoding: str | None = None) -> str:
    try:
        return raw.decode(encoding or _guess_encoding(raw)).lstrip("\ufeff")
    except LookupError:
        raise Refusal(f"there is no encoding called {quoted(encoding or '')}.") from None
    except ValueError:
        raise Refusal(
            "its text cannot be decoded. Save it as CSV UTF-8, or name its encoding."
        ) from None


def _guess_encoding(raw: bytes) -> str:
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal("it is a spreadsheet's own file. Save it as CSV first.")
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if raw.count(0) > len(raw) // 4:
        return "utf-16-le" if raw[1::2].count(0) > raw[::2].count(0) else "utf-16-be"
    try:
        raw.decode()
    except UnicodeDecodeError:
        # Western text has the odd accent. Whole words of high bytes are some other script.
        if re.search(rb"[\xa1-\xff]{3}", raw):
            raise Refusal(
                "its encoding is unclear. Save it as CSV UTF-8, or name the encoding, "
                "such as cp1256 for Arabic Windows."
            ) from None
        return "cp1252"
    return "utf-8"


def read_rows(text: str, score: Callable[[Sequence[str]], int]) -> tuple[int, list[list[str]]]:
    """All rows and the header's index, by the separator under which a row scores best."""
    best: tuple[int, int, str] = (0, 0, ",")
    for separator in ",;\t|":
        for index, row in enumerate(_split(text[:100_000], separator, strict=False)[:100]):
            best = max(best, (score(row), -index, separator), key=lambda found: found[:2])
    if not best[0]:
        raise Refusal("no row is a header. One must name the columns: name, and the stats.")
    return -best[1], _split(text, best[2], strict=True)


def _split(text: str, separator: str, strict: bool) -> list[list[str]]:
    # A space after a closing quote is harmless, though a strict reader would stop at it.
    text = re.sub(rf'" +(?={re.escape(separator)}|\r|\n|$)', '"', text) if strict else text
    lines = io.StringIO(text, newline="")
    rows: list[list[str]] = []
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            rows.append([_unguarded(re.sub(r"\s*[\t\r\n]\s*", " ", cell.strip())) for cell in row])
    except csv.Error:
        if strict:
            raise Refusal(
                f"row {len(rows) + 1} has a quote out of place, or is too long."
            ) from None
    return rows


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def write_rows(rows: Iterable[Sequence[str]]) -> str:
    """A cell that holds another separator is quoted too, lest it be split into a formula."""
    lines = []
    for row in rows:
        cells = (f"'{cell}" if FORMULA.match(cell) else cell for cell in row)
        quote = (('"' + c.replace('"', '""') + '"') if re.search('[,;"|]', c) else c for c in cells)
        lines.append(",".join(quote) + "\n")
    return "".join(lines)


def column_letter(index: int) -> str:
    rest, last = divmod(index, 26)
    return (column_letter(rest - 1) if rest else "") + chr(ord("A") + last)
