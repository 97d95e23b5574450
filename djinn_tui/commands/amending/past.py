"""The steps that can be amended, each with the tables on its two sides."""

from collections.abc import Iterator
from itertools import islice

from attrs import evolve, field, frozen

from djinn_rules.core.facts import Roll
from djinn_rules.core.refusal import Refusal, plural
from djinn_rules.core.table import Table
from djinn_saves.format import changes
from djinn_saves.format.history import Step
from djinn_saves.format.save import Save
from djinn_saves.story import identities
from djinn_tui.commands.language.args import Gone
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.run import Result, parse, recall


@frozen
class Past:
    """A step that was taken. Its tables are worked back from today's, edits by hand and all."""

    step: Step
    before: Table
    after: Table
    # What today's rules make of it, by the counters at the time. A dialog asks at every key.
    reruns: dict[tuple[int, int], Result | None] = field(factory=dict, init=False, eq=False)

    @property
    def rolls(self) -> list[Roll]:
        return [roll for fact in self.step.facts for roll in fact.rolls]

    def name_of(self, number: int) -> str:
        planned = (who for plan in self.before.prepared for who in plan.characters)
        everyone = (*self.before.everyone, *planned)
        return next((who.name for who in everyone if who.id == number), "Someone")

    def command(self, table: Table) -> Command:
        """The step's command for `table`, about the same characters whatever their names."""
        order = self.step.order or parse(self.before, self.step.command)[0].order(self.before)
        try:
            return recall(table, order)
        except Gone as gone:
            raise Refusal(f"{self.name_of(gone.number)} is not there.") from None

    def counted_as(self, table: Table) -> "Past":
        """The same, with the counts of dice and ids that `table` has, which never go back."""
        before, after = (
            evolve(side, rolled=table.rolled, last_id=table.last_id)
            for side in (self.before, self.after)
        )
        return Past(self.step, before, after)


def in_reach(save: Save) -> Iterator[Step]:
    """The steps of the running encounter, newest first, as far as its start."""
    for step in save.history.told_back() if save.table.running else ():
        yield step
        if not step.round:
            return


def rewound(save: Save, back: int) -> list[Past]:
    """The last steps, oldest first."""
    if not save.table.running:
        raise Refusal("Only a running encounter can be amended. Use undo, or set.")
    past, after = [], save.table
    for step in islice(in_reach(save), back):
        before = changes.apply(after, step.changes, "history")
        past.append(Past(identities.identified(step, before, after), before, after))
        after = before
    if len(past) < back:
        raise Refusal(f"This encounter has {plural(len(past), 'step')} to amend, not {back}.")
    return past[::-1]
