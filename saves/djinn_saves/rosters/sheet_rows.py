"""The characters in a spreadsheet, told by their shape from its headers, labels and totals."""

import re
from collections.abc import Iterator, Sequence
from statistics import fmean

from attrs import define, field

from djinn_rules.core.refusal import Refusal, listing, quoted
from djinn_rules.core.values import MOST_CHARACTERS, fold
from djinn_rules.games import GAMES
from djinn_saves.rosters import headings, spreadsheet
from djinn_saves.rosters.headings import STATS, Headings
from djinn_saves.rosters.rows import KINDS, RosterRow, side_of
from djinn_saves.rosters.spreadsheet import MOST_COLUMNS, Numbered, Sheet

SUMMARY = re.compile(
    r"(?P<before>\w+ )?((sub-?)?totals?|sum|averages?|avg|mean)\b(?P<after> \w+)?[\W\d]*"
)
RULE = r"[-–—=_:]*|\(?\d ?[-–] ?\d\)?"  # In a row of dashes or ranges under the header.
MOST_LEFT_OUT = 2 * MOST_CHARACTERS
MOST_TOTALS = 50  # Which cannot be told from characters until they are all read.
HIGHEST_STAT = max(game.top for game in GAMES.values()) + 1
NUMBER = re.compile(r"\d{1,9}([.,]\d{1,20})?")


@define
class Block:
    """A header and the lines below it."""

    number: int
    titles: list[str]
    label: str  # A lone cell just above the header.
    lines: list[Numbered] = field(factory=list)


def _cell(line: Sequence[str], index: int) -> str:
    return spreadsheet.clean(line[index]) if index < len(line) else ""


def _filled(line: Sequence[str]) -> list[str]:
    return [cell for cell in line if cell.strip()]


def _is_header(line: Sequence[str], block: Block) -> bool:
    if any(NUMBER.fullmatch(cell) for cell in line):
        return False
    titles = [spreadsheet.clean(cell) for cell in _filled(line[:MOST_COLUMNS])]
    again = [fold(title) for title in titles] == [fold(title) for title in _filled(block.titles)]
    return again or headings.score(titles) > 1


def _blocks(sheet: Sheet) -> list[Block]:
    blocks: list[Block] = []
    lone = ""
    full = bare = 0
    for number, line in sheet.lines:
        filled = _filled(line)
        if number == sheet.top or (blocks and _is_header(line, blocks[-1])):
            titles = [*map(spreadsheet.clean, line[:MOST_COLUMNS]), *line[MOST_COLUMNS:]]
            blocks.append(Block(number, titles, lone))
            bare += 1
        elif blocks and filled:
            blocks[-1].lines.append((number, line))
            is_bare = len(filled) == 1 and len(_filled(blocks[-1].titles)) > 1
            full, bare = full + (not is_bare), bare + is_bare
        lone = spreadsheet.clean(filled[0]) if len(filled) == 1 else ""
        if full > MOST_CHARACTERS + MOST_TOTALS:
            raise Refusal(f"it lists too many characters. A table holds {MOST_CHARACTERS}.")
        if bare > MOST_LEFT_OUT:
            many = f"more than {MOST_LEFT_OUT:,} rows are no character"
            raise Refusal(f"by {sheet.line(number)}, {many}.")
    if not blocks:
        raise Refusal(f"{sheet.line(sheet.top)} looks like the header, but has a stray quote.")
    return blocks


def _headings(sheet: Sheet, block: Block, warnings: list[str]) -> Headings:
    """The names and the sides may be in columns whose titles do not say so."""
    places, doubtful, _ = headings.read_header(block.titles, sheet.line(block.number), sheet.cell)
    spare = [at for at in range(len(block.titles[:MOST_COLUMNS])) if at not in places.values()]
    whole = [line for _, line in block.lines if len(_filled(line)) > 1]

    def column(at: int) -> Iterator[str]:
        return filter(None, (_cell(line, at) for line in whole))

    if "side" not in places:
        for at in (at for at in spare if any(column(at)) and all(map(side_of, column(at)))):
            places["side"] = at
            warnings.append(f"The sides are taken from {sheet.cell(at)}.")
            break
    if "name" not in places:
        worded = (at for at in spare if any(not NUMBER.fullmatch(text) for text in column(at)))
        if (named := next((at for at in worded if at != places.get("side")), None)) is None:
            raise Refusal(f"{sheet.line(block.number)} is a header, and has no column for names.")
        places["name"] = named
        warnings.append(f"The names are taken from {sheet.cell(named)}.")
        if side_of(block.titles[named]):
            block.label = block.titles[named]
    extra = [block.titles[at] for at in spare if block.titles[at] and at not in places.values()]
    if extra:
        warnings.append(f"Columns left out: {listing(map(quoted, extra))}.")
    return Headings(places, doubtful, extra)


def _numbers(row: RosterRow) -> dict[str, float]:
    stats = ((key, text) for key, text in row.cells.items() if key in STATS)
    return {key: float(text.replace(",", ".")) for key, text in stats if NUMBER.fullmatch(text)}


def _is_called_a_total(row: RosterRow) -> bool:
    label = fold(row.cells["name"] or next(filter(None, row.cells.values())))
    if not (found := SUMMARY.fullmatch(label)):
        return False
    # "Mean Ali" is somebody, and so is "Total Jafar".
    words = {word.strip() for word in found.group("before", "after") if word}
    return all(side_of(w) or w in ("grand", "points", "team") for w in words)


def _adds_up(row: RosterRow, above: Sequence[RosterRow], is_last: bool) -> bool:
    """Whether it holds the sums or the averages of the rows above, and could be no accident."""
    own = _numbers(row)
    beyond = any(number > HIGHEST_STAT or number % 1 for number in own.values())
    if not above or not (beyond or (is_last and len(own) > 1 and len(above) > 1)):
        return False
    others = list(map(_numbers, above))
    columns = {key: [each.get(key, 0) for each in others] for key in own}
    # A column with a rank in words may have been summed with it or without.
    worded = {key for each in above for key in own if each.given(key) and key not in _numbers(each)}
    own = {key: number for key, number in own.items() if key not in worded} or own
    if all(sum(columns[key]) == number for key, number in own.items()):
        return True
    return beyond and all(abs(fmean(columns[key]) - number) < 0.06 for key, number in own.items())


@define
class Sorter:
    """Sorts one block's lines into characters and the rest."""

    sheet: Sheet
    block: Block
    header: Headings
    table: int
    left_out: list[str]

    def _row(self, number: int, line: Sequence[str]) -> RosterRow:
        places, doubtful, extra = self.header
        cells = {key: _cell(line, at) for key, at in places.items()}
        columns = {key: f"{self.sheet.cell(at)} ({key})" for key, at in places.items()}
        return RosterRow(self.sheet.line(number), cells, columns, doubtful, bool(extra), self.table)

    def _rows(self) -> Iterator[RosterRow]:
        for number, line in self.block.lines:
            row = self._row(number, line)
            if all(re.fullmatch(RULE, text) for text in row.cells.values()):
                continue
            if "".join(line[len(self.block.titles) :]).strip():
                raise Refusal(
                    f"{row.place} has more cells than the header. Quote any with a comma."
                )
            yield row

    def _lone_cell(self, row: RosterRow) -> str:
        filled = list(filter(None, row.cells.values()))
        return filled[0] if len(filled) == 1 and len(row.cells) > 1 else ""

    def characters(self) -> list[RosterRow]:
        rows, label = list(self._rows()), self.block.label
        # A lone cell may also be a name with no stats, or a remark.
        labelled = bool(label or (rows and self._lone_cell(rows[0])))
        kept: list[RosterRow] = []
        group: list[RosterRow] = []  # Since the last label or total.
        for row, following in zip(rows, [*rows[1:], None], strict=False):
            is_last = not following or bool(self._lone_cell(following))
            is_someone = fold(row.given("kind")) in KINDS or side_of(row.given("side"))
            if lone := self._lone_cell(row):
                heads = labelled or side_of(lone) or lone.isupper() or lone.endswith(":")
                label, group = (lone, []) if heads else (label, group)
            elif not is_someone and (
                _is_called_a_total(row) or any(_adds_up(row, x, is_last) for x in (group, kept))
            ):
                group = [] if _adds_up(row, group, True) else group
            else:
                row.label = label
                kept.append(row)
                group.append(row)
                continue
            text = row.cells["name"] or next(filter(None, row.cells.values()))
            self.left_out.append(f"{row.place} ({quoted(text)})")
        return kept


def sheet_rows(text: str, warnings: list[str]) -> Iterator[RosterRow]:
    """A CSV's characters, less its rules, totals, labels and headers."""
    sheet = spreadsheet.read_sheet(text, headings.score)
    if sheet.turned:
        warnings.append("The sheet is read with one character to a column.")
    left_out: list[str] = []
    for table, block in enumerate(_blocks(sheet)):
        if block.lines:
            header = _headings(sheet, block, warnings)
            yield from Sorter(sheet, block, header, table, left_out).characters()
    if left_out:
        warnings.append(f"Left out, as a total or a lone label: {listing(left_out, most=6)}.")
