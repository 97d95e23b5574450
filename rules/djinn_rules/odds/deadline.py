"""The heroes' chance of winning a fight that has a clock."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from djinn_rules.core.table import HEROES, Table
from djinn_rules.core.verdict import reason_of
from djinn_rules.odds.exact import Branches, Frozen, Spread, after_round
from djinn_rules.odds.forecast import Chance
from djinn_rules.odds.sketch import AWAITED, Sketch, blows_left, finish

FIGHTS = 2_400  # Shared out among the cast, so three fighters get 800, for ±3%.
LONGEST = 300  # Rounds after which a fight counts as a stalemate.
NEGLIGIBLE = 0.0005

Futures = list[tuple[float, Table]]  # The tables that a course may lead to, each with its chance.


class Prospect(NamedTuple):
    """The chance of winning at all, and that of winning before the clock runs out."""

    win: float
    in_time: float


class Race:
    """A fight against its clock. It judges each round's end as the rules would."""

    def __init__(self, table: Table, sketch: Sketch) -> None:
        objective, deadline, cast = table.objective, table.deadline, list(enumerate(sketch.cast))
        self.sketch = sketch
        self.ours = [at for at, who in cast if who.side == HEROES]
        self.theirs = [at for at, who in cast if who.side != HEROES]
        if objective and objective.leader:
            self.theirs = [at for at, who in cast[: sketch.present] if who.id == objective.leader]
        self.loses = bool(deadline and deadline.loses)
        self.rounds = table.rounds_left(table.clock.ends_after_round) if table.clock else LONGEST
        if deadline and deadline.missed:
            self.rounds = 0

    def result(self, left: Sequence[int], played: int) -> bool | None:
        """Whether the heroes have won after so many rounds, or None while it is undecided."""
        late = played >= self.rounds
        here = any(left[at] > 0 for at in self.ours)
        if here and not any(left[at] > 0 for at in self.theirs):
            return True
        coming = not late and any(left[at] == AWAITED for at in self.ours)
        if (late and self.loses) or played >= LONGEST or not (here or coming):
            return False
        return None

    def exactly(self) -> Prospect:
        branches = Branches(self.sketch, budget=10**9)
        now, steps = finish(branches.spread(self.sketch.opening)), dict[Frozen, Spread]()
        win = in_time = 0.0
        for played in range(LONGEST + 1):
            after: Spread = defaultdict(float)
            for state, weight in now.items():
                result = self.result(blows_left(state), played)
                if result:
                    win += weight
                    in_time += weight if played <= self.rounds else 0
                elif result is None:
                    if state not in steps:
                        play = partial(after_round, self.sketch, state)
                        steps[state] = finish(branches.spread(play))
                    for to, chance in steps[state].items():
                        after[to] += weight * chance
            if sum(after.values()) < NEGLIGIBLE:
                break
            now = after
        return Prospect(win, in_time)

    def simulated(self, fights: int) -> Prospect:
        luck, wins, in_time = Chance(0), 0, 0
        for _ in range(fights):
            state, played = self.sketch.opening(luck), 0
            while (result := self.result(blows_left(state), played)) is None:
                self.sketch.play_round(state, luck)
                played += 1
            if result:
                wins += 1
                in_time += 1 if played <= self.rounds else 0
        return Prospect(wins / fights, in_time / fights)


def prospect(table: Table, sketch: Sketch, fights: int = FIGHTS) -> Prospect:
    """If everyone fights on. It is exact for two, and simulated for more."""
    if reason_of(table) == "too late" or not sketch.cast:
        return Prospect(0, 0)
    race, size = Race(table, sketch), len(sketch.cast)
    found = race.exactly() if size <= 2 else race.simulated(max(20, fights // size))
    return found._replace(in_time=0) if table.deadline and table.deadline.missed else found
