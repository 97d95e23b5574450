"""How the whole encounter is likely to go: exact if its states are few, or else simulated."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import sqrt
from random import Random
from typing import NamedTuple

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES
from djinn_rules.odds import exact
from djinn_rules.odds.sketch import DOWN, SLAIN, Share, Sketch, Work, blows_left

EXACT_BUDGET = 6_000
EXACT_CAST = 4
FIGHTS = 9_604  # Gives ±1% at 95% confidence.
ROUGH_FIGHTS = 1_100  # ±3%.
FEWEST_FIGHTS = 30
TURNS_A_FIGHT = 420  # Past this many on average, a crowd gets fewer fights and a wider margin.
LONGEST = 2_000  # Rounds after which a simulated fight counts as a stalemate.
CHARTED = 200

TACTICS = (
    "Everyone keeps a target until it falls, and only the craven yield. Nobody flees, wishes or "
    "hides, and those who are away come straight back. Reinforcements arrive on time. A caster "
    "uses a bolt if it beats steel. Only the impious choose to slay."
)
WORDS = ((0.97, "a stroll"), (0.78, "easy"), (0.45, "fair"), (0.15, "deadly"), (0, "hopeless"))


class Forecast(NamedTuple):
    """The chances of a whole encounter: for each side, and for each hero."""

    win: dict[str, float]
    stalemate: float
    rounds: float | None  # None if the fight may never end.
    margin: float  # 0 when exact.
    down: dict[str, float]  # For each hero, the slain included.
    slain: dict[str, float]
    lengths: list[float]  # The chance of a decision in 1, 2, 3... rounds.

    @property
    def ours(self) -> str:
        return HEROES if HEROES in self.win else next(iter(self.win))

    @property
    def difficulty(self) -> str:
        if self.stalemate > 0.5:
            return "a stalemate"
        return next(word for least, word in WORDS if self.win[self.ours] >= least)


class Chance:
    """Luck from a generator of its own, so that a forecast never touches a save's dice."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed).random

    def chance(self, p: Share) -> bool:
        return self.random() < p

    def die(self) -> int:
        return int(self.random() * 6) + 1


def forecast(sketch: Sketch) -> Work[Forecast]:
    if not sketch.cast:
        raise Refusal("Nobody here can fight, so there is nothing to forecast. Add someone.")
    yield from sketch.warm_up()
    if len(sketch.cast) <= EXACT_CAST:
        try:
            solution = yield from exact.solve(sketch, EXACT_BUDGET)
        except exact.TooMany:
            pass
        else:
            endings: dict[tuple[int, ...], float] = defaultdict(float)
            for state, weight in solution.endings.items():
                endings[blows_left(state)] += weight
            lengths = yield from exact.lengths(sketch, solution, CHARTED)
            return _summary(sketch, endings, float(solution.rounds), 0, lengths)
    return (yield from simulate(sketch))


def rough(sketch: Sketch) -> Work[Forecast]:
    """A forecast that is cheap enough to follow the play. A duel's is exact."""
    return forecast(sketch) if len(sketch.cast) <= 2 else simulate(sketch, ROUGH_FIGHTS)


def simulate(sketch: Sketch, fights: int = FIGHTS, seed: int = 0) -> Work[Forecast]:
    luck, play_round, size = Chance(seed), sketch.play_round, len(sketch.cast)
    endings: Counter[tuple[int, ...]] = Counter()
    lasted: Counter[int] = Counter()
    fought = turns = 0
    pause = max(1, 300 // size)
    if len(sketch.standing(sketch.first_blows())) < 2:
        return _summary(sketch, {tuple(sketch.first_blows()): 1.0}, 0, 0, [])
    while fought < fights and (turns < TURNS_A_FIGHT * fights or fought < FEWEST_FIGHTS):
        state, rounds = sketch.opening(luck), 1
        while play_round(state, luck) and rounds < LONGEST:
            rounds += 1
            if not rounds % pause:
                yield
        endings[tuple(blows_left(state))] += 1
        if len(sketch.standing(blows_left(state))) < 2:
            lasted[rounds] += 1
        fought += 1
        turns += rounds * size * (1 + size // 20)  # In a crowd, each turn also costs more.
        yield
    mean = sum(rounds * count for rounds, count in lasted.items()) / fought
    lengths = [lasted[n] / fought for n in range(1, min(max(lasted, default=0), CHARTED) + 1)]
    shares = {left: count / fought for left, count in endings.items()}
    return _summary(sketch, shares, mean, round(0.98 / sqrt(fought), 4), lengths)


def _summary(
    sketch: Sketch,
    endings: Mapping[tuple[int, ...], float],
    rounds: float,
    margin: float,
    lengths: list[float],
) -> Forecast:
    win, stalemate = dict.fromkeys(sketch.sides, 0.0), 0.0
    heroes = {i: who.name for i, who in enumerate(sketch.cast) if who.side == HEROES}
    down, slain = dict.fromkeys(heroes.values(), 0.0), dict.fromkeys(heroes.values(), 0.0)
    for left, share in endings.items():
        standing = sketch.standing(left)
        if len(standing) == 1:
            win[standing.pop()] += share
        else:
            stalemate += share
        for index, name in heroes.items():
            if left[index] in (DOWN, SLAIN):
                down[name] += share
            if left[index] == SLAIN:
                slain[name] += share
    return Forecast(win, stalemate, None if stalemate else rounds, margin, down, slain, lengths)
