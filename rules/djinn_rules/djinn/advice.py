"""How a character fares against every legal Djinn."""

from functools import cache, lru_cache

from attrs import evolve

from djinn_rules.core.values import Stat, with_fields
from djinn_rules.djinn import chances, characters
from djinn_rules.djinn.model import HITS, TOP, Character, DjinnTable
from djinn_rules.odds.advice import Advice, best_first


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
    p, q = gives / 216, takes / 216
    lands = [1.0]
    for _ in range(actions):
        lands = [a * (1 - p) + b * p for a, b in zip([*lands, 0], [0, *lands], strict=True)]
    # wins[n]: the chance with n Hits still to give, for the Hits we can still take.
    wins = [0.0] * (HITS["djinn"] + 1)
    for blows in range(1, limit + 1):
        hurt, wins = wins, [1.0]
        for n in range(1, HITS["djinn"] + 1):
            total = lands[0] * q * hurt[n]
            for k in range(1, actions + 1):
                if k >= n:
                    total += lands[k] * (1 if blows > 1 else 1 - q * (1 - first))
                else:
                    total += lands[k] * (q * hurt[n - k] + (1 - q) * wins[n - k])
            wins.append(total / (1 - lands[0] * (1 - q)))
    return wins[-1]


@cache
def _first(edge: int, wins_ties: bool) -> float:
    return float(chances.goes_first(edge, wins_ties))


def _against_all(table: DjinnTable, who: Character) -> tuple[float, float, float]:
    again, limit = table.rules.initiative == "each-round", min(who.limit, 30)
    gives = takes = wins = 0.0
    for rival in _field():
        mine, theirs = (chances.attack_ways(table, *pair) for pair in ((who, rival), (rival, who)))
        first = _first(who.glass - rival.glass, (who.glass, who.sand) >= (rival.glass, rival.sand))
        gives, takes = gives + mine / 216, takes + theirs / 216
        wins += _race(mine, theirs, limit, who.actions, first, again)
    return gives / len(_field()), takes / len(_field()), wins / len(_field())


def advise(table: DjinnTable, who: Character) -> Advice:
    table, who = DjinnTable(rules=table.rules), evolve(who, conditions=())
    gives, takes, wins = _against_all(table, who)
    gains: dict[Stat, float] = {
        element: _against_all(table, with_fields(who, {element: score + 1}))[2] - wins
        for element, score in who.stats.items()
        if score < TOP and element != "wish"
    }
    return Advice(f"all {len(_field())} legal Djinn", gives, takes, wins, best_first(gains))
