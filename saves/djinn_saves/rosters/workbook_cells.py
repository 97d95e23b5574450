"""A workbook's cells as text, through python-calamine."""

import io
from collections.abc import Callable, Iterator

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from djinn_saves.rosters.spreadsheet import Sheet, sheet_of


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _sheets(raw: bytes, check_span: Callable[[int], None]) -> Iterator[Sheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    span = 0
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if end := sheet.end:  # An .xls has no parts that could have been measured unread.
            span += (end[0] + 1) * (end[1] + 1)
            check_span(span)
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        yield sheet_of((list(map(_text, row)) for row in rows), name)


def visible_sheets(raw: bytes, check_span: Callable[[int], None]) -> list[Sheet]:
    """Raises a ValueError if the library cannot read it."""
    try:
        return list(_sheets(raw, check_span))
    except CalamineError as error:
        raise ValueError(error) from error
