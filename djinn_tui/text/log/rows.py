"""The log's rows, made upward from the newest, so that its length costs nothing."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from djinn_rules.core.facts import Fact
from djinn_rules.core.refusal import Refusal
from djinn_saves.format.history import Step
from djinn_tui.text.log import narration, rolls
from djinn_tui.text.log.narration import Entry
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line

# These open no round of their own.
CLOSING = ("end", "cleared", "end-story", "experience", "heal")
MEASURE = 88  # Cells. Longer lines of prose are hard to follow.

Opens = Literal["", "passage", "scene"]
Fold = tuple[int, int]  # How many parts back, and which entry of that part.
StepPart = tuple[int | None, Step]  # A step or a piece of one, and how many steps back, if known.


class LogRow(NamedTuple):
    line: Line
    back: int | None = None  # How many steps back, from 1. A heading belongs to none.
    fold: Fold | None = None
    opens: Opens = ""  # On the empty row before a piece of a tale, where a page may end.
    prose: bool = False


def is_prose(fact: Fact) -> bool:
    """Whether a tale or a quest tells it, unlike the rolls and the lists around it."""
    return fact.meaning.prose or fact.event in ("tale-scene", "try", "clock")


def _opening(entry: Entry, before: Entry | None) -> Opens:
    """A heading keeps its first paragraph, and a paragraph keeps what was gained in it."""
    event, last = entry.fact.event, before.fact.event if before else ""
    if event in ("tale", "tale-scene"):
        return "scene"
    apart = event in ("tale-text", "tale-choice", "tale-ending")
    return "passage" if apart and last not in ("tale", "tale-scene") else ""


def from_the_newest(steps: Iterable[Step]) -> Iterator[StepPart]:
    for back, step in enumerate(steps, 1):
        yield from ((back, part) for part in narration.parts(step, backward=True))


class Log:
    """The rows of the log at one width, made as they are asked for, with their folds."""

    def __init__(self, parts: Callable[[], Iterable[StepPart]], sums: bool = False) -> None:
        """With `sums`, each contest is followed by its working."""
        self.parts, self.sums = parts, sums
        self.opened: set[Fold] = set()
        self.cells = 0
        self._told: dict[int, tuple[Step, list[Entry], dict[int, list[Line]]]] = {}
        self._restart()

    def rewind(self, keep_folds: int = 0) -> None:
        """Begin again from the newest line. Folds stay open if told how many parts are new."""
        self.opened = {(nth + keep_folds, index) for nth, index in self.opened if keep_folds}
        self._restart()

    def resize(self, cells: int) -> None:
        if cells != self.cells:
            self.cells = cells
            self._told.clear()
            self._restart()

    def load(self, count: int) -> None:
        """Have the newest `count` rows in `rows`, if there are so many."""
        self.rows += islice(self._source, max(0, count - len(self.rows)))

    def load_through(self, back: int) -> None:
        """Have every row of the newest `back` steps in `rows`."""
        count = -1
        while len(self.rows) > count and (not self.rows or (self.rows[-1].back or 0) <= back):
            self.load((count := len(self.rows)) + 1)

    def toggle(self, index: int) -> int:
        """Open or close the fold at a row. Returns the row of its heading afterwards."""
        if not 0 <= index < len(self.rows) or (fold := self.rows[index].fold) is None:
            return index
        self.opened ^= {fold}
        top = next(at for at, row in enumerate(self.rows) if row.fold == fold)
        self._restart()
        while True:
            self.load(top + 2)
            if len(self.rows) < top + 2 or self.rows[top + 1].fold != fold:
                return top
            top += 1

    def _restart(self) -> None:
        self.rows: list[LogRow] = []  # Newest first.
        self._source = self._rows()

    def _heading(self, number: int) -> LogRow:
        return LogRow(spans.rule([(f"Round {number}", "dim")], [], self.cells))

    def _rows(self) -> Iterator[LogRow]:
        below = 0  # The round of the rows given so far, while its heading is owed.
        try:
            for nth, (back, step) in enumerate(self.parts()):
                entries, wrapped = self._entries(step)
                for index in reversed(range(len(entries))):
                    entry = entries[index]
                    if entry.fact.event == "round" and (below or self.rows):
                        continue  # Only the newest round has a heading with nothing under it.
                    if below and entry.round != below:
                        yield self._heading(below)
                    if entry.round != below:
                        below = 0 if entry.fact.event in CLOSING else entry.round
                    fold = (nth, index) if entry.folded else None
                    if fold is None and index not in wrapped:
                        wrapped[index] = self._lines(entry)
                    lines = self._fold(entry, fold in self.opened) if fold else wrapped[index]
                    prose = is_prose(entry.fact)
                    yield from (LogRow(line, back, fold, prose=prose) for line in reversed(lines))
                    if opens := _opening(entry, entries[index - 1] if index else None):
                        yield LogRow([], back, opens=opens)
        except Refusal as damage:
            yield LogRow([(f"The log cannot be read further back {damage}", "bad")])
        if below:
            yield self._heading(below)

    def _entries(self, step: Step) -> tuple[list[Entry], dict[int, list[Line]]]:
        if len(self._told) > 300:
            self._told.clear()
        if id(step) not in self._told:
            self._told[id(step)] = step, narration.logged(step), {}
        return self._told[id(step)][1:]

    def _lines(self, entry: Entry, mark: str = "") -> list[Line]:
        if entry.fact.event == "round":
            return []
        if entry.fact.event == "tale-text":
            return spans.wrap(entry.line, min(self.cells - 1, MEASURE))
        if entry.fact.event == "read-aloud" and not self.sums:  # The scene's panel has it whole.
            return [spans.clip([("Read aloud: ", "dim"), *entry.line], self.cells - 1)]
        if entry.fact.meaning.consequence:
            mark += "  "
        lines = spans.wrap([(mark, "accent"), *entry.line], self.cells, len(mark) + 2)
        if self.sums:
            sums = ([("    ", ""), *line] for line in rolls.working(entry.fact))
            return lines + [row for line in sums for row in spans.wrap(line, self.cells, 6)]
        dice = rolls.contest_dice(entry.fact)
        if dice and spans.width(lines[-1]) + spans.width(dice) < self.cells:
            lines[-1] = spans.spread(lines[-1], dice, self.cells)
        return lines

    def _fold(self, entry: Entry, opened: bool) -> list[Line]:
        lines = self._lines(entry, "▾ " if opened else "▸ ")
        for inner in narration.entries(entry.folded) if opened else ():
            lines += self._lines(inner, "│ ") or [[(f"│ Round {inner.round}", "faint")]]
        return lines
