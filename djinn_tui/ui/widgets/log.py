"""The log, which holds on to its newest line and reads older ones as they are scrolled to."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from textual.message import Message

from djinn_saves.format.history import Step, Steps
from djinn_saves.story import notes
from djinn_tui.text.log import narration
from djinn_tui.text.log.rows import Log, LogRow, StepPart, from_the_newest
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.widgets.lines import Lines

AHEAD = 8  # Rows read beyond the top, so that there is always somewhere to scroll to.
STRIDE = 40  # Parts read at a time, when reading on from the beginning.
EMPTY: list[Line] = [[("The story starts here.", "faint")]]


class LogView(Lines):
    """Rows are counted up from the newest."""

    class Reshaped(Message):
        """A tale's page must be cut again."""

    def __init__(self, steps: Callable[[], Iterable[Step]]) -> None:
        super().__init__(self._lines, classes="scrolls")
        self.wrapped = Log(lambda: from_the_newest(steps()))
        self.back = 0
        self.paged = False
        self.unread = 0  # The newest rows, which a tale is keeping back.
        self.fresh = 0  # If any, only so many rows are new, and those above them are dimmed.
        self._placing = False

    def _rows(self, cells: int) -> list[LogRow]:
        self.wrapped.resize(cells)
        self.wrapped.load(self.unread + self.back + self.size.height + AHEAD)
        return self.wrapped.rows

    def _lines(self, cells: int) -> list[Line]:
        lines = [row.line for row in self._rows(cells)[self.unread :]]
        if self.fresh and not self.back:
            lines[self.fresh :] = (spans.tinted(line, "dim") for line in lines[self.fresh :])
        return lines[::-1] or EMPTY

    def on_resize(self) -> None:
        if self.paged:
            self.post_message(self.Reshaped())

    def redraw(self) -> None:
        self._placing = True
        super().redraw()
        self.back = min(self.back, self.max_scroll_y)
        self.scroll_to(y=self.max_scroll_y - self.back, animate=False, force=True)
        self._placing = False

    def rewind(self) -> None:
        self.back = 0
        self.wrapped.rewind()
        self.redraw()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if not self._placing and self.cells:
            self.back = self.max_scroll_y - round(new_value)
            self.call_later(self.redraw)

    def toggle(self, index: int) -> int:
        """Open or close the fold at a row. Returns the row of its heading."""
        top = self.wrapped.toggle(index)
        self.back = max(self.back, top + 1 - self.unread - self.size.height)
        self.redraw()
        return top

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        self.toggle(len(self.wrapped.rows) - 1 - event.row)


class FullLog(LogView):
    """With every sum, and a cursor. It can be read from either end, at no cost for the rest."""

    def __init__(self, history: Steps) -> None:
        super().__init__(history.told_back)
        self.history, self.cursor = history, 0
        self.wrapped = Log(self._parts, sums=True)
        self.numbered = 0  # How many of the newest steps show how far back they are.
        self.picked = 1  # How many steps back. It shows only while they are numbered.
        self._opening: list[Step] = []  # What has been read from the beginning, if that is shown.
        self._unread: Iterator[Step] = iter(())

    def _parts(self) -> Iterable[StepPart]:
        if self._opening:
            return ((None, part) for part in reversed(self._opening))
        return from_the_newest(notes.as_reworded(self.history.told_back()))

    def _lines(self, cells: int) -> list[Line]:
        gutter = len(str(self.numbered)) + 1 if self.numbered else 0
        rows, lines = self._rows(cells - 2 - gutter), []
        self.cursor = max(0, min(self.cursor, len(rows) - 1))
        for at, row in enumerate(rows):
            first = at + 1 == len(rows) or rows[at + 1].back != row.back
            number = str(row.back) if first and row.back and row.back <= self.numbered else ""
            here = row.back == self.picked if self.numbered else at == self.cursor
            mark = "▶ " if here and (first or not self.numbered) else "  "
            line: Line = [(mark, "brass"), (number.ljust(gutter), "key"), *row.line]
            lines.append(spans.tinted(spans.clip(line, cells), "chosen") if here else line)
        return lines[::-1] or EMPTY

    @property
    def step_at_cursor(self) -> int | None:
        return next((row.back for row in self.wrapped.rows[self.cursor :: -1] if row.back), None)

    def _place(self, to: int) -> None:
        self.wrapped.load(to + 1)
        self.cursor = max(0, min(to, len(self.wrapped.rows) - 1))
        self.back = max(min(self.back, self.cursor), self.cursor + 1 - self.size.height)
        self.redraw()

    def _read_on(self) -> bool:
        """Add a stride below what is shown, and keep the view where it is."""
        shown, more = len(self.wrapped.rows), list(islice(self._unread, STRIDE))
        if more:
            self._opening += more
            self.wrapped.rewind(keep_folds=len(more))
            self.wrapped.load(10**9)
            self.cursor += len(self.wrapped.rows) - shown
            self.back += len(self.wrapped.rows) - shown
        return bool(more)

    def move(self, rows: int) -> None:
        while self.cursor < rows + self.size.height and self._read_on():
            pass
        self._place(self.cursor - rows)

    def _rows_up_to(self, back: int) -> list[int]:
        self.wrapped.load_through(back)
        rows = self.wrapped.rows
        return [at for at, row in enumerate(rows) if row.back and row.back <= back] or [0]

    def pick(self, back: int) -> None:
        self.picked = back
        self._place(self._rows_up_to(back)[-1])

    def seek(self, back: int, text: str) -> None:
        """Put the cursor where a line of that step begins, with what led up to it in view."""
        own, rows = self._rows_up_to(back), self.wrapped.rows
        starts = ((at, spans.plain(rows[at].line).strip()) for at in own if rows[at].back == back)
        found = next((at for at, start in starts if start and text.startswith(start)), own[-1])
        self.back = max(0, found - self.size.height // 2)
        self._place(found)

    def to_the_beginning(self) -> None:
        self._opening, self._unread = [], iter(())
        self.rewind()
        steps = notes.from_the_start(self.history)
        self._unread = (part for step in steps for part in narration.parts(step))
        while self._read_on() and len(self.wrapped.rows) < 2 * self.size.height:
            pass
        self._place(len(self.wrapped.rows))

    def to_the_end(self) -> None:
        self._opening, self._unread, self.cursor = [], iter(()), 0
        self.rewind()

    def toggle(self, index: int) -> int:
        self._place(super().toggle(index))
        return self.cursor
