"""How the whole encounter is likely to go: exact if its states are few, or else simulated."""

from collections import Counter, defaultdict
from math import sqrt
from typing import NamedTuple

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES
from djinn_rules.odds import deadline, exact
from djinn_rules.odds.sketch import DOWN, SLAIN, Chance, Ending, Endings, Sketch, Work

EXACT_BUDGET = 6_000
EXACT_CAST = 4
FIGHTS = 9_604  # Gives ±1% at 95% confidence.
ROUGH_FIGHTS = 1_100  # ±3%.
FEWEST_FIGHTS = 30
TURNS_A_FIGHT = 420  # Past this many on average, a crowd gets fewer fights and a wider margin.
LONGEST = 2_000  # Rounds after which a simulated fight counts as a stalemate.
CHARTED = 200

TACTICS = (
    "Everyone does what Space would. Each keeps a target while they have a chance against it, and "
    "nobody wishes, hides or tries a stunt. Only those whom the app plays run, yield or give "
    "chase. Reinforcements arrive on time. Only the impious choose to slay."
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


def forecast(sketch: Sketch) -> Work[Forecast]:
    if not sketch.cast:
        raise Refusal("Nobody here can fight, so there is nothing to forecast. Add someone.")
    yield from sketch.warm_up()
    if sketch.table.objective:
        return (yield from _by_the_clock(sketch, deadline.fights_for(sketch, 3 * FIGHTS)))
    if len(sketch.cast) <= EXACT_CAST:
        try:
            solution = yield from exact.solve(sketch, EXACT_BUDGET)
        except exact.TooMany:
            pass
        else:
            endings: Endings = defaultdict(float)
            for state, weight in solution.endings.items():
                endings[Ending(sketch.judge(state), tuple(state.left), 0)] += weight
            lengths = yield from exact.lengths(sketch, solution, CHARTED)
            found = _summary(sketch, endings, 0)
            rounds = None if found.stalemate else float(solution.rounds)
            return found._replace(rounds=rounds, lengths=lengths)
    return (yield from simulate(sketch))


def rough(sketch: Sketch) -> Work[Forecast]:
    """A forecast that is cheap enough to follow the play. A duel's is exact."""
    if len(sketch.cast) <= 2:
        return forecast(sketch)
    if sketch.table.objective:  # The very fights that give the figure for pressing on.
        return _by_the_clock(sketch, deadline.fights_for(sketch))
    return simulate(sketch, ROUGH_FIGHTS)


def _by_the_clock(sketch: Sketch, fights: int) -> Work[Forecast]:
    endings = yield from deadline.endings(sketch, fights)
    return _summary(sketch, endings, 0 if deadline.is_exact(sketch) else _margin(fights))


def _margin(fights: int) -> float:
    return round(0.98 / sqrt(fights), 4)


def simulate(sketch: Sketch, fights: int = FIGHTS, seed: int = 0) -> Work[Forecast]:
    luck, play_round, size = Chance(seed), sketch.play_round, len(sketch.cast)
    endings: Counter[Ending] = Counter()
    fought = turns = 0
    pause = max(1, 300 // size)
    if winner := sketch.judge(sketch.first):
        return _summary(sketch, {Ending(winner, tuple(sketch.first.left), 0): 1.0}, 0)
    while fought < fights and (turns < TURNS_A_FIGHT * fights or fought < FEWEST_FIGHTS):
        state, rounds = sketch.opening(luck), 1
        while play_round(state, luck) and rounds < LONGEST:
            rounds += 1
            if not rounds % pause:
                yield
        endings[Ending(state.winner, tuple(state.left), rounds)] += 1
        fought += 1
        turns += rounds * size * (1 + size // 20)  # In a crowd, each turn also costs more.
        yield
    shares = {ending: count / fought for ending, count in endings.items()}
    return _summary(sketch, shares, _margin(fought))


def _summary(sketch: Sketch, endings: Endings, margin: float) -> Forecast:
    win, stalemate = dict.fromkeys(sketch.sides, 0.0), 0.0
    heroes = {place: who.name for place, who in enumerate(sketch.cast) if who.side == HEROES}
    down, slain = dict.fromkeys(heroes.values(), 0.0), dict.fromkeys(heroes.values(), 0.0)
    lasted: dict[int, float] = defaultdict(float)
    for (winner, left, rounds), share in endings.items():
        if winner:
            win[winner] = win.get(winner, 0) + share
            lasted[rounds] += share
        else:
            stalemate += share
        for place, name in heroes.items():
            if left[place] in (DOWN, SLAIN):
                down[name] += share
            if left[place] == SLAIN:
                slain[name] += share
    mean = sum(rounds * share for rounds, share in lasted.items())
    lengths = [lasted[n] for n in range(1, min(max(lasted, default=0), CHARTED) + 1)]
    return Forecast(win, stalemate, None if stalemate else mean, margin, down, slain, lengths)
