"""How many foes make a fight as hard as a word of the forecast."""

from collections.abc import Callable
from typing import NamedTuple

from djinn_rules.core.plan import Difficulty
from djinn_rules.core.table import HEROES
from djinn_rules.odds import forecast
from djinn_rules.odds.forecast import WORDS, Forecast
from djinn_rules.odds.sketch import Sketch, Work

LARGEST_BAND = 20
BAND_FIGHTS = 400  # ±5%, where one foe more or less is usually worth 15 points or more.
PROBE_FIGHTS = 36  # ±16%, which is enough to say whether to try more foes or fewer.
CROWD = 5  # With more fighters, one more moves the odds less, and the fights are fewer in step.
CLOSE = 0.3  # Two probes whose gaps from the mark differ by less may be the wrong way round.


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
    wanted, probed = middle_of(word), dict[int, float]()
    few, many = 0, LARGEST_BAND + 1  # So few are too easy, and so many too hard.
    while few + 1 < many:
        size = min(2 * few or 1, (few + many + 1) // 2)
        probed[size] = (yield from forecast.simulate(against(size), PROBE_FIGHTS)).win[HEROES]
        if probed[size] > wanted:
            few = size
        else:
            many = size
    gaps = {size: abs(probed[size] - wanted) for size in (few, many) if size in probed}
    finalists = []
    for size in (size for size, gap in gaps.items() if gap < min(gaps.values()) + CLOSE):
        sketch = against(size)
        fights = BAND_FIGHTS * CROWD // max(CROWD, len(sketch.cast))
        result = yield from forecast.simulate(sketch, fights)
        finalists.append(FittedBand(size, result))
    return min(finalists, key=lambda band: abs(band.forecast.win[HEROES] - wanted))
