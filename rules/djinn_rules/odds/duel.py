"""The exact odds of two who attack each other until one falls."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.combatant import UNBEATEN, Combatant
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import T
from djinn_rules.odds import exact
from djinn_rules.odds.sketch import AsShare, Share, Sketch, Work

BUDGET = 30_000


class Duel(NamedTuple):
    """How a duel ends for the first of the pair."""

    win: Share
    lose: Share
    stalemate: Share
    rounds: Share | None  # None if the fight may never end.


def duel(sketch: Sketch) -> Work[Duel]:
    zero, one = sketch.number(Fraction(0)), sketch.number(Fraction(1))
    first, second = (who.status in UNBEATEN for who in sketch.cast)
    if not first and not second:
        raise Refusal("Both are already out of the fight. Name two who can still fight.")
    if not second:
        return Duel(one, zero, zero, zero)
    if not first:
        return Duel(zero, one, zero, zero)
    try:
        solution = yield from exact.solve(sketch, BUDGET)
    except exact.TooMany:
        raise Refusal("That duel is too long to work out exactly. See the forecast.") from None
    win = lose = stalemate = zero
    for state, weight in solution.endings.items():
        winner = sketch.judge(state)
        if winner == sketch.sides[0]:
            win += weight
        elif winner:
            lose += weight
        else:
            stalemate += weight
    return Duel(win, lose, stalemate, None if stalemate else solution.rounds)


def alone(
    sketch: Callable[[T, AsShare], Sketch], table: T, who: Combatant, foe: Combatant
) -> Work[Duel]:
    """The forecast for two standing foes with nobody else there. Temperaments count."""
    pair = tuple(c for other in table.characters for c in (who, foe) if c.id == other.id)
    odds = yield from duel(sketch(evolve(table, everyone=pair, countdowns=()), float))
    return odds if pair[0] is who else odds._replace(win=odds.lose, lose=odds.win)
