"""The dice that are already in for a roll: rolling more, and what other steps do to them."""

from collections.abc import Collection
from contextlib import suppress
from typing import Literal, NamedTuple

from djinn_rules.core.dice import Dice, Owed, seeded
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_saves.format.save import Draft, Save
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import ROLL, WAIT, Digits
from djinn_tui.commands.run import recall
from djinn_tui.session.waits import Die, die_for


def rolled(save: Save, owed: Owed, typed: str) -> str:
    """The digit after `typed`. It comes from the save's seed, so an undo cannot roll it anew."""
    seed = seeded(save.table.seed, f"seats/{len(save.history)}", len(typed))
    faces = Dice(seed, 0).roll(owed.who, owed.need)
    return str(min(faces) if owed.need.throw == "low" else faces[0])


def up_to_a_seat(save: Save, die: Die, seated: Collection[int]) -> Digits:
    """The dice from `die` on, as far as the next that another of the `seated` heroes owes."""
    typed, owed = die.typed, die.owed
    others = set(seated) - {owed.who.id} if owed else set()
    while owed and others:
        typed += rolled(save, owed, typed)
        after = die_for(save.table, die.command, typed)
        owed = after.owed if after else None
        if owed and owed.who.id in others:
            return Digits(typed, roll_rest=False)
    return Digits(typed)


def short_of_a_seat(save: Save, command: Command, seated: Collection[int]) -> Digits:
    """The dice for a command that the app is to roll, up to the first of a `seated` hero's."""
    die = None
    if seated and not (command.slow or command.paced):
        with suppress(Refusal):  # Doing the command will say why.
            die = die_for(save.table, command)
    if die is None or die.owed is None:
        return ROLL
    return WAIT if die.owed.who.id in seated else up_to_a_seat(save, die, seated)


def _purpose(table: Table, command: Command, typed: str) -> object:
    """Whose the next die is, and what for. It leaves out all that a correction may change."""
    try:
        die = die_for(table, command, typed)
    except Refusal:
        return None
    if die and (owed := die.owed):
        return owed.who.id, owed.colour, owed.need.stat, owed.need.throw, owed.second
    return die and die.name


def _still_good(die: Die, before: Table, command: Command, after: Table) -> str | None:
    """Those of the dice before `die` that can go to `command`, now that the table has changed.

    Each must be the same thrower's, for the same stat, and one more must still be wanted: a
    correction never finishes a roll. It is None if `command` is another roll altogether.
    """
    kept = None
    for count in range(len(die.typed) + 1):
        typed = die.typed[:count]
        now = _purpose(after, command, typed)
        same = now == _purpose(before, die.command, typed)
        if now is None or not (same or count):
            break
        kept = typed
        if not same:
            break
    return kept


def carried(die: Die, before: Table, after: Table, obvious: Command | None) -> Draft | None:
    """What is left of a half-typed roll after another step, such as a correction.

    The dice go to the `obvious` move, as after a change of target, or else to the same command.
    """
    candidates = [obvious] if obvious else []
    with suppress(Refusal):
        candidates.append(recall(after, die.command.order(before)))
    for command in candidates:
        kept = _still_good(die, before, command, after)
        if kept or (kept is not None and not obvious):
            return Draft(str(command), kept, command.order(after))
    return None


class DiceIn(NamedTuple):
    """A roll's first dice and their place in the history, to learn later what became of them."""

    draft: Draft
    steps: int  # In the history, when they were typed.

    @classmethod
    def of(cls, save: Save) -> "DiceIn | None":
        return cls(save.draft, len(save.history)) if save.draft else None

    def fate(self, save: Save) -> Literal["waiting", "used", "undone", "dropped"]:
        newer, draft = len(save.history) - self.steps, save.draft
        since = save.history.told_lately(max(0, newer))
        if any(step.command == self.draft.command for step in since):
            return "used"
        if draft and draft.digits.startswith(self.draft.digits):
            return "waiting"
        if newer <= 0 and (draft is None or draft.command == self.draft.command):
            return "undone"
        return "dropped"
