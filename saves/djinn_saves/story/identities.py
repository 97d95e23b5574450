"""Ids for the facts of formats 1 and 2, which knew people only by name.

They are worked out when a step is read, from the casts on its two sides, so opening costs nothing.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from djinn_rules.core.facts import Fact
from djinn_rules.core.table import Table
from djinn_saves.format import changes
from djinn_saves.format.changes import Changes
from djinn_saves.format.history import Step

# fmt: off
IDENTITY = (
    "name", "alias", "seen_as", "hidden", "side", "own_side", "benched", "on_stage", "recurring",
)
# fmt: on


def _ids(table: Table) -> dict[str, int]:
    return {who.name: who.id for who in table.everyone}


def _named_flavour(line: Fact, about: Fact) -> Fact:
    """It was written out with the name in it, and is about the fact that it follows."""
    text = re.sub(rf"(?<!\w){re.escape(about.who)}(?!\w)", "{who}", line.text)
    return evolve(line, who=about.who, text=text)


def _with_ids(facts: Sequence[Fact], before: Table, after: Table) -> Iterator[Fact]:
    ids = _ids(after) | _ids(before)
    last = Fact("note")
    for fact in facts:
        if fact.event == "add":  # A newcomer may take the name of one who has just left.
            ids[fact.who] = _ids(after).get(fact.who, 0)
        if fact.event == "flavour" and last.who and not fact.who:
            fact = _named_flavour(fact, last)
        yield evolve(
            fact,
            who_id=fact.who_id or ids.get(fact.who, 0),
            whom_id=fact.whom_id or ids.get(fact.whom, 0),
            rolls=tuple(evolve(r, who_id=r.who_id or ids.get(r.who, 0)) for r in fact.rolls),
        )
        last = fact


def identified(step: Step, before: Table, after: Table) -> Step:
    """The step with ids in its facts. One who has since been renamed by hand keeps the id 0."""
    if step.order:
        return step
    return evolve(step, facts=tuple(_with_ids(step.facts, before, after)))


def _of_the_cast(whole: Changes) -> Changes:
    """Only who is there and how they are known, which few steps change."""
    known = {
        key: fields
        for key, own in whole.characters.items()
        if (fields := {name: own[name] for name in IDENTITY if name in own})
    }
    bench = {"bench": whole.table["bench"]} if "bench" in whole.table else {}
    return Changes(bench, known, whole.remove, whole.insert, whole.order)


def with_casts(table: Table, newest_first: Iterable[Step]) -> Iterator[tuple[Step, Table, Table]]:
    """The steps that led to `table`, each with ids, and with the casts before it and after it.

    Those two tables are right only in the fields of `IDENTITY` and in whether a fight is on. They
    are one table if none of that changed.
    """
    after = table
    for step in newest_first:
        cast = _of_the_cast(step.changes)
        before = after if cast == Changes() else changes.apply(after, cast, "history")
        if before.running != bool(step.round):
            before = evolve(before, round=step.round)
        yield identified(step, before, after), before, after
        after = before


def back_from(table: Table, newest_first: Iterable[Step]) -> Iterator[Step]:
    """The steps that led to `table`, each with ids in its facts."""
    return (step for step, _, _ in with_casts(table, newest_first))
