"""Where a sheet's tables lie: under titles, one below another, side by side, or turned round."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, zip_longest

from attrs import define, field

from djinn_rules.core.values import fold
from djinn_saves.rosters import headings
from djinn_saves.rosters.rows import STATS, side_in
from djinn_saves.rosters.spreadsheet import EARLY, Numbered, Sheet

NUMBER = re.compile(r"\d{1,9}([.,٫]\d{0,20})?")
MOST_TRIED = 20  # Columns at which one table might end and another begin.


@define
class Block:
    """A header and the lines below it."""

    sheet: Sheet
    number: int
    titles: list[str]
    label: str  # A lone cell just above the header, or the sheet's name.
    lines: list[Numbered] = field(factory=list)

    def column(self, at: int) -> list[str]:
        """The filled cells of a column, less any that stand alone in their line."""
        whole = (line for _, line in self.lines if at < len(line) and line[at])
        return [line[at] for line in whole if any(line[:at]) or any(line[at + 1 :])]


def _filled(line: Sequence[str]) -> list[str]:
    return [cell for cell in line if cell]


def _header(sheet: Sheet) -> Numbered:
    """The first row that names two columns, or else one, or else any that could be a header."""

    def likeness(line: Numbered) -> tuple[int, bool]:
        cells = _filled(line[1])
        is_worded = len(cells) > 1 and not any(map(NUMBER.fullmatch, cells))
        return min(headings.score(cells), 2), is_worded

    best = max(sheet.lines[:EARLY], key=likeness, default=(0, []))
    return best if any(likeness(best)) else (0, [])


def _upright(sheet: Sheet) -> Sheet:
    """The sheet, turned if its first column is a better header than any row."""
    if len(sheet.lines) >= EARLY:
        return sheet
    rows = list(dropwhile(lambda row: len(_filled(row[1])) < 2, sheet.lines))
    columns = zip_longest(*(cells for _, cells in rows), fillvalue="")
    lines = [(number, list(cells)) for number, cells in enumerate(columns, 1) if any(cells)]
    if lines and headings.score(lines[0][1]) > headings.score(_header(sheet)[1]):
        return sheet._replace(lines=lines, turned=[number for number, _ in rows])
    return sheet


def titles_of(sheet: Sheet) -> list[str]:
    """Those of its first table."""
    return _header(_upright(sheet))[1]


def likeness(sheet: Sheet) -> tuple[int, int]:
    """How much a sheet looks like a roster."""
    titles = titles_of(sheet)
    return headings.score(titles), len(_filled(titles))


def _part(sheet: Sheet, start: int, stop: int | None) -> Sheet:
    lines = [(number, line[start:stop]) for number, line in sheet.lines if any(line[start:stop])]
    return sheet._replace(lines=lines, left=sheet.left + start)


def _whole_header(sheet: Sheet) -> set[str]:
    """The keys of its header, if that has stats or kinds, and room for names."""
    keys = list(map(headings.loose_key, _filled(_header(sheet)[1])))
    has_names = "name" in keys or not set(keys[:1]) & headings.KNOWN
    return set(keys) & headings.KNOWN if has_names and set(keys) & {*STATS, "kind"} else set()


def _side_by_side(sheet: Sheet) -> Iterator[Sheet]:
    """Part a sheet where a table begins again, with some of the same headings."""
    early = sheet._replace(lines=sheet.lines[:EARLY])
    titles = _header(early)[1]
    used = {at for _, line in early.lines for at, cell in enumerate(line) if cell}
    after_gaps = [at for at in sorted(used)[1:] if at - 1 not in used]
    keys = [headings.loose_key(title) for title in titles]
    again = [at for at, key in enumerate(keys) if key and key in keys[:at]][:1]
    # The names may have a title of their own, just before the first heading that comes again.
    for cut in [*after_gaps[:MOST_TRIED], *again, *(at - 1 for at in again)]:
        if _whole_header(_part(early, 0, cut)) & _whole_header(_part(early, cut, None)):
            yield from _side_by_side(_part(sheet, 0, cut))
            yield from _side_by_side(_part(sheet, cut, None))
            return
    yield sheet


def _is_another_header(line: Sequence[str], block: Block) -> bool:
    if any(map(NUMBER.fullmatch, line)):
        return False
    again = list(map(fold, _filled(line))) == list(map(fold, _filled(block.titles)))
    return again or headings.score(line) > 1


def _stacked(sheet: Sheet) -> list[Block]:
    blocks: list[Block] = []
    top, lone = _header(sheet)[0], ""
    for number, line in sheet.lines:
        if number == top or (blocks and _is_another_header(line, blocks[-1])):
            label = lone if side_in(lone) or not side_in(sheet.name) else ""
            if blocks and side_in(lone):
                del blocks[-1].lines[-1:]  # It heads this table, and is no part of the last.
            blocks.append(Block(sheet, number, line, label or sheet.name))
        elif blocks:
            blocks[-1].lines.append((number, line))
        lone = "".join(line) if len(_filled(line)) == 1 else ""
    return blocks


def blocks_in(sheet: Sheet) -> list[Block]:
    return [block for part in _side_by_side(_upright(sheet)) for block in _stacked(part)]
