"""What each column of a table holds: by the Sultan's word, by its title, or by its cells."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from djinn_rules.core.refusal import Refusal, listing, quoted
from djinn_rules.core.values import NO, YES, fold, read_word
from djinn_saves.rosters import headings
from djinn_saves.rosters.headings import NOTHING, Headings
from djinn_saves.rosters.layout import NUMBER, Block
from djinn_saves.rosters.rows import STATS, plain, side_in, side_of


class Column(NamedTuple):
    """A column that the Sultan can be asked about."""

    mark: str  # What `columns=` calls it: B, or 2.B in the second of several tables.
    title: str
    examples: Sequence[str]
    key: str  # What it is taken for.
    doubt: str = ""  # Why that is only a guess, which the Sultan must settle.

    @property
    def table(self) -> str:
        return self.mark.rpartition(".")[0]


def read_said(said: Sequence[str]) -> dict[str, str]:
    """Words such as B:name, as keys by column."""
    found = {}
    for each in said:
        column, _, key = each.rpartition(":")
        if not column.strip():
            raise Refusal(f"columns= takes pairs such as B:name,C:none, not {quoted(each)}.")
        keys = (NOTHING, *sorted(headings.KNOWN))
        found[fold(column)] = read_word(headings.loose_key(key), keys, "sort of column")
    return found


def _name_columns(block: Block, header: Headings) -> list[int]:
    """Those that may hold the names, in a table where no title says so."""
    spare = [at for at in header.spare if not all(map(NUMBER.fullmatch, block.column(at)))]
    stats = [at for key, at in header.places.items() if key in STATS]
    spare = [at for at in spare if at < min(stats, default=0)] or spare
    # So that the first, which is only offered as a guess, is the likeliest.
    spare.sort(key=lambda at: not re.search("hero|character", fold(block.titles[at])))
    return [at for at in spare if headings.heads_characters(block.titles[at])] or spare


def _by_cells(block: Block, header: Headings, warnings: list[str]) -> None:
    """Find the sides and the names in columns whose titles do not say so."""
    places, sheet = header.places, block.sheet
    for at in header.spare if "side" not in places else ():
        cells = block.column(at)
        ticks = all(fold(plain(cell, "")) in (*YES, *NO) for cell in cells)
        ticked_side = side_in(block.titles[at]) if ticks else ""
        if cells and (ticked_side or all(map(side_of, cells))):
            header.take("side", at)
            header.ticked_side = ticked_side
            warnings.append(f"The sides are taken from {sheet.cell(at)}.")
            break
    if "name" in places:
        return
    if not (found := _name_columns(block, header)):
        if not header.doubts:
            raise Refusal(f"{sheet.line(block.number)} is a header, and has no column for names.")
        return
    header.take("name", found[0])
    if len(found) > 1:
        either = listing(
            (f"{sheet.cell(at)} ({quoted(block.titles[at])})" for at in found), "or", 4
        )
        header.doubts[found[0]] = "name", f"the names could be in {either}."
    warnings.append(f"The names are taken from {sheet.cell(found[0])}.")


def _doubt_real_names(block: Block, header: Headings) -> None:
    """Beside a column of heroes, the one headed Name may have the players."""
    for at in header.spare:
        names = set(map(fold, block.column(at))) - {*YES, *NO}
        if (
            headings.loose_key(block.titles[at]) == "hero"
            and len(names) == len(block.column(at)) > 0
        ):
            either = listing(map(block.sheet.cell, (at, header.places["name"])), "or")
            header.doubts[at] = "name", f"the heroes' names could be in {either}."


def settle(
    block: Block, table: str, said: Mapping[str, str], warnings: list[str]
) -> tuple[Headings, list[Column]]:
    """Each key's column, and each column's key. `table` goes before a column's letter."""
    sheet, titles = block.sheet, block.titles
    own = {
        at: said[name]
        for at, title in enumerate(titles)
        for name in (fold(sheet.mark(at)), fold(title), fold(table + sheet.mark(at)))
        if name in said
    }
    header = headings.read_header(titles, own, sheet.cell)
    if "name" in header.places and "name" not in own.values():
        _doubt_real_names(block, header)
    _by_cells(block, header, warnings)
    if not header.places.keys() & {*STATS, "kind"} and not header.doubts.keys() & header.spare:
        numbers = (at for at in header.spare if any(map(NUMBER.fullmatch, block.column(at))))
        if (first := next(numbers, None)) is None:
            raise Refusal(headings.NO_HEADER)
        header.doubts[first] = (
            NOTHING,
            f"no heading is a stat that Djinn knows. Is {sheet.cell(first)} one?",
        )
    if "name" in header.places and side_in(title := titles[header.places["name"]]):
        block.label = title
    spare = [at for at in header.spare if titles[at] or block.column(at)]
    if extra := [quoted(titles[at]) if titles[at] else sheet.mark(at) for at in spare]:
        warnings.append(f"Columns left out: {listing(extra)}.")
    keys = {at: key for key, at in header.places.items()}
    columns = []
    for at, title in enumerate(titles):
        key, doubt = header.doubts.get(at, (keys.get(at, NOTHING), ""))
        if (examples := block.column(at)[:4]) or title:
            doubt = doubt and f"in {sheet.line(block.number)}, {doubt}"
            columns.append(Column(table + sheet.mark(at), title, examples, key, doubt))
    return header, columns
