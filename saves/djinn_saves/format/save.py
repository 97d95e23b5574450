"""A saved game in memory: the table as it stands, and the way back and forward."""

from typing import Annotated

from attrs import define, evolve, field, frozen

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.core.values import Letters
from djinn_saves.format import changes
from djinn_saves.format.history import Order, Step, Steps

MOST_UNDONE = 50


@frozen
class Draft:
    """A command that is waiting for its dice, with the digits typed so far."""

    command: str
    digits: Annotated[str, Letters(0, 2000)] = ""
    order: Order | None = None  # The same command by id. Formats 1 and 2 kept none.


@define
class Save:
    """A whole game: its table, the steps done and undone, and any half-typed roll."""

    table: Table
    history: Steps = field(factory=Steps)
    future: Steps = field(factory=Steps)  # Undone steps, the next to redo last.
    draft: Draft | None = None
    revision: int = 0
    archives: int = 0  # Files beside the save that hold its oldest history.
    # The revision and the checksum of each of the last histories that were cut back.
    undone: tuple[tuple[int, int], ...] = ()

    def record(self, step: Step, table: Table) -> Step:
        """Add a step, and the table to which it leads."""
        self.history.push(step)
        self.table, self.future, self.draft = table, Steps(), None
        return step

    def undo(self) -> Step:
        if not self.history:
            moved = " Older steps were moved to a file beside the save." if self.archives else ""
            raise Refusal(f"There is nothing to undo.{moved}")
        self.give_up_history()
        return self._move(self.history, self.future, "history")

    def give_up_history(self) -> None:
        """Call before steps leave it, so that another window does not take them for lost."""
        self.undone = (*self.undone, (self.revision, self.history.checksum))[-MOST_UNDONE:]

    def redo(self) -> Step:
        if not self.future:
            raise Refusal("There is nothing to redo.")
        return self._move(self.future, self.history, "future")

    def _move(self, source: Steps, to: Steps, place: str) -> Step:
        step = source.to_undo()
        self.table, back = changes.swap(self.table, step.changes, place)
        source.pop()
        to.push(evolve(step, changes=back))
        self.draft = None
        return step
