"""The sheets of an Excel or OpenDocument workbook."""

import io
import re
import zlib
from zipfile import BadZipFile, ZipFile

from djinn_rules.core.refusal import Refusal
from djinn_saves.rosters.spreadsheet import Sheet
from djinn_saves.storage.disk import MB

ZIPPED, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # How a workbook begins.
MOST_UNPACKED = 20 * MB
MOST_CELLS = 1_000_000  # From each sheet's first cell to its furthest, in all the sheets together.
UNREADABLE = (
    "it is damaged, has a password, or is no workbook that Djinn reads. "
    "Save it as .xlsx, .ods or CSV."
)
CURE = "Copy the roster into a new workbook."
EXCEL_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
OPEN_TAG = re.compile(rb"<table:(?:covered-)?(table|table-row|table-cell)(\s[^<>]*)?>")
REPEATS = re.compile(rb"""-repeated=["'](\d{1,18})""")


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((ZIPPED, OLD_EXCEL))


def _excel_span(sheet: bytes) -> int:
    cells = EXCEL_CELL.findall(sheet)
    rows = max((int(row) for _, row in cells), default=0)
    columns = 0
    for letter in max({letters for letters, _ in cells}, key=lambda x: (len(x), x), default=b""):
        columns = 26 * columns + letter - ord("A") + 1
    return rows * columns


def _open_span(content: bytes) -> int:
    """OpenDocument writes like cells once, with the number of times that they are repeated."""
    earlier = row = column = rows = columns = 0
    for tag in OPEN_TAG.finditer(content):
        details = tag[2] or b""
        times = int(repeats[1]) if (repeats := REPEATS.search(details)) else 1
        if tag[1] == b"table":
            earlier += rows * columns
            row = rows = columns = 0
        elif tag[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in details or b"formula" in details:
                rows, columns = row, max(columns, column)
    return earlier + rows * columns


def _check_size(raw: bytes) -> None:
    """The library fills in every cell up to the furthest, which can take all the memory."""
    with ZipFile(io.BytesIO(raw)) as package:
        if sum(part.file_size for part in package.infolist()) > MOST_UNPACKED:
            raise Refusal(f"it unpacks to more than the limit of {MOST_UNPACKED // MB} MB. {CURE}")
        # Reading each part also shows whether it is of the size that it claims.
        parts = {part.filename: package.read(part) for part in package.infolist()}
    if "content.xml" in parts:
        span = _open_span(parts["content.xml"])
    elif "xl/workbook.xml" in parts:
        span = sum(map(_excel_span, parts.values()))
    else:
        raise Refusal(UNREADABLE)
    _check_span(span)


def _check_span(span: int) -> None:
    if span > MOST_CELLS:
        raise Refusal(f"its sheets span {span:,} cells, and {MOST_CELLS:,} is the most. {CURE}")


def read_workbook(raw: bytes) -> list[Sheet]:
    """The sheets that are neither hidden nor empty. A formula gives the value that was saved."""
    try:
        if raw.startswith(ZIPPED):
            _check_size(raw)
        # The library is written in Rust, which Wine 8 cannot load, and most games never need it.
        from djinn_saves.rosters.workbook_cells import visible_sheets

        sheets = [sheet for sheet in visible_sheets(raw, _check_span) if sheet.lines]
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Refusal(UNREADABLE) from None
    return sheets if len(sheets) > 1 else [sheet._replace(name="") for sheet in sheets]
