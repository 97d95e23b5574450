"""What an amendment changes, as facts: turning points first, and then every other value."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import attrs
from attrs import evolve

from djinn_rules.core import timers
from djinn_rules.core.combatant import Bonus, Combatant, Condition
from djinn_rules.core.events import MEANINGS, Event
from djinn_rules.core.facts import Edit, Fact
from djinn_rules.core.plan import Countdown, Prepared
from djinn_rules.core.refusal import plural
from djinn_rules.core.table import Table
from djinn_rules.core.values import spell_out
from djinn_rules.games import rules_of
from djinn_rules.tales.state import tales_of
from djinn_saves.format.history import Step

# fmt: off
# Fields that only the app reads, or that have a sentence of their own.
UNSAID = {
    "id", "scratched_in", "fled_in", "retreated_in", "tiebreak", "recovers_after_round",
    "everyone", "round", "turn", "rules", "storyline", "seed", "rolled",
    "last_id", "numbered", "drawn", "wish_made", "seen_as", "numbers_seen", "watching", "own_side",
    "on_stage",
}
# fmt: on
POINTING = ("target", "opening", "weak_spots", "victor", "wish_token")  # Their values are ids.
ROUND_MARKS = ("attacked_in", "acted_in")


class Point(NamedTuple):
    """A turning point of the story."""

    event: Event
    how: str
    who_id: int


def _point(fact: Fact) -> Point:
    if fact.event == "stunt" and fact.outcome == "held":
        return Point(fact.event, "failure", fact.who_id)
    if fact.event in ("wish", "test", "contest", "stunt"):
        return Point(fact.event, fact.outcome, fact.who_id)
    return Point(fact.event, fact.text if fact.event in ("fate", "note") else "", fact.who_id)


def _turning_points(old: list[Step], new: list[Step], table: Table) -> Iterator[Fact]:
    before, after = (
        [fact for step in steps for fact in step.facts if fact.meaning.turning_point]
        for steps in (old, new)
    )
    old_names = {fact.who_id: fact.who for fact in before}
    names = old_names | {fact.who_id: fact.who for fact in after}
    was, now = Counter(map(_point, before)), Counter(map(_point, after))
    lost = list((was - now).elements())

    def told(point: Point, name: str) -> Fact:
        fact = Fact("amended", name, text=point.how, outcome="now", manner=table.manner)
        return evolve(fact, who_id=point.who_id, detail=point.event)

    for point in (now - was).elements():
        fact = told(point, names[point.who_id])
        other = next((p for p in lost if (p.event, p.how) == (point.event, point.how)), None)
        if other:
            lost.remove(other)
            whom = old_names[other.who_id]
            fact = evolve(fact, outcome="instead", whom=whom, whom_id=other.who_id)
        yield fact
    for point in lost:
        yield evolve(told(point, old_names[point.who_id]), outcome="no longer")


def _in_words(value: object) -> str:
    match value:
        case None | "" | ():
            return "none"
        case tuple():
            return "; ".join(map(_in_words, value))
        case Bonus(amount, stat):
            return f"{amount:+} {stat.title()}" if stat else f"{amount:+}"
        case Condition(name, shifts, ends):
            span = f"until {value.until}" if ends is None else f"to round {ends}"
            return f"{name} ({', '.join(filter(None, (timers.shifts_in_words(shifts), span)))})"
        case Countdown(name, ends, hidden, brings):
            notes = [f"round {ends}", *(f"brings {name}" for name in _counted(brings))]
            return f"{name} ({', '.join([*notes, 'hidden'] if hidden else notes)})"
        case Prepared(name, characters, played=played):
            notes = list(_counted(characters)) or [plural(0, "character")]
            notes += [f"{'enter' if cue.comes_on else 'bench'} {cue.name}" for cue in value.cues]
            return f"{name} ({', '.join([*notes, 'played'] if played else notes)})"
    if not attrs.has(type(value)):
        return spell_out(value)
    return str(getattr(value, "name", None) or " ".join(map(_in_words, attrs.astuple(value))))  # type: ignore[arg-type]


def _counted(cast: Iterable[Combatant]) -> Iterator[str]:
    for name, count in Counter(who.name for who in cast).items():
        yield name if count == 1 else f"{count} × {name}"


def _values(record: Combatant | Table, table: Table) -> dict[str, object]:
    """Every field that the Sultan could see or feel, so that a new field is never missed."""
    values: dict[str, object] = {}
    for key, value in attrs.asdict(record, recurse=False).items():
        if key in ROUND_MARKS:
            values["has acted"] = table.running and value >= table.round
        elif key in POINTING:
            ids = value if isinstance(value, tuple) else [value]
            values[key] = tuple(table.by_id[number] for number in ids if number in table.by_id)
        elif key not in UNSAID:
            values[key] = value
    return values


def _of_the_table(table: Table) -> dict[str, object]:
    tales = tales_of(table)
    values = _values(table, table) | rules_of(table)
    values |= {"stakes": tales.stakes, "episode": tales.episode, "rivals": tales.rivals}
    if tales.tale and tales.script:
        things = tales.script.things
        values["the tale's scene"] = tales.script.scenes[tales.tale.scene].title
        values["the tale's ending"] = tales.tale.ending
        values["held"] = tuple(things[k].name if k in things else k for k in tales.tale.holds)
    if saga := tales.saga:
        values |= {"the saga's chapter": saga.chapter, "the saga's ending": saga.ending}
        values |= {"friends": saga.friends, "gifts": tuple(gift.name for gift in saga.gifts)}
        values["renown"] = saga.renown
    return values


def _same(old: object, new: object) -> bool:
    """Pointing at the same people is the same, whatever has happened to them."""
    if isinstance(old, tuple) and isinstance(new, tuple) and old and isinstance(old[0], Combatant):
        return [who.id for who in old] == [who.id for who in new]
    return old == new


def _edits(old: dict[str, object], new: dict[str, object]) -> tuple[Edit, ...]:
    edits = []
    for key in old | new:
        if not _same(old.get(key), new.get(key)):
            before, after = _in_words(old.get(key)), _in_words(new.get(key))
            edits.append(Edit(key, before, "otherwise" if before == after else after))
    return tuple(edits)


def _of_a_character(who: Combatant, table: Table, told: list[Fact]) -> dict[str, object]:
    values = _values(who, table)
    for fact in told:
        if who.id in (fact.who_id, fact.whom_id):
            point = next(each for event, each in MEANINGS.items() if event == fact.detail)
            values.pop(point.changes, None)
    return values


def _characters(was: Table, table: Table, told: list[Fact]) -> Iterator[Fact]:
    comings = [fact for fact in told if fact.detail in ("add", "remove")]
    accounted_for = {number for fact in comings for number in (fact.who_id, fact.whom_id)}
    for number, who in {**table.by_id, **was.by_id}.items():
        then, now = was.by_id.get(number), table.by_id.get(number)
        fact = Fact("amended", who.name, who_id=who.id, outcome="differs")
        if then and now:
            old, new = _of_a_character(then, was, told), _of_a_character(now, table, told)
            if edits := _edits(old, new):
                yield evolve(fact, edits=edits)
            left = table.rounds_to_recover(now)
            if left and was.rounds_to_recover(then) not in (None, left):
                yield evolve(fact, number=left, outcome="timer")
        elif number not in accounted_for:
            here = Edit("at the table", spell_out(bool(then)), spell_out(bool(now)))
            yield evolve(fact, edits=(here,))


def between(old: list[Step], was: Table, new: list[Step], table: Table) -> list[Fact]:
    """How the `new` steps and their table differ from the `old` ones and the table that `was`."""
    facts = list(dict.fromkeys(_turning_points(old, new, table)))
    facts += list(_characters(was, table, facts))
    if table.actor and was.actor and table.actor.id != was.actor.id:
        facts.append(Fact("amended", table.actor.name, was.actor.name, outcome="turn"))
    if table.round != was.round:
        facts.append(Fact("amended", number=table.round, outcome="round"))
    if edits := _edits(_of_the_table(was), _of_the_table(table)):
        facts.append(Fact("amended", outcome="differs", edits=edits))
    return facts or [Fact("amended")]
