"""How a character fares against every legal Djinn."""

from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.values import Stat, with_fields
from djinn_rules.djinn import chances, characters
from djinn_rules.djinn.model import HITS, TOP, Character, DjinnTable
from djinn_rules.odds.advice import Advice, best_first
from djinn_rules.odds.sketch import Work


class _Averages(NamedTuple):
    gives: float
    takes: float
    wins: float


@cache
def _field() -> list[Character]:
    spreads = characters.legal_spreads("djinn")
    return [characters.create("Rival", "djinn", {k: str(v) for k, v in s.items()}) for s in spreads]


@lru_cache(maxsize=20_000)
def _race(gives: int, takes: int, limit: int, actions: int, first: float, again: bool) -> float:
    """The chance to win a fresh duel with a Djinn, in closed form: a key cannot wait for more.

    `first` is the chance of the initiative, which is rolled `again` each round or only once.
    """
    if not gives:
        return 0.0
    if 0 < first < 1 and not again:
        ahead, behind = (_race(gives, takes, limit, actions, f, False) for f in (1.0, 0.0))
        return first * ahead + (1 - first) * behind
    struck = takes / 216
    lands = _hits_in_a_turn(gives / 216, actions)
    # wins[n] is the chance with n Hits still to give. Each pass allows one more Hit to be taken.
    wins = [0.0] * (HITS["djinn"] + 1)
    for can_take in range(1, limit + 1):
        once_struck, wins = wins, [1.0]
        # Only a rival who goes first can put us out before the winning blow.
        lives_to_strike = 1.0 if can_take > 1 else 1 - struck * (1 - first)
        for to_give in range(1, HITS["djinn"] + 1):
            total = lands[0] * struck * once_struck[to_give]
            for landed in range(1, actions + 1):
                if landed >= to_give:
                    total += lands[landed] * lives_to_strike
                else:
                    rest = to_give - landed
                    onward = struck * once_struck[rest] + (1 - struck) * wins[rest]
                    total += lands[landed] * onward
            nothing_happens = lands[0] * (1 - struck)
            wins.append(total / (1 - nothing_happens))
    return wins[-1]


def _hits_in_a_turn(chance: float, actions: int) -> list[float]:
    """The chance of landing 0, 1, 2... Hits."""
    return [
        comb(actions, hits) * chance**hits * (1 - chance) ** (actions - hits)
        for hits in range(actions + 1)
    ]


@cache
def _first(edge: int, wins_ties: bool) -> float:
    return float(chances.goes_first(edge, wins_ties))


def _against_all(table: DjinnTable, who: Character) -> _Averages:
    again, limit = table.rules.initiative == "each-round", min(who.limit, 30)
    gives = takes = wins = 0.0
    for rival in _field():
        mine, theirs = (chances.attack_ways(table, *pair) for pair in ((who, rival), (rival, who)))
        first = _first(who.glass - rival.glass, (who.glass, who.sand) >= (rival.glass, rival.sand))
        gives, takes = gives + mine / 216, takes + theirs / 216
        wins += _race(mine, theirs, limit, who.actions, first, again)
    count = len(_field())
    return _Averages(gives / count, takes / count, wins / count)


def advise(table: DjinnTable, who: Character) -> Advice:
    table, who = DjinnTable(rules=table.rules), evolve(who, conditions=(), bonus=None)
    gives, takes, wins = _against_all(table, who)
    gains: dict[Stat, float] = {
        element: _against_all(table, with_fields(who, {element: score + 1})).wins - wins
        for element, score in who.stats.items()
        if score < TOP and element != "wish"
    }
    return Advice(f"all {len(_field())} legal Djinn", gives, takes, wins, best_first(gains))


def by_running(table: DjinnTable, who: Character, foe: Character) -> Work[float] | None:
    return None  # Hits do not fade.
