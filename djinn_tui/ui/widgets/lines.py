"""Lines of spans on Textual's line API, which repaints only the rows that changed."""

from collections.abc import Callable, Sequence

from rich.segment import Segment
from textual import events
from textual.color import BLACK
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui import themes

NARROWEST = 20  # Cells. With fewer, as during a first layout, nothing is painted.

Paint = Callable[[int], Sequence[Line]]


class Lines(ScrollView, can_focus=False):
    """Shows the lines that `paint` gives for its width. Call `redraw` when they may differ."""

    _look: themes.Look | None = None  # Taken once a paint, since it costs more than a row does.

    class Clicked(Message):
        def __init__(self, lines: "Lines", row: int) -> None:
            super().__init__()
            self.lines, self.row = lines, row

        @property
        def control(self) -> "Lines":
            return self.lines

    def __init__(self, paint: Paint, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.paint = paint
        self.lines: Sequence[Line] = []
        self.cells = 0

    @property
    def top(self) -> int:
        """The first line in view."""
        return self.scroll_offset.y

    def _painted(self, cells: int) -> Sequence[Line]:
        return self.paint(cells) if cells >= NARROWEST else []

    def redraw(self) -> None:
        """Paint afresh, and refresh only the rows that changed."""
        old = self.lines
        self.lines = self._painted(self.cells)
        if self.styles.overflow_y != "hidden":
            # Every change of this lays the screen out again, so it stands still while all fits.
            overflowing = len(self.lines) > self.size.height
            self.virtual_size = Size(0, len(self.lines) if overflowing else 0)
        if len(old) != len(self.lines) and self.styles.is_auto_height:
            self.refresh(layout=True)
        top = self.top
        rows = range(top, top + self.size.height)
        if changed := [y for y in rows if old[y : y + 1] != self.lines[y : y + 1]]:
            self.refresh(Region(0, changed[0] - top, self.cells, changed[-1] - changed[0] + 1))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if not self.cells:  # So that the first layout is right, and nothing jumps.
            self.lines = self._painted(width)
            # Last, since a paint that asks for any widget's size starts a layout within this one,
            # and Textual keeps the height that that one is told.
            self.cells = width
        return len(self.lines)

    def on_resize(self) -> None:
        self.cells = self.scrollable_content_region.width
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and not self.text_selection:
            self.post_message(self.Clicked(self, event.y - self.gutter.top + self.top))

    def _strip(self, row: int, look: themes.Look) -> Strip:
        y = row + self.top
        return themes.strip(tuple(self.lines[y]) if y < len(self.lines) else (), look)

    def render_line(self, y: int) -> Strip:
        strip = self._strip(y, self._look or themes.look_of(self))
        y += self.top
        if (selection := self.text_selection) and (span := selection.get_span(y)):
            strip = self._lit(strip, *span)
        return strip.apply_offsets(0, y)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Draw rows from cached strips, since Textual's own way takes 10 ms over a whole log.

        That is still needed for a border, a selection, and the one row under the mouse.
        """
        if not self.cells:  # The first paint comes before the first Resize.
            self.on_resize()
        self._look, padding = themes.look_of(self), self.styles.padding
        if crop.height == 1 or self.styles.border or padding.height or self.text_selection:
            return super().render_lines(crop)
        look = self._look._replace(margins=(padding.left, padding.right))
        strips = [self._strip(row, look) for row in crop.line_range]
        for line_filter in self.get_line_filters():
            strips = [strip.apply_filter(line_filter, BLACK) for strip in strips]
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def _lit(self, strip: Strip, start: int, end: int) -> Strip:
        """The strip with a selection lit. That counts letters, where a strip counts cells."""
        text, style = strip.text, self.screen.get_component_rich_style("screen--selection")
        cuts = [spans.cell_len(text[:start]), spans.cell_len(text if end < 0 else text[:end])]
        lit = strip.crop(*cuts)
        lit = Strip(Segment.apply_style(lit, post_style=style), lit.cell_length)
        return Strip.join([strip.crop(0, cuts[0]), lit, strip.crop(cuts[1])])

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract("\n".join(spans.plain(line).rstrip() for line in self.lines)), "\n"

    def selection_updated(self, selection: Selection | None) -> None:
        self.refresh()


class TopBar(Lines):
    """A screen's top line: the app's name, a title, and a word at the right."""

    ALLOW_SELECT = False

    def __init__(
        self, left: Callable[[int], Line], right: Callable[[], Line] | None = None
    ) -> None:
        """`left` is told how many cells the right leaves it."""

        def paint(cells: int) -> list[Line]:
            end: Line = [(" ", ""), *(right() if right else []), (" ", "")]
            start: Line = [(" Djinn ", "badge"), (" ", ""), *left(cells - 8 - spans.width(end))]
            return [spans.spread(start, end, cells)]

        super().__init__(paint)
