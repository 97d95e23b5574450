"""The one widget that draws. It uses the line API, and repaints only the rows that changed."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from djinn_rules.values import printable
from djinn_tui import ink, themes
from djinn_tui.ink import Line, Span, cell_len

if TYPE_CHECKING:
    from djinn_tui.app import DjinnApp

Paint = Callable[[int, int], Sequence[Line]]


class Look(NamedTuple):
    theme: str
    ascii: bool


def rule(title: Line, corner: Line, cells: int, role: str = "edge", ends: str = "──") -> Line:
    """A horizontal edge with words set into it at the left and the right."""
    left, right = ([(" ", ""), *words, (" ", "")] if words else [] for words in (title, corner))
    room = cells - 4
    right = right if ink.width(right) < room - 8 else []
    if ink.width(left) > room - ink.width(right):
        left = ink.clip(left, room - ink.width(right))
    gap = "─" * (room - ink.width(left) - ink.width(right))
    return [(ends[0] + "─", role), *left, (gap, role), *right, ("─" + ends[1], role)]


def box(
    lines: Sequence[Line],
    cells: int,
    rows: int,
    title: Line,
    corner: Line | None = None,
    foot: Line | None = None,
    role: str = "edge",
) -> list[Line]:
    """Frame lines that are at most `cells - 4` wide."""
    body = [*lines[: max(0, rows - 2)], *[[]] * (rows - 2 - len(lines))]
    return [
        rule(title, corner or [], cells, role, "╭╮"),
        *([("│ ", role), *ink.clip(line, cells - 4), (" │", role)] for line in body),
        rule(foot or [], [], cells, role, "╰╯"),
    ]


def section(
    lines: Sequence[Line],
    cells: int,
    rows: int,
    title: Line,
    corner: Line,
    boxed: bool,
    role: str = "edge",
) -> list[Line]:
    """A box, or in a short terminal only its top edge."""
    if boxed:
        return box(lines, cells, rows, title, corner, role=role)
    return [rule(title, corner, cells, role), *([(" ", ""), *line] for line in lines)]


def titled(text: str) -> Line:
    return [(text, "brass bold")]


def window(count: int, rows: int, cursor: int) -> range:
    """The part of a list to show, with the cursor near its middle."""
    first = max(0, min(cursor - rows // 2, count - rows))
    return range(first, min(count, first + max(rows, 0)))


@lru_cache(maxsize=1024)
def _strip(line: tuple[Span, ...], cells: int, look: Look, ground: str) -> Strip:
    segments, used = [], 0
    for text, role in line:
        text = printable(text)
        filled = "red" in role or ("white" in role and look.theme == "night")
        if look.theme and filled and text[:1] == "[":
            text = f" {text[1:-1]} "  # Where it stands out, the cell itself is the die.
        used += cell_len(text)
        style = themes.style(look.theme, f"{ground} {role}")
        segments.append(Segment(text.translate(ink.ASCII) if look.ascii else text, style))
    blank = themes.style(look.theme, ground)
    return Strip(segments, used).adjust_cell_length(cells, blank).simplify()


class Panel(Widget):
    ALLOW_SELECT = False
    app: "DjinnApp"

    def __init__(
        self,
        paint: Paint,
        id: str,
        click: Callable[[int, int], object] | None = None,
        scroll: Callable[[int], object] | None = None,
        ground: str = "",
    ) -> None:
        super().__init__(id=id)
        self.paint, self.click, self.wheel, self.ground = paint, click, scroll, ground
        self.strips: list[Strip] = []
        self.painted_at = Size(0, 0)
        self.rows: int | None = None
        self.cells: int | None = None

    def set_rows(self, rows: int) -> None:
        if rows != self.rows:
            self.rows, self.styles.height, self.display = rows, rows, rows > 0

    def set_cells(self, cells: int) -> None:
        if cells != self.cells:
            self.cells, self.styles.width, self.display = cells, cells, cells > 0

    def _repaint(self) -> list[Strip]:
        cells, rows = self.painted_at = self.size
        lines = list(self.paint(cells, rows))[:rows] if cells >= 20 and rows else []
        lines += [[]] * (rows - len(lines))
        return [_strip(tuple(line), cells, self.app.look, self.ground) for line in lines]

    def redraw(self) -> None:
        if not self.is_mounted or not self.display or self.painted_at != self.size:
            self.painted_at = Size(0, 0)
            self.refresh()
            return
        old, self.strips = self.strips, self._repaint()
        changed = [y for y, strip in enumerate(self.strips) if strip is not old[y]]
        if changed:
            self.refresh(Region(0, changed[0], self.size.width, changed[-1] - changed[0] + 1))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.painted_at != self.size:
            self.strips = self._repaint()
        strips = self.strips[crop.y : crop.bottom]
        strips += [Strip.blank(self.size.width)] * (crop.height - len(strips))
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def on_click(self, event: events.Click) -> None:
        if click := self.click:
            self.app.act(self.screen, lambda: click(event.x, event.y))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scrolled(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scrolled(-1)

    def _scrolled(self, rows: int) -> None:
        if wheel := self.wheel:
            self.app.act(self.screen, lambda: wheel(rows))
