"""The history as a reader should have it: one name for each person, and notes as they now read."""

import re
from collections.abc import Iterable, Mapping

from attrs import evolve

from djinn_rules.core.facts import Fact
from djinn_saves import notes
from djinn_saves.history import Step
from djinn_tui.text import narration

Dated = list[tuple[int, Fact]]  # One step's facts, each with its round.
NAMING = ("flavour", "why", "idle")  # The app wrote names into the text of these.


def corrected(fact: Fact, key: str) -> str:
    """What a `set` changed one field to, if it did. Its text is all that any save holds of that."""
    change = rf"(?:^|, ){key} .*? → (.*?)(?=, [a-z]+ [^→]*→|$)"
    found = re.search(change, fact.text) if fact.event == "set" else None
    return found[1].replace(", ", ",") if found else ""


def _renamed(fact: Fact, names: Mapping[str, str]) -> Fact:
    text = fact.text
    if fact.event in NAMING:
        old = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        text = re.sub(rf"(?<!\w)(?:{old})(?!\w| \d)", lambda found: names[found[0]], text)
    rolls = tuple(evolve(roll, who=names.get(roll.who, roll.who)) for roll in fact.rolls)
    who, whom = (names.get(name, name) for name in (fact.who, fact.whom))
    return evolve(fact, who=who, whom=whom, text=text, rolls=rolls)


def fair_copy(steps: Iterable[Step]) -> list[Dated]:
    """Read from the end, where everyone has their last name."""
    names: dict[str, str] = {}
    copy: list[Dated] = []
    for step in reversed(notes.in_order(steps)):
        facts: Dated = []
        for number, fact in reversed(narration.dated(step)):
            if new := corrected(fact, "name"):
                names[fact.who] = names.pop(new, new)
            facts.append((number, _renamed(fact, names) if names else fact))
            if fact.event == "add":  # Anyone earlier of that name is someone else.
                names.pop(fact.who, None)
        copy.append(facts[::-1])
    return copy[::-1]
