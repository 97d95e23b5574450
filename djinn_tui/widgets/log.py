"""The log, drawn upward from its newest line, so that its length costs nothing."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from djinn_rules.refusal import Refusal
from djinn_saves.history import Step
from djinn_tui import ink, narration
from djinn_tui.ink import Line

GUTTER = 5
Fold = tuple[int, int]  # How many steps back, and which entry of that step.


class Row(NamedTuple):
    line: Line
    fold: Fold | None


class Log:
    def __init__(self, steps: Callable[[], Iterable[Step]]) -> None:
        self.steps = steps
        self.opened: set[Fold] = set()
        self.told: dict[int, tuple[Step, list[narration.Entry], dict[int, list[Line]]]] = {}
        self.cells = 0
        self.rewind()

    def rewind(self) -> None:
        """Go back to the newest line, as after any new step."""
        self.offset = 0
        self.opened.clear()
        self._restart()

    def _restart(self) -> None:
        self.rows: list[Row] = []
        self.source = self._rows()

    def _wrapped(self, entry: narration.Entry, mark: str = "") -> list[Line]:
        gutter = (ink.fit(f"R{entry.round}" if entry.round else "", GUTTER), "faint")
        return ink.wrap([gutter, (mark, "accent"), *entry.line], self.cells, GUTTER)

    def _rows(self) -> Iterator[Row]:
        try:
            for back, step in enumerate(self.steps()):
                yield from self._rows_of(back, step)
        except Refusal as damage:
            yield Row([(f"The log cannot be read further back {damage}", "bad")], None)

    def _rows_of(self, back: int, step: Step) -> Iterator[Row]:
        if len(self.told) > 300:
            self.told.clear()
        if id(step) not in self.told:
            self.told[id(step)] = step, narration.narrate(step), {}
        _, entries, wrapped = self.told[id(step)]
        for index in reversed(range(len(entries))):
            entry, fold = entries[index], (back, index)
            # The gutter gives the round, so only the newest line need announce one.
            if entry.event == "round" and (back or index + 1 < len(entries)):
                continue
            if entry.folded:
                inner = narration.entries(entry.folded) if fold in self.opened else []
                lines = self._wrapped(entry, "▾ " if fold in self.opened else "▸ ")
                lines += [
                    row for e in inner if e.event != "round" for row in self._wrapped(e, "│ ")
                ]
            else:
                lines = wrapped[index] = wrapped.get(index) or self._wrapped(entry)
            yield from (Row(line, fold if entry.folded else None) for line in reversed(lines))

    def load(self, count: int) -> int:
        """How many of the newest `count` rows there are."""
        self.rows += islice(self.source, max(0, count - len(self.rows)))
        return min(count, len(self.rows))

    def scroll(self, rows: int) -> None:
        self.offset = max(0, self.offset - rows)

    def toggle(self, index: int) -> int:
        """Open or close the fold at a row. Returns the row of its heading afterwards."""
        fold = self.rows[index].fold if 0 <= index < len(self.rows) else None
        if fold is None:
            return index
        self.opened ^= {fold}
        top = next(at for at, row in enumerate(self.rows) if row.fold == fold)
        self._restart()
        while self.load(top + 2) > top + 1 and self.rows[top + 1].fold == fold:
            top += 1
        return top

    def visible(self, cells: int, rows: int) -> range:
        """The rows in view, top first."""
        if cells != self.cells:
            self.cells = cells
            self.told.clear()
            self._restart()
        top = self.load(self.offset + rows)
        self.offset = max(0, top - rows)
        return range(top - 1, self.offset - 1, -1)
