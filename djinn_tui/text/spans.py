"""Styled text as plain data. Nothing here is ever parsed as markup, so a user's text stays text."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from rich import cells as rich_cells
from rich.cells import chop_cells, set_cell_size

from djinn_tui.text.styles import Style, mixed

Span = tuple[str, Style]
Line = list[Span]

# One cell for one cell, so that columns stay aligned in plain-ASCII mode.
ASCII = str.maketrans(
    "─━│┃╭╮╰╯┌┐└┘●○▰▱▶▸▾◀◆◇★✓✗→←↑↓·…−–“”±×█░▁▂▃▄▅▆▇▀▌▐↻✦⇄▔▏▎▍▋▊▉╸╺⏎⌫",
    '-=||++++++++*o#->>v<@o*+x><^v-~--""~x#._.,-=+*#||@*=-||||||--<<',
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
    return [*clip(left, max(0, cells - width(right))), *right]


def centre(line: Line, cells: int) -> Line:
    return [(" " * max(0, (cells - width(line)) // 2), ""), *line]


def joined(parts: Iterable[Line], gap: str = " · ") -> Line:
    line: Line = []
    for part in filter(None, parts):
        line += [(gap, "dim"), *part] if line else part
    return line


def tinted(line: Line, style: Style) -> Line:
    return [(text, mixed(own, style)) for text, own in line]


@lru_cache(maxsize=4096)
def _pieces(text: str) -> list[tuple[str, int]]:
    return [(piece, cell_len(piece)) for piece in re.findall(r" +|[^ ]+", text)]


def wrap(line: Line, cells: int, indent: int = 0) -> list[Line]:
    """Break at spaces. Rows after the first are indented."""
    if width(line) <= cells or cells <= indent + 2:
        return [line]
    words: list[tuple[Line, int]] = []
    for text, style in line:
        for piece, size in _pieces(text):
            if words and piece[0] != " " and words[-1][0][0][0][0] != " ":
                words[-1] = ([*words[-1][0], (piece, style)], words[-1][1] + size)
            else:
                words.append(([(piece, style)], size))
    rows: list[Line] = [[]]
    used = 0
    for word, size in words:
        parts = [(word, size)]
        if size > cells - indent:
            cuts = (
                (cut, style) for text, style in word for cut in chop_cells(text, cells - indent)
            )
            parts = [([span], cell_len(span[0])) for span in cuts]
        for part, size in parts:
            if used + size > cells:
                if part[0][0].startswith(" "):
                    used = cells
                    continue
                rows.append([(" " * indent, "")])
                used = indent
            rows[-1] += part
            used += size
    return rows


def paragraph(text: str, cells: int, style: Style = "") -> list[Line]:
    return wrap([(text, style)], cells)


def percent(chance: float | Fraction) -> str:
    """Never rounds a slim chance to none, or a near certainty to all."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{float(chance):.0%}"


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
    lines = ([(fit(head, indent), "key"), *rest] for head, rest in pairs)
    return [row for line in lines for row in wrap(line, cells, indent)]
