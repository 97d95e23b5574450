"""What an amendment changes, as facts."""

from collections import Counter
from collections.abc import Iterable, Iterator

from attrs import evolve

from djinn_rules.core.facts import Fact
from djinn_rules.core.table import Table
from djinn_saves.history import Step

# fmt: off
TURNING_POINTS = (
    "hit", "out", "scratch", "armour-damaged", "unhorsed", "spectacular", "fate", "recover", "flee",
    "caught", "yield", "wish", "test", "contest", "add", "remove",
)
# fmt: on

Point = tuple[str, str, str]  # The event, how it came out, and to whom.


def _points(steps: Iterable[Step]) -> Counter[Point]:
    facts = (fact for step in steps for fact in step.facts[:] if fact.event in TURNING_POINTS)
    return Counter((fact.event, _how(fact), fact.who) for fact in facts)


def _how(fact: Fact) -> str:
    if fact.event in ("wish", "test", "contest"):
        return fact.outcome
    return fact.text if fact.event == "fate" else ""


def _told(old: Iterable[Step], new: Iterable[Step], table: Table) -> Iterator[Fact]:
    before, after = _points(old), _points(new)
    lost = list((before - after).elements())
    for event, how, who in (after - before).elements():
        other = next((point for point in lost if point[:2] == (event, how)), None)
        if other:
            lost.remove(other)
        fact = Fact("amended", who, text=how, outcome="now", detail=event, manner=table.manner)
        yield evolve(fact, whom=other[2], outcome="instead") if other else fact
    for event, how, who in lost:
        yield Fact("amended", who, text=how, outcome="no longer", detail=event, manner=table.manner)


def between(old: list[Step], was: Table, new: list[Step], table: Table) -> list[Fact]:
    facts = list(dict.fromkeys(_told(old, new, table)))
    for who in table.characters:
        then = was.by_id.get(who.id)
        left = table.rounds_to_recover(who)
        if left and then and was.rounds_to_recover(then) not in (None, left):
            facts.append(Fact("amended", who.name, number=left, outcome="timer"))
    if table.actor and was.actor and table.actor.id != was.actor.id:
        facts.append(Fact("amended", table.actor.name, was.actor.name, outcome="turn"))
    if table.round != was.round:
        facts.append(Fact("amended", number=table.round, outcome="round"))
    return facts or [Fact("amended")]
