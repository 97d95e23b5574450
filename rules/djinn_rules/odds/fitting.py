"""How many foes make a fight as hard as a word of the forecast."""

from collections.abc import Callable
from typing import NamedTuple

from djinn_rules.core.table import HEROES, Difficulty
from djinn_rules.odds import forecast
from djinn_rules.odds.forecast import WORDS, Forecast
from djinn_rules.odds.sketch import Sketch, Work

LARGEST_BAND = 20
BAND_FIGHTS = 400  # ±5%, where one foe more or less is usually worth 15 points or more.


class FittedBand(NamedTuple):
    """Some foes of one sort, and how the heroes would fare against them."""

    size: int
    forecast: Forecast


def middle_of(word: Difficulty) -> float:
    """Of the heroes' chances that the forecast calls by that word."""
    at = [each for _, each in WORDS].index(word)
    return (WORDS[at][0] + WORDS[at - 1][0]) / 2


def nearest(against: Callable[[int], Sketch], word: Difficulty) -> Work[FittedBand]:
    """The number of foes, from 1, that comes nearest to the word. `against` sketches that many."""
    wanted, tried = middle_of(word), list[FittedBand]()
    few, many = 0, LARGEST_BAND + 1  # So few are too easy, and so many too hard.
    while few + 1 < many:
        size = min(2 * few or 1, (few + many + 1) // 2)
        result = yield from forecast.simulate(against(size), BAND_FIGHTS)
        tried.append(FittedBand(size, result))
        if result.win[HEROES] > wanted:
            few = size
        else:
            many = size
    closest = (band for band in tried if band.size in (few, many))
    return min(closest, key=lambda band: abs(band.forecast.win[HEROES] - wanted))
