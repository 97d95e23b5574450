"""Giving those who arrive in a step that is played again the ids that they had the first time.

Later steps refer to them by those ids. Anyone else gets a new one, and so inherits nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.facts import Fact
from djinn_rules.core.roster import name_key, split_number
from djinn_rules.core.table import Table
from djinn_tui.commands.amending.past import Past
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.characters import Add, Copy
from djinn_tui.commands.verbs.plans import Prepare

# Which countdown: the place of the step that set it and its own in that step, or else its name.
Origin = tuple[int | None, int] | str


class Newcomer(NamedTuple):
    """A character or a note that a step brought in."""

    id: int
    name: str  # Without its number, which an amendment may change. For a note, its text.
    plan: str = ""  # The prepared encounter that it joined, if it did not join the table.
    note: bool = False


def _stem(name: str) -> str:
    return name_key(split_number(name)[0])


def _origins(place: int | None, facts: Iterable[Fact]) -> dict[str, Origin]:
    started = (fact.text for fact in facts if fact.event == "countdown")
    return {name: (place, nth) for nth, name in enumerate(started)}


def _planned(past: Past) -> Iterable[Newcomer]:
    known = {(plan.name, who.id) for plan in past.before.prepared for who in plan.characters}
    for plan in past.after.prepared:
        for who in plan.characters:
            if (plan.name, who.id) not in known:
                yield Newcomer(who.id, _stem(who.name), name_key(plan.name))


class FormerIds:
    """Who arrived in each old step. Reinforcements belong to their countdown and to no step,
    since an amendment can make it run out in another.
    """

    def __init__(self, steps: Sequence[Past]) -> None:
        self.arrivals: list[list[Newcomer]] = []  # By the step's place.
        self.waves: defaultdict[Origin, list[int]] = defaultdict(list)
        self.origins: dict[str, Origin] = {}  # Of the countdowns that are running, by name.
        self.seated: set[int] = set()
        for place, past in enumerate(steps):
            self._learn(past)
            self.origins |= _origins(place, past.step.facts)
        self.origins = {}

    def _learn(self, past: Past) -> None:
        own = list(_planned(past))
        sizes = {timer.name: len(timer.brings) for timer in past.before.countdowns}
        due: list[Origin] = []  # One for each reinforcement who is about to arrive.
        for fact in past.step.facts:
            if fact.event == "countdown-ends":
                due += [self.origins.get(fact.text, fact.text)] * sizes.get(fact.text, 0)
            elif fact.event == "add" and due:
                self.waves[due.pop(0)].append(fact.who_id)
            elif fact.event == "add":
                own.append(Newcomer(fact.who_id, _stem(fact.who)))
            elif fact.event == "note":
                own.append(Newcomer(fact.number, fact.text, note=True))
        # A tale introduces its foes in prose, so no fact tells of their coming.
        known = {*past.before.by_id, *(f.who_id for f in past.step.facts if f.event == "add")}
        own += [Newcomer(c.id, _stem(c.name)) for c in past.after.everyone if c.id not in known]
        self.arrivals.append(own)

    def told(self, place: int | None, facts: Sequence[Fact]) -> None:
        """Take note of a step as it now reads. One that was put in has no `place`."""
        self.origins |= _origins(place, facts)
        self.seated |= {fact.who_id for fact in facts if fact.event == "add"}

    def for_step(
        self, place: int | None, command: Command, table: Table
    ) -> Callable[[Combatant | str], int | None]:
        """The answers for one run of `command` on `table`, in the place of an old step."""
        plan = name_key(command.name) if isinstance(command, Prepare) else ""
        own = [] if place is None else [each for each in self.arrivals[place] if each.plan == plan]
        timers = sorted(table.countdowns, key=lambda timer: timer.ends_after_round)
        seated = self.seated | {0}

        def reinforcement(who: Combatant) -> int | None:
            for timer in timers:
                if any(other is who for other in timer.brings):
                    wave = self.waves[self.origins.get(timer.name, timer.name)]
                    if number := next((n for n in wave if n not in seated), None):
                        seated.add(number)
                        return number
            return None

        def is_former(arrival: Newcomer, newcomer: Combatant | str) -> bool:
            if isinstance(newcomer, str):
                return arrival.note and arrival.name == newcomer
            # One `add` in the place of another corrects who it was that came.
            same = isinstance(command, Add | Copy) or arrival.name == _stem(newcomer.name)
            return same and not arrival.note and arrival.id > 0

        def former_id(newcomer: Combatant | str) -> int | None:
            if isinstance(newcomer, Combatant) and (number := reinforcement(newcomer)):
                return number
            for arrival in own:
                if is_former(arrival, newcomer):
                    own.remove(arrival)
                    return arrival.id
            return None

        return former_id
