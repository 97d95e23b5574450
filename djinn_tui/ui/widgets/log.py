"""The log, which holds on to its newest line and reads older ones as they are scrolled to."""

from collections.abc import Callable, Iterable

from djinn_saves.history import Step
from djinn_tui.text import ink
from djinn_tui.text.ink import Line
from djinn_tui.text.log import Log, from_the_newest
from djinn_tui.ui.widgets.lines import Lines

AHEAD = 8  # Rows read beyond the top, so that there is always somewhere to scroll to.
EMPTY = [[("The story starts here.", "faint")]]


class LogView(Lines):
    """Rows are counted up from the newest, in `back` and `cursor` alike."""

    def __init__(self, steps: Callable[[], Iterable[Step]], full: bool = False) -> None:
        """The `full` log shows every sum, and has a cursor."""
        super().__init__(self._lines, classes="scrolls")
        self.story = Log(lambda: from_the_newest(steps()), sums=full)
        self.back = 0
        self.cursor = 0 if full else None
        self._placing = False

    def _lines(self, cells: int) -> list[Line]:
        self.story.resize(cells - 2 * (self.cursor is not None))
        self.story.load(self.back + self.size.height + AHEAD)
        lines = [row.line for row in self.story.rows]
        if self.cursor is not None and lines:
            self.cursor = min(self.cursor, len(lines) - 1)
            here = ink.tinted(ink.clip([("▶ ", "brass"), *lines[self.cursor]], cells), "chosen")
            lines = [here if at == self.cursor else [("  ", ""), *x] for at, x in enumerate(lines)]
        return lines[::-1] or EMPTY

    def redraw(self) -> None:
        self._placing = True
        super().redraw()
        self.back = min(self.back, self.max_scroll_y)
        self.scroll_to(y=self.max_scroll_y - self.back, animate=False, force=True)
        self._placing = False

    def rewind(self) -> None:
        self.back = 0
        self.story.rewind()
        self.redraw()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if not self._placing and self.cells:
            self.back = self.max_scroll_y - round(new_value)
            self.call_later(self.redraw)

    def move_cursor(self, to: int) -> None:
        self.story.load(to + 1)
        self.cursor = max(0, min(to, len(self.story.rows) - 1))
        self.back = max(min(self.back, self.cursor), self.cursor + 1 - self.size.height)
        self.redraw()

    def toggle(self, index: int) -> None:
        """Open or close the fold at a row."""
        top = self.story.toggle(index)
        self.back = max(self.back, top + 1 - self.size.height)
        self.redraw() if self.cursor is None else self.move_cursor(top)

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        self.toggle(len(self.story.rows) - 1 - event.row)
