"""The exact odds of two who attack each other until one falls."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Combatant, T
from djinn_rules.odds import exact
from djinn_rules.odds.sketch import AsShare, Share, Sketch, Work

BUDGET = 30_000


class Duel(NamedTuple):
    win: Share
    lose: Share
    stalemate: Share
    rounds: Share | None  # None if the fight may never end.


def duel(sketch: Sketch) -> Work[Duel]:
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


def alone(
    sketch: Callable[[T, AsShare], Sketch], table: T, who: Combatant, foe: Combatant
) -> Work[Duel]:
    """The forecast for two standing foes with nobody else there. So the craven yield."""
    pair = tuple(c for other in table.characters for c in (who, foe) if c.id == other.id)
    odds = yield from duel(sketch(evolve(table, characters=pair, countdowns=()), float))
    return odds if pair[0] is who else odds._replace(win=odds.lose, lose=odds.win)
