"""The history as a reader should have it: one name for each person, and notes as they now read."""

from collections.abc import Iterable

from attrs import evolve

from djinn_rules.core.facts import Fact
from djinn_rules.core.table import Table
from djinn_saves.format.history import Step
from djinn_saves.story import identities, notes
from djinn_tui.text.log import narration
from djinn_tui.text.players import witnessed

Dated = list[tuple[int, Fact]]  # One step's facts, each with its round.


class LastNames:
    """Calls everyone by the last name that they had. Give it the facts newest first."""

    def __init__(self, table: Table) -> None:
        self.names = {who.id: who.name for who in table.everyone}
        self.strangers: dict[str, int] = {}

    def _person(self, number: int, name: str) -> tuple[int, str]:
        if not name:
            return 0, ""
        if not number:  # The save was edited by hand, so their name is all that is known.
            number = self.strangers.setdefault(name, -1 - len(self.strangers))
        return number, self.names.setdefault(number, name)

    def renamed(self, fact: Fact) -> Fact:
        if fact.event in ("kept", "warning"):  # Their names may be those of bestiary entries.
            return fact
        new_name = fact.edited("name")
        who_id, who = self._person(fact.who_id, new_name.new if new_name else fact.who)
        whom_id, whom = self._person(fact.whom_id, fact.whom)
        rolls = tuple(evolve(r, who=self._person(r.who_id, r.who)[1]) for r in fact.rolls)
        return evolve(fact, who=who, who_id=who_id, whom=whom, whom_id=whom_id, rolls=rolls)


def fair_copy(table: Table, steps: Iterable[Step]) -> list[Dated]:
    """The steps that led to `table`, oldest first. They are read from the end."""
    names = LastNames(table)
    copy: list[Dated] = []
    for step in notes.as_reworded(identities.back_from(table, reversed(list(steps)))):
        facts = [(number, names.renamed(fact)) for number, fact in reversed(narration.dated(step))]
        copy.append(facts[::-1])
    return copy[::-1]


def players_copy(table: Table, steps: Iterable[Step]) -> list[Dated]:
    """The same, with only what the players saw, and everyone by the name of the time."""
    copy = [
        [
            (number, seen)
            for number, fact in narration.dated(step)
            for seen in ([Fact("bring")] if fact.event == "bring" else witness.facts(fact))
        ]
        for step, witness in witnessed.steps_back(table, reversed(list(steps)))
    ]
    return copy[::-1]
