"""How a fight with an objective comes out, which its clock may decide."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from djinn_rules.core.table import FOES, HEROES, Table
from djinn_rules.core.verdict import verdict
from djinn_rules.odds.exact import Branches, Spread, after_round
from djinn_rules.odds.sketch import Chance, Ending, Endings, Sketch, State, Work, finish

FIGHTS = 2_400  # Shared out among the cast, so three fighters get 800, for ±3%.
LONGEST = 300  # Rounds after which a fight counts as a stalemate.
NEGLIGIBLE = 0.0005

Futures = list[tuple[float, Table]]  # The tables that a course may lead to, each with its chance.


class Prospect(NamedTuple):
    """The chance of winning at all, and that of winning before the clock runs out."""

    win: float
    in_time: float


class Race:
    """A fight against its clock. It judges each round's end as `verdict` would."""

    def __init__(self, sketch: Sketch) -> None:
        table, self.sketch = sketch.table, sketch
        self.loses = bool(table.deadline and table.deadline.loses)
        self.missed = bool(table.deadline and table.deadline.missed)
        self.rounds = table.rounds_left(table.clock.ends_after_round) if table.clock else LONGEST
        self.timed = table.clock is not None
        self.ours = [at for at in sketch.everyone if sketch.sides[at] == HEROES]
        # Those who must be on the field when the clock runs out, for it to count.
        foes = (at for at in sketch.everyone if at not in self.ours)
        self.quarry = [at for at in foes if sketch.arrives[at] < self.rounds]
        if sketch.leader is not None:
            self.quarry = [sketch.leader]

    def _winner(self, state: State, played: int) -> str | None:
        if state.winner:
            return state.winner
        strikes = self.timed and played == self.rounds
        if strikes and not any(map(state.is_fighting, self.quarry)):
            return HEROES
        late = self.missed or (self.timed and played >= self.rounds)
        if late and (self.loses or not any(map(state.is_fighting, self.ours))):
            return FOES
        return None

    def _ending(self, state: State, played: int, live: bool = True) -> Ending | None:
        """None while there is more to play. One that is not `live` still waits for its clock."""
        winner = self._winner(state, played)
        waits = self.timed and played < self.rounds
        if winner or played >= LONGEST or not (live or waits):
            return Ending(winner, tuple(state.left), played)
        return None

    def exactly(self) -> Work[Endings]:
        branches = Branches(self.sketch, budget=10**9)
        now = yield from branches.spread(self.sketch.opening)
        steps: dict[State, Spread] = {}
        endings: Endings = defaultdict(float)
        for played in range(LONGEST + 1):
            after: Spread = defaultdict(float)
            for state, weight in now.items():
                stuck = state in steps and len(steps[state]) == 1 and state in steps[state]
                if ending := self._ending(state, played, not stuck):
                    endings[ending] += weight
                    continue
                if state not in steps:
                    play = partial(after_round, self.sketch, state)
                    steps[state] = yield from branches.spread(play)
                for to, chance in steps[state].items():
                    after[to] += weight * chance
            if sum(after.values()) < NEGLIGIBLE:
                break
            now = after
        total = sum(endings.values())
        return {ending: share / total for ending, share in endings.items()}

    def simulated(self, fights: int) -> Work[Endings]:
        luck, endings = Chance(0), defaultdict[Ending, float](float)
        play_round = self.sketch.play_round
        free = 0 if self.missed else self.rounds  # Until then, the clock decides nothing.
        for _ in range(fights):
            state, played, live = self.sketch.opening(luck), 0, True
            while not (ending := self._ending(state, played, live)):
                live, played = play_round(state, luck), played + 1
                while live and played < free:
                    live, played = play_round(state, luck), played + 1
            endings[ending] += 1 / fights
            yield
        return endings


def is_exact(sketch: Sketch) -> bool:
    return len(sketch.cast) <= 2 or _settled(sketch) is not None


def fights_for(sketch: Sketch, budget: int = FIGHTS) -> int:
    return max(1, budget // max(1, len(sketch.cast)))


def _settled(sketch: Sketch) -> Ending | None:
    """The table's own verdict, unless the heroes would throw it away by a pursuit."""
    found = verdict(sketch.table)
    if found and not (found.reason == "routed" and sketch.first.pursuing):
        return Ending(found.winner, tuple(sketch.first.left), 0)
    winner = sketch.judge(sketch.first)
    return Ending(winner, tuple(sketch.first.left), 0) if winner or not sketch.cast else None


def endings(sketch: Sketch, fights: int) -> Work[Endings]:
    """Exact for two, and simulated for more."""
    if ending := _settled(sketch):
        return {ending: 1.0}
    race = Race(sketch)
    return (yield from race.exactly() if is_exact(sketch) else race.simulated(fights))


def prospect(sketch: Sketch, budget: int = FIGHTS) -> Prospect:
    """The heroes' chances if every answer is the obvious one."""
    found, race = finish(endings(sketch, fights_for(sketch, budget))), Race(sketch)
    wins = {ending: share for ending, share in found.items() if ending.winner == HEROES}
    in_time = sum(share for ending, share in wins.items() if ending.rounds <= race.rounds)
    return Prospect(min(1, sum(wins.values())), 0 if race.missed else min(1, in_time))
