"""Tables to draw from in a Markdown file: a table or a list under a heading."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate
from pathlib import Path

from attrs import define, field
from markdown_it.tree import SyntaxTreeNode

from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.values import fold, read_number
from djinn_rules.games import GAMES
from djinn_rules.solo import dice_words, notation
from djinn_rules.solo.tables import ENTRY, WEIGHT, DrawTable, listed, totals_of
from djinn_saves.markdown import words
from djinn_saves.markdown.document import Document
from djinn_tui.library.files import read_text
from djinn_tui.library.ranges import ranged_table, ranges_in

# Djinn's own chronicles have lists under headings too.
CHRONICLE = re.compile(r"^(\*A chronicle of .*\*|tools: \"?Djinn\"?)\s*$", re.MULTILINE)
DICE = re.compile(
    r"[(\[`]?(?:(?:roll|dice:) *)?(?<![\w-])(\d*d(?:\d+|%|f\b)"
    rf"(?:k[hl]?\d*|d[hl]\d*| ?{dice_words.KEEPING.pattern})?(?: *[+-] *\d*d?\d+)*)(?!\w)[)\]`]?",
    re.IGNORECASE,
)
ROLL = re.compile(r"\b(roll|throw)s? (an? )?\d*d[\d%]+\S*+(?! times)[^.;]*", re.IGNORECASE)
ASIDE = re.compile(r"\(([^()]*)\)")
KEYED = re.compile(r"(.{1,24}?)(?: *[:=|]|[.)]| [-–—]) +(.+)")  # Such as "1-3: Rain".
SPACED = re.compile(r"([\d–—,+-]{1,20}) +(.+)")  # Such as "1-3 Rain", but also "3 guards".
TASK = re.compile(r"\[.\] ")
NO_ROW = re.compile(r"(\^[\w-]+)?")  # Obsidian names a table by such a line below it.
WEIGHTS = ("weight", "weights")
SIX = list("123456")
EXAMPLE = "({}) in its heading"

Row = list[str]


@define
class Section:
    """A heading, with the tables and the lists' items under it."""

    heading: str
    parent: str
    lead_in: str = ""  # The paragraphs before its first table or list.
    grids: list[list[Row]] = field(factory=list)
    items: list[tuple[str, str]] = field(factory=list)  # Each one's number, if any, and its text.

    @property
    def name(self) -> str:
        return _without_dice(self.heading) or fold(self.heading)


def _without_dice(heading: str) -> str:
    return fold(" ".join(DICE.sub("", heading).split())).strip(" :-–—")


def _dice_in(text: str) -> str:
    return found[1] if (found := DICE.search(text)) else ""


def _sole_dice_in(text: str) -> str:
    """The dice in some words that are only about them, unless the rest would change the roll."""
    if (dice := _dice_in(text)) and dice_words.names_an_operation(fold(DICE.sub("", text))):
        raise Refusal(f"{quoted(text)} names dice that a table cannot roll. Write such as 2d6kh1.")
    return dice


def _blocks(root: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    """Obsidian's callouts may hold tables."""
    for node in root.children:
        has_a_table = any(each.type == "table" for each in node.children)
        yield from node.children if node.type == "blockquote" and has_a_table else [node]


def _sections(path: Path, root: SyntaxTreeNode) -> Iterator[Section]:
    above = {0: path.stem}  # The headings that this one is under, by their level.
    section = Section(path.stem, "")
    for node in _blocks(root):
        if node.type == "heading":
            yield section
            level = int(node.tag[1])
            above = {depth: text for depth, text in above.items() if depth < level}
            section = Section(words.in_block(node) or path.stem, above[max(above)])
            above[level] = section.heading
        elif node.type == "paragraph" and (callout := words.CALLOUT.match(words.in_block(node))):
            if title := words.in_block(node)[callout.end() :]:
                yield section
                section = Section(title, above[max(above)])
        elif node.type == "paragraph" and not (section.grids or section.items):
            section.lead_in += f" {words.in_block(node)}"
        elif node.type == "table":
            rows = (row for row in node.walk() if row.type == "tr")
            section.grids.append([list(map(words.in_block, row.children)) for row in rows])
        elif node.type in ("bullet_list", "ordered_list"):
            items = ((item.info, words.in_block(item)) for item in node.children)
            section.items += (item for item in items if item[1] and not TASK.match(item[1]))
    yield section


def _entries(texts: Sequence[str]) -> tuple[str, ...]:
    if not texts:
        raise Refusal("a table needs at least one entry.")
    return tuple(ENTRY.check(text, "an entry") for text in texts)


def _ranged(rows: Sequence[tuple[str, str]], dice: str) -> DrawTable:
    texts = _entries([text for _, text in rows])
    return ranged_table(
        [(key, text) for (key, _), text in zip(rows, texts, strict=True)], dice, EXAMPLE
    )


def _in_order(texts: Sequence[str], dice: str) -> DrawTable:
    """Entries with no numbers. If dice are named, there is one entry for each of their totals."""
    if not dice:
        return listed(_entries(texts))
    totals = totals_of(notation.read(dice))
    if len(totals) != len(texts):
        raise Refusal(
            f"{dice} has {len(totals)} totals, but the list has {len(texts)}. Number them."
        )
    return _ranged(list(zip(map(str, totals), texts, strict=True)), dice)


def _keyed(text: str, patterns: Sequence[re.Pattern[str]]) -> tuple[str, str] | None:
    found = (pattern.fullmatch(text) for pattern in patterns)
    return next(((each[1], each[2]) for each in found if each and ranges_in(each[1])), None)


def _from_list(items: Sequence[tuple[str, str]], dice: str) -> DrawTable:
    numbers, texts = [number for number, _ in items], [text for _, text in items]
    # Markdown numbers a list from 1, whatever its dice can show.
    counts_up = numbers == [str(number) for number in range(1, len(items) + 1)]
    if all(numbers) and len(set(numbers)) > 1 and not (dice and counts_up):
        return _ranged(items, dice)
    keyed = [_keyed(text, [KEYED, SPACED]) for text in texts]
    rows = [row for row in keyed if row]
    if any(_keyed(text, [KEYED]) for text in texts) and 2 * len(rows) > len(texts):
        if None in keyed:
            raise Refusal(f"{quoted(texts[keyed.index(None)])} has no number, as the others do.")
        return _ranged(rows, dice)
    if all(keyed) and not all(key.isdigit() for key, _ in rows):
        with suppress(Refusal):  # Then they are such as "2-4 wolves".
            return _ranged(rows, dice)
    return _in_order(texts, dice)


def _joined(titles: Row, cells: Row) -> str:
    """Several columns make one entry, in which each has its title."""
    if len(titles) == 1:
        return cells[0]
    pairs = zip(titles, cells, strict=True)
    return "; ".join(f"{title}: {cell}" if title else cell for title, cell in pairs if cell)


def _has_numbers(titles: Row, rows: Sequence[Row]) -> bool:
    numbered = sum(bool(ranges_in(row[0])) for row in rows)
    return len(titles) > 1 and bool(_dice_in(titles[0]) or 2 * numbered > len(rows))


def _holds_weights(title: str, cells: Row) -> bool:
    if fold(title) in WEIGHTS:
        return True
    return bool(cells) and all(cell.endswith("%") for cell in cells)


def _weighted(rows: Sequence[Row]) -> DrawTable:
    shares = (read_number(weight.rstrip(" %"), "a weight", WEIGHT) for _, weight in rows)
    return DrawTable(_entries([text for text, _ in rows]), tuple(accumulate(shares)))


def _dice_first(grid: Sequence[Row]) -> Sequence[Row]:
    """The grid, with the column of its dice moved to the front."""
    titles, *rows = grid
    rolled = [
        at for at, title in enumerate(titles) if DICE.fullmatch(title) or fold(title) == "roll"
    ]
    if len({titles[at] for at in rolled}) > 1:
        raise Refusal("two tables stand side by side, with their own dice. Give each a heading.")
    if not rolled or _has_numbers(titles, rows):
        return grid
    at = rolled[0]
    return [[row[at], *row[:at], *row[at + 1 :]] for row in grid]


def _from_grids(grids: Sequence[list[Row]], dice: str) -> DrawTable:
    titles = grids[0][0]
    if any(grid[0] != titles for grid in grids):
        raise Refusal("two tables stand under that heading. Give each a heading of its own.")
    rows = [row for grid in grids for row in grid[1:] if not NO_ROW.fullmatch("".join(row))]
    titles, *rows = _dice_first([titles, *rows])
    dice = _sole_dice_in(titles[0]) or dice
    if (
        titles[1:] == SIX == [row[0] for row in rows]
    ):  # One die for the row, and one for the column.
        return _in_order([cell for row in rows for cell in row[1:]], "d66")
    if len(titles) == 2 and _holds_weights(titles[0], [row[0] for row in rows]):
        return _weighted([row[::-1] for row in rows])
    last = [row[-1] for row in rows]
    if len(titles) == 2 and _holds_weights(titles[1], last) and not _has_numbers(titles, rows):
        return _weighted(rows)
    if not _has_numbers(titles, rows):
        return _in_order([_joined(titles, row) for row in rows], dice)
    # A long table may be printed in halves, side by side, each under the same first title.
    starts = [at for at, title in enumerate(titles) if title == titles[0] and (title or not at)]
    parts = list(zip(starts, [*starts[1:], len(titles)], strict=True))
    keyed = [
        (row[start], _joined(titles[start + 1 : stop], row[start + 1 : stop]))
        for start, stop in parts
        for row in rows
        if any(row[start:stop])
    ]
    return _ranged(keyed, dice)


def _table(section: Section) -> DrawTable:
    """Beside a table, a list is only notes."""
    for aside in ASIDE.findall(section.heading):
        _sole_dice_in(aside)
    told = ROLL.search(section.lead_in)
    dice = _dice_in(section.heading) or (_sole_dice_in(told[0]) if told else "")
    return _from_grids(section.grids, dice) if section.grids else _from_list(section.items, dice)


def in_markdown(path: Path) -> Iterator[tuple[str, Callable[[], DrawTable]]]:
    """Each table's name, and how to build it. Like headings are told apart by those above them."""
    text = read_text(path)
    if CHRONICLE.search(text[:2000]):
        return
    document = Document(text)
    for slip in document.slips:
        raise Refusal(str(slip))
    root = SyntaxTreeNode(document.tokens())
    sections = [each for each in _sections(path, root) if each.grids or each.items]
    if any(node.type == "fence" and fold(node.info) in GAMES for node in root.walk()):
        # An adventure's lists are its notes, unless they name dice.
        firsts = ((each, each.grids[0][0][0] if each.grids else "") for each in sections)
        sections = [each for each, first in firsts if _dice_in(f"{each.heading} {first}")]
    times = Counter(each.name for each in sections)
    for each in sections:
        parent = _without_dice(each.parent) if times[each.name] > 1 else ""
        yield f"{parent} {each.name}".strip(), partial(_table, each)
