"""A workbook's cells as text, through python-calamine."""

import io
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from djinn_saves.rosters.spreadsheet import Sheet, sheet_of


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _sheets(raw: bytes) -> Iterator[Sheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        yield sheet_of((list(map(_text, row)) for row in rows), name)


def visible_sheets(raw: bytes) -> list[Sheet]:
    """Raises a ValueError if the library cannot read it."""
    try:
        return list(_sheets(raw))
    except CalamineError as error:
        raise ValueError(error) from error
