"""The characters in some sheets, told by their shape from labels and totals."""

import re
from collections.abc import Iterator, Sequence

from djinn_rules.core.refusal import Refusal, listing, quoted, way_out
from djinn_rules.core.values import MOST_CHARACTERS, YES, fold
from djinn_saves.rosters import columns, headings, layout, summaries
from djinn_saves.rosters.headings import Headings
from djinn_saves.rosters.layout import Block
from djinn_saves.rosters.rows import KINDS, STATS, TOO_MANY, RosterRow, other_side, plain, side_in
from djinn_saves.rosters.spreadsheet import Sheet
from djinn_saves.rosters.survey import ImportRequest, Survey

RULE = re.compile(r"[-–—=_:]*|\(?\d ?[-–] ?\d\)?")  # In a row of dashes or ranges under a header.
COUNTED = re.compile(r"(?P<name>.+?) \(?[x×] ?(?P<after>\d+)\)?|(?P<before>\d+) ?[x×] (?P<last>.+)")
MOST_LISTED = 2 * MOST_CHARACTERS  # With the labels and totals.


def _lone_cell(row: RosterRow) -> str:
    return row.title if len(row.filled) == 1 else ""


def _rows(block: Block, header: Headings, table: int) -> Iterator[RosterRow]:
    """The lines that have a name, a stat, a kind from the bestiary, or a lone label."""
    places, sheet = header.places, block.sheet
    pointers = {key: f"{sheet.cell(at)} ({key})" for key, at in places.items()}
    has_unknown = any(block.titles[at] for at in header.spare)
    numbers = {block.number, *(number for number, _ in block.lines)}
    for number, line in block.lines:
        cells = {key: plain(line[at], key) if at < len(line) else "" for key, at in places.items()}
        row = RosterRow(sheet.line(number), cells, pointers, header.doubtful, has_unknown, table)
        row.is_apart = number - 1 not in numbers
        if all(map(RULE.fullmatch, row.filled.values())):
            continue
        if any(line[len(block.titles) :]):
            row.fault = f"{row.place} has more cells than the header. Quote any with a comma."
        if header.ticked_side:
            is_ticked = fold(plain(cells.pop("side"), "")) in YES
            if not _lone_cell(row) and row.filled:
                cells["side"] = header.ticked_side if is_ticked else other_side(header.ticked_side)
        if (counted := COUNTED.fullmatch(row.given("name"))) and not row.given("count"):
            cells["name"] = counted["name"] or counted["last"]
            cells["count"] = counted["before"] or counted["after"]
            row.columns = pointers | {"count": pointers["name"]}
        is_beast = fold(row.given("kind")) not in ("", *KINDS)
        if row.filled.keys() & {"name", *STATS} or is_beast or _lone_cell(row):
            yield row


def _ends_a_group(row: RosterRow, group: Sequence[RosterRow]) -> bool:
    is_total = summaries.is_called_a_total(row) or summaries.formulas_of(row, group)
    return bool(_lone_cell(row) or is_total)


def _sorted_out(rows: Sequence[RosterRow], label: str, is_labelled: bool) -> Iterator[RosterRow]:
    """Give each row the label that heads it, and mark those that seem to be no character."""
    is_labelled = is_labelled or bool(rows and _lone_cell(rows[0]))
    is_labelled = is_labelled or any(side_in(_lone_cell(row)) for row in rows[:-1])
    everyone: list[RosterRow] = []
    group: list[RosterRow] = []  # Since the last label, or the last character after a total.
    is_closed = False
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        row.label = label
        if lone := _lone_cell(row):
            # It may also be a remark, or a name with no stats.
            if following and (is_labelled or side_in(lone) or lone.isupper() or lone[-1] == ":"):
                label, group, is_closed = lone, [], False
                row.is_label = True
            row.seems = "a lone label"
        else:
            is_last = not following or _ends_a_group(following, group)
            summaries.judge(row, (group, everyone), is_last, follows_one=is_closed)
            if not row.seems:
                group = [row] if is_closed else [*group, row]
                everyone.append(row)
            is_closed = bool(row.seems and summaries.formulas_of(row, group))
        yield row


def _chosen(sheets: Sequence[Sheet], named: Sequence[str], survey: Survey) -> list[Sheet]:
    """The sheets that were asked for, or else those that look most like rosters."""

    def likeness(sheet: Sheet) -> int:
        keys = set(map(headings.loose_key, titles := layout.titles_of(sheet)))
        if keys & STATS or (side_in(sheet.name) and "kind" in keys):
            return 3
        return min(headings.score(titles), 2)  # A list of loot has names and kinds too.

    names = [sheet.name for sheet in sheets]
    for name in named:
        if fold(name) not in map(fold, names) and name not in map(str, range(1, len(names) + 1)):
            raise Refusal(f"it has no sheet {quoted(name)}. {way_out(name, filter(None, names))}")
    wanted = {
        fold(name if fold(name) in map(fold, names) else names[int(name) - 1]) for name in named
    }
    best = max(map(likeness, sheets))
    taken = [s for s in sheets if (fold(s.name) in wanted if named else likeness(s) == best)]
    survey.sheets = {sheet.name: sheet in taken for sheet in sheets}
    if not named and (rest := [quoted(sheet.name) for sheet in sheets if sheet not in taken]):
        survey.left_out.append(f"Sheets left out: {listing(rest)}. To choose, add sheets=NAME.")
    return taken


def sheet_rows(sheets: Sequence[Sheet], request: ImportRequest, survey: Survey) -> list[RosterRow]:
    """There are no rows while any column is in doubt."""
    if not any(sheet.lines for sheet in sheets):
        raise Refusal("the file is empty.")
    blocks = [b for s in _chosen(sheets, request.sheets, survey) for b in layout.blocks_in(s)]
    if not blocks:
        raise Refusal(headings.NO_HEADER)
    if any(block.sheet.turned for block in blocks):
        survey.warnings.append("The sheet is read with one character to a column.")
    blocks = [block for block in blocks if block.lines]
    said, found = columns.read_said(request.columns), list[RosterRow]()
    for table, block in enumerate(blocks, 1):
        is_labelled = block.label != block.sheet.name
        prefix = f"{table}." if len(blocks) > 1 else ""
        header, own = columns.settle(block, prefix, said, survey.warnings)
        survey.columns += own
        if not survey.is_in_doubt:
            rows = list(_rows(block, header, table))
            if len(found) + len(rows) > MOST_LISTED:
                raise Refusal(TOO_MANY)
            found += _sorted_out(rows, block.label, is_labelled)
    known = {fold(n) for c in survey.columns for n in (c.title, c.mark, c.mark.rpartition(".")[2])}
    if unknown := said.keys() - known:
        raise Refusal(f"it has no column {quoted(min(unknown))}. Give a column's letter or title.")
    return [] if survey.is_in_doubt else found
