"""Styled text as plain data. Nothing here is ever parsed as markup, so a user's text stays text."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rich import cells as rich_cells
from rich.cells import chop_cells, set_cell_size

from djinn_tui.text.markup.styles import Style, mixed

Span = tuple[str, Style]
Line = list[Span]

# One cell for one cell, so that columns stay aligned in plain-ASCII mode.
ASCII = str.maketrans(
    "─━│┃╭╮╰╯┌┐└┘●○▰▱▶▸▾◀◆◇★✓✗→←↑↓·…−–“”±×█░▁▂▃▄▅▆▇▀▌▐↻✦⇄▔▏▎▍▋▊▉╸╺⏎⌫»",
    '-=||++++++++*o#->>v<@o*+x><^v-~--""~x#._.,-=+*#||@*=-||||||--<<#',
)


# A key measures a thousand spans, nearly all the same as last time.
cell_len = lru_cache(maxsize=4096)(rich_cells.cell_len)


def plain(line: Line) -> str:
    return "".join(text for text, _ in line)


def width(line: Line) -> int:
    return sum([cell_len(text) for text, _ in line])


def fit(text: str, cells: int, right: bool = False) -> str:
    """Pad or cut `text` to exactly `cells` columns."""
    spare = cells - cell_len(text)
    if spare < 0:
        return set_cell_size(text, cells - 1) + "…" if cells > 0 else ""
    return " " * spare + text if right else text + " " * spare


def short(text: str, cells: int = 20) -> str:
    """Cut a name, but never the number that tells it from its twins."""
    if cell_len(text) <= cells:
        return text
    number = re.search(r" [0-9]{1,4}$", text)
    tail = number[0] if number and len(number[0]) < cells - 1 else ""
    return fit(text, cells - len(tail)) + tail


def clip(line: Line, cells: int) -> Line:
    """Pad or cut a line to exactly `cells` columns."""
    spare = cells - width(line)
    if spare >= 0:
        return [*line, (" " * spare, "")]
    kept: Line = []
    for text, style in line:
        if cell_len(text) >= cells:
            return [*kept, (fit(text + "  ", cells), style)]
        kept.append((text, style))
        cells -= cell_len(text)
    return kept


def spread(left: Line, right: Line, cells: int) -> Line:
    """One line of `cells` columns, with `right` whole at its end and `left` cut to fit."""
    return [*clip(left, max(0, cells - width(right))), *right]


def centre(line: Line, cells: int) -> Line:
    return [(" " * max(0, (cells - width(line)) // 2), ""), *line]


def joined(parts: Iterable[Line], gap: str = " · ") -> Line:
    """The parts that are not empty, with a gap between each two."""
    line: Line = []
    for part in filter(None, parts):
        if line:
            line.append((gap, "dim"))
        line += part
    return line


def tinted(line: Line, style: Style) -> Line:
    """The line with one more style over each span's own."""
    return [(text, mixed(own, style)) for text, own in line]


class _Word(NamedTuple):
    """What a row never breaks within: a word, which may change style midway, or a run of spaces."""

    spans: Line
    cells: int
    blank: bool = False


@lru_cache(maxsize=4096)
def _split(span: Span) -> list[_Word]:
    text, style = span
    pieces = re.findall(r" +|[^ ]+", text)
    return [_Word([(piece, style)], cell_len(piece), piece.startswith(" ")) for piece in pieces]


def _words(line: Line) -> list[_Word]:
    words: list[_Word] = []
    for span in line:
        for word in _split(span):
            if words and not word.blank and not words[-1].blank:
                begun = words.pop()
                word = _Word(begun.spans + word.spans, begun.cells + word.cells)
            words.append(word)
    return words


def _chopped(word: _Word, cells: int) -> list[_Word]:
    """The word itself if it fits in a row, or else pieces of it that do."""
    if word.cells <= cells:
        return [word]
    return [
        _Word([(piece, style)], cell_len(piece), word.blank)
        for text, style in word.spans
        for piece in chop_cells(text, cells)
    ]


def wrap(line: Line, cells: int, indent: int = 0) -> list[Line]:
    """Break a line into rows at its spaces. Rows after the first are indented."""
    if width(line) <= cells or cells <= indent + 2:
        return [line]
    rows: list[Line] = [[]]
    used = 0
    for word in _words(line):
        for piece in _chopped(word, cells - indent):
            if used + piece.cells > cells:
                if piece.blank:  # Spaces that overflow end the row, and are dropped.
                    used = cells
                    continue
                rows.append([(" " * indent, "")])
                used = indent
            rows[-1] += piece.spans
            used += piece.cells
    return rows


def paragraph(text: str, cells: int, style: Style = "") -> list[Line]:
    return wrap([(text, style)], cells)


def percent(chance: float | Fraction, roughly: bool = False) -> str:
    """A chance in whole percent, never rounded to none or to all."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-9:
        return ">99%"
    return f"~{float(chance):.0%}" if roughly else f"{float(chance):.0%}"


def bar(share: float, cells: int, style: Style = "accent") -> Line:
    filled = round(share * cells)
    return [("▰" * filled, style), ("▱" * (cells - filled), "faint")]


def keys(*pairs: tuple[str, str]) -> Line:
    return joined(([(key, "key"), (f" {does}", "dim")] for key, does in pairs), "  ")


def titled(text: str) -> Line:
    return [(text, "brass bold")]


def rule(title: Line, corner: Line, cells: int) -> Line:
    """A horizontal line with words set into it at the left and the right."""
    left, right = ([(" ", ""), *words, (" ", "")] if words else [] for words in (title, corner))
    gap = "─" * max(0, cells - 4 - width(left) - width(right))
    return [("──", "edge"), *left, (gap, "edge"), *right, ("──", "edge")]


def hanging(pairs: Iterable[tuple[str, Line]], indent: int, cells: int) -> list[Line]:
    """Each heading in a margin of `indent` columns, with its text wrapped beside it."""
    lines = ([(fit(head, indent), "key"), *rest] for head, rest in pairs)
    return [row for line in lines for row in wrap(line, cells, indent)]
