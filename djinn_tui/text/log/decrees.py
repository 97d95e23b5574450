"""The Sultan's changes to a character, as events of the story."""

from collections.abc import Iterator

from attrs import evolve

from djinn_rules.core.events import Event
from djinn_rules.core.facts import Edit, Fact
from djinn_rules.core.refusal import listing
from djinn_tui.text.markup.spans import Line

# What only runs the game. A reader knows everyone by one name.
BACKSTAGE = ("name", "hidden", "auto", "temperament", "initiative", "about", "alias")
BY_HAND: dict[str, Event] = {"away": "flee", "yielded": "yield", "out": "out"}


def _new_status(fact: Fact, status: Edit) -> Fact:
    if status.new != "fighting":
        return evolve(fact, event=BY_HAND.get(status.new, "fate"), text=status.new, edits=())
    if status.old in ("away", "yielded"):
        return evolve(fact, event="return", edits=())
    return evolve(fact, edits=(status,))


def events(fact: Fact, dice: bool) -> Iterator[Fact]:
    """One correction as the things that it makes happen. With the `dice`, none is left out."""
    changed = [edit for edit in fact.edits if edit.old != edit.new]
    apart = [edit for edit in changed if edit.field in ("side", "status")]
    rest = [edit for edit in changed if edit not in apart and (dice or edit.field not in BACKSTAGE)]
    if rest:
        yield evolve(fact, edits=tuple(rest))
    for edit in apart:
        yield _new_status(fact, edit) if edit.field == "status" else evolve(fact, edits=(edit,))


def words(fact: Fact) -> Line:
    """For a `set` that `events` has given."""
    if (name := fact.edited("name")) and len(fact.edits) == 1:
        return [(name.old, "bold"), (" is now known as ", ""), (name.new, "bold"), (".", "")]
    if side := fact.edited("side"):
        return [(fact.who, "bold"), (f" goes over to the {side.new}.", "")]
    if status := fact.edited("status"):
        back = "is brought back to life" if status.old == "slain" else "is fit to fight again"
        return [(fact.who, "bold"), (f" {back}.", "")]
    changes = (f"{edit.field.replace('_', ' ')} is now {edit.new}" for edit in fact.edits)
    return [("By the Sultan's word, ", ""), (fact.who, "bold"), (f"'s {listing(changes)}.", "")]
