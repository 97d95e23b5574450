"""The exact odds of two who attack each other until one falls."""

from fractions import Fraction
from typing import Any, NamedTuple

from djinn_rules.odds import exact
from djinn_rules.odds.sketch import Sketch, Work
from djinn_rules.refusal import Refusal

BUDGET = 30_000


class Duel(NamedTuple):
    win: Any
    lose: Any
    stalemate: Any
    rounds: Any  # None if the fight may never end.


def duel(sketch: Sketch[Any]) -> Work[Duel]:
    zero, one = sketch.number(Fraction(0)), sketch.number(Fraction(1))
    first, second = (who.status in ("fighting", "away", "yielded") for who in sketch.cast)
    if not first and not second:
        raise Refusal("Both are already out of the fight. Name two who can still fight.")
    if not first or not second:
        return Duel(one * first, one * second, zero, zero)
    try:
        solution = yield from exact.solve(sketch, BUDGET)
    except exact.TooMany:
        raise Refusal("That duel is too long to work out exactly. See the forecast.") from None
    shares = {(True, False): zero, (False, True): zero, (True, True): zero}
    for state, weight in solution.endings.items():
        shares[state[0][0] > 0, state[0][1] > 0] += weight
    win, lose, stalemate = shares.values()
    return Duel(win, lose, stalemate, None if stalemate else solution.rounds)
