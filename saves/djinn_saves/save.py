"""A saved game in memory: the table as it stands, and the way back and forward."""

from collections.abc import Sequence
from typing import Annotated

from attrs import define, evolve, field, frozen

from djinn_rules.core.facts import Fact
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.core.values import Letters
from djinn_saves import changes
from djinn_saves.history import Step, Steps


@frozen
class Draft:
    """A command that is waiting for its dice, with the digits typed so far."""

    command: str
    digits: Annotated[str, Letters(0, 2000)] = ""


def step_between(before: Table, command: str, facts: Sequence[Fact], after: Table) -> Step:
    return Step(command, before.round, tuple(facts), changes.between(after, before))


@define
class Save:
    table: Table
    history: Steps = field(factory=Steps)
    future: Steps = field(factory=Steps)  # Undone steps, the next to redo last.
    draft: Draft | None = None
    revision: int = 0
    archives: int = 0  # Files beside the save that hold its oldest history.

    def record(
        self,
        command: str,
        facts: Sequence[Fact],
        table: Table,
        replaces: int = 0,
        retold: Sequence[Step] = (),
    ) -> Step:
        step = step_between(self.table, command, facts, table)
        step = evolve(step, replaces=replaces, retold=tuple(retold))
        self.history.push(step)
        self.table, self.future, self.draft = table, Steps(), None
        return step

    def undo(self) -> Step:
        if not self.history:
            moved = " Older steps were moved to a file beside the save." if self.archives else ""
            raise Refusal(f"There is nothing to undo.{moved}")
        return self._move(self.history, self.future, "history")

    def redo(self) -> Step:
        if not self.future:
            raise Refusal("There is nothing to redo.")
        return self._move(self.future, self.history, "future")

    def _move(self, source: Steps, to: Steps, place: str) -> Step:
        step = next(source.newest_first())
        self.table, back = changes.swap(self.table, step.changes, place)
        source.pop()
        to.push(evolve(step, changes=back))
        self.draft = None
        return step
