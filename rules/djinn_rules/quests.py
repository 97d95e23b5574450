"""Choosing foes for solo play, by the real odds."""

from collections.abc import Sequence
from random import Random
from typing import Any

from djinn_rules.games import game_of
from djinn_rules.odds.forecast import simulate
from djinn_rules.odds.sketch import finish
from djinn_rules.table import Member, Table, changed

CHANCES = {"easy": 0.9, "fair": 0.65, "deadly": 0.35}
TOLERANCE = 0.03
TRIES = 60
BRISK = 12  # Rounds. A longer fight drags, so it counts as a worse fit.

# The three elements (D10) or the two characteristics on which each sort of quest turns.
MANNERS: dict[str, dict[str, tuple[str, ...]]] = {
    "djinn": {
        "battle": ("fire", "sand", "stone"),
        "riddle": ("glass", "glass", "sand"),
        "race": ("sand", "sand", "stone"),
    },
    "swordplay": {
        "battle": ("skill", "strength"),
        "riddle": ("wisdom", "bearing"),
        "race": ("grace", "strength"),
    },
}


def set_up(table: Table[Any], manner: str) -> Table[Any]:
    field = "elements" if table.game == "djinn" else "contests"
    return changed(table, **{field: MANNERS[table.game][manner]})


def _judge(table: Table[Any], foes: Sequence[Member], fights: int) -> tuple[float, float]:
    """The heroes' chance, and how much the fight would drag."""
    first = max([0, *(who.id for who in table.characters)]) + 1
    cast = [changed(foe, id=number) for number, foe in enumerate(foes, first)]
    trial = changed(table, characters=(*table.characters, *cast))
    result = finish(simulate(game_of(table).sketch(trial, float), fights))
    drag = max(0.0, (result.rounds or 1000) - BRISK) / 300
    return result.win[result.ours], drag


def met(foe: Member) -> str:
    """The key under which a table counts meetings, so that a story seldom repeats a foe."""
    return f"met {foe.name}"


def choose_foes(
    table: Table[Any], bestiary: Sequence[Member], difficulty: str, rng: Random
) -> list[Member]:
    """A band that the heroes beat about as often as `difficulty` says."""
    wanted, most = CHANCES[difficulty], min(2 + 2 * len(table.characters), 8)
    freshness = [20.0 ** -min(table.drawn.get(met(foe), 0), 9) for foe in bestiary]
    tried: list[tuple[float, list[Member]]] = []
    for attempt in range(TRIES):
        leader, follower = rng.choices(bestiary, freshness, k=2)
        band = [_varied(table, leader, rng) if attempt > TRIES // 6 else leader]
        while True:
            chance, drag = _judge(table, band, 40)
            if abs(chance - wanted) + drag < 0.16:
                chance, drag = _judge(table, band, 500)
            tried.append((abs(chance - wanted) + drag, band))
            if chance <= wanted + TOLERANCE or len(band) >= most or drag > 0.3:
                break
            band = [*band, follower]
        if min(miss for miss, _ in tried) <= TOLERANCE:
            break
    return min(tried, key=lambda entry: entry[0])[1]


def _varied(table: Any, foe: Member, rng: Random) -> Member:
    """A slightly better or worse one, for when no plain entry fits."""
    stats, top = (table.elements, 5) if table.game == "djinn" else (table.contests, 6)
    nudged = {stat: max(1, min(top, foe.stats[stat] + rng.randint(-1, 1))) for stat in stats}
    return changed(foe, **nudged)
