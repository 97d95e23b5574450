"""Rosters in Excel's and OpenDocument's own files."""

import io
from contextlib import suppress
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from djinn_rules.core.refusal import Refusal
from tests.keyboard import player, playing
from tests.kit import FIXTURES, Sultan, needs_rust
from tests.saves.test_typed_rosters import cast, imported

pytestmark = needs_rust

# LibreOffice saved both. Their sheets are Heroes, Foes, Loot, and a hidden one of old heroes.
BOOKS = {end: FIXTURES / "rosters" / f"campaign.{end}" for end in ("xlsx", "ods")}
EVERYONE = [
    ("Zoë", "hero", "heroes", 4, 5, 3),
    ("شهرزاد", "hero", "heroes", 2, 3, 5),
    ("Ghul", "foe", "foes", 3, 4, 1),
]


def edited(end, part, old, new):
    packed = io.BytesIO()
    with ZipFile(BOOKS[end]) as source, ZipFile(packed, "w", ZIP_DEFLATED) as copy:
        assert old in source.read(part)
        for name in source.namelist():
            text = source.read(name)
            copy.writestr(name, text.replace(old, new, 1) if name == part else text)
    return packed.getvalue()


@pytest.mark.parametrize("end", BOOKS)
def test_the_sheets_that_are_rosters_are_taken(end):
    sultan = imported(BOOKS[end].read_bytes(), name=f"in.{end}")
    assert cast(sultan) == EVERYONE and sultan["Zoë"].mounted
    assert 'Sheets left out: "Loot"' in sultan.said and 'row 6 of "Heroes" ("Best")' in sultan.said


@pytest.mark.parametrize("sheets", ["foes", "2"])
def test_a_sheet_can_be_chosen(sheets):
    raw = BOOKS["xlsx"].read_bytes()
    assert cast(imported(raw, name="in.xlsx", option=f"sheets={sheets}")) == EVERYONE[2:]


FAR = b'<row r="900000"><c r="Z900000"><v>1</v></c></row></sheetData>'
REPEATED = (
    b'<table:table-row table:number-rows-repeated="900000"><table:table-cell '
    b'table:number-columns-repeated="90" office:value-type="float" office:value="1"/>'
    b"</table:table-row></table:table>"
)


@pytest.mark.parametrize(
    ("end", "part", "old", "new", "cause"),
    [
        ("xlsx", "xl/worksheets/sheet1.xml", b"</sheetData>", FAR, "span 23,4"),
        ("ods", "content.xml", b"</table:table>", REPEATED, "sheets span"),
        ("ods", "content.xml", b"<office:body>", b" " * 21_000_000, "limit of 20 MB"),
    ],
    ids=("a far cell", "repeated cells", "too much to unpack"),
)
def test_a_vast_workbook_is_refused_unread(monkeypatch, end, part, old, new, cause):
    monkeypatch.delattr("djinn_saves.rosters.workbook_cells.CalamineWorkbook")
    with pytest.raises(Refusal, match=cause):
        imported(edited(end, part, old, new), name=f"in.{end}")


def test_an_old_excel_file_is_read_unless_a_stray_cell_makes_it_vast():
    party, stray = (FIXTURES / "rosters" / f"{name}.xls" for name in ("party", "stray-cell"))
    assert cast(imported(party.read_bytes(), name="in.xls")) == EVERYONE[:1]
    with pytest.raises(Refusal, match=f"span {65_536 * 256:,} cells"):
        imported(stray.read_bytes(), name="in.xls")


@pytest.mark.parametrize("end", BOOKS)
def test_a_damaged_workbook_gives_characters_or_a_refusal(end):
    rng, raw = Random(1), BOOKS[end].read_bytes()
    part = "content.xml" if end == "ods" else "xl/worksheets/sheet1.xml"
    with ZipFile(BOOKS[end]) as book:
        xml = book.read(part)
    for _ in range(15):
        at, within = rng.randrange(len(raw)), rng.randrange(len(xml) - 20)
        for damaged in (raw[:at] + b"?" + raw[at + 1 :], edited(end, part, xml[within:][:9], b"")):
            with suppress(Refusal):
                assert imported(damaged, name=f"in.{end}").table.characters


@pytest.mark.slow
@playing
async def test_the_app_asks_which_sheets(home):
    Path("in.ods").write_bytes(BOOKS["ods"].read_bytes())
    async with player(Sultan("swordplay").on_disk(home / "t.json")) as sultan:
        await sultan.press("I", "in.ods", "<enter>")
        assert "[ ] Loot" in await sultan.sees()
        await sultan.press("<space>", "<enter>", "<enter>")
        assert [(who.name, who.side) for who in sultan.table.characters] == [("Ghul", "foes")]
