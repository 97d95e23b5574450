"""Duels worked out with the icepool library, straight from the rules and with none of our code."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

import icepool  # type: ignore[import-untyped]

d6: Any = icepool.d6
markov: Any = icepool.map


class Pairing(NamedTuple):
    game: str
    rules: dict[str, str]
    a: dict[str, Any]
    b: dict[str, Any]

    @property
    def commands(self) -> list[str]:
        kind = "dragon" if self.game == "djinn" else "monster"
        return [
            f"add {name} {kind} side={name} " + " ".join(f"{k}={v}" for k, v in stats.items())
            for name, stats in (("A", self.a), ("B", self.b))
        ]


def pairings(count: int, seed: int) -> Iterator[Pairing]:
    """All different, and of both games by turns."""
    rng, seen = Random(seed), set[str]()
    while len(seen) < count:
        sides: list[dict[str, Any]]
        if len(seen) % 2:
            game, rules = "djinn", {"under": rng.choice(["strict", "inclusive"])}
            sides = [
                {key: rng.randint(1, 5) for key in ("sand", "stone", "glass")}
                | {"fire": rng.randint(2, 5), "limit": rng.randint(2, 4)}
                for _ in "AB"
            ]
        else:
            game = "swordplay"
            rules = {
                "roll": rng.choice(["low", "d6", "sum"]),
                "ties": rng.choice(["stand", "reroll"]),
            }
            rules["damaged-armour"] = rng.choice(["hinders", "falls-off"])
            sides = [
                {
                    "skill": rng.randint(3, 5),
                    "strength": rng.randint(2, 5),
                    "limit": rng.randint(2, 3),
                }
                | {"armour": rng.choice(["none", "sound"])}
                for _ in "AB"
            ]
        pairing = Pairing(game, rules, *sides)
        if repr(pairing) not in seen:
            seen.add(repr(pairing))
            yield pairing


def _djinn(pairing: Pairing) -> Any:
    def lands(me: dict[str, Any], foe: dict[str, Any]) -> Any:
        white = d6 < me["fire"] if pairing.rules["under"] == "strict" else d6 <= me["fire"]
        return white & (d6 > foe["sand"]) & (d6 > foe["stone"])

    def round_(state: tuple[bool, int, int], a_lands: bool, b_lands: bool) -> Any:
        a_first, a, b = state
        if not a or not b:
            return state
        a_after, b_after = a - 1 if b_lands else a, b - 1 if a_lands else b
        if a_first and not b_after:  # B is out before answering.
            return a_first, a, 0
        if not a_first and not a_after:
            return a_first, 0, b
        return a_first, a_after, b_after

    a, b = pairing.a, pairing.b
    lead = (d6 + a["glass"]) - (d6 + b["glass"])
    ties = (a["glass"], a["sand"]) >= (b["glass"], b["sand"])
    start = lead.map(lambda n: (n > 0 or (n == 0 and ties), a["limit"], b["limit"]))
    end = markov(round_, start, lands(a, b), lands(b, a), repeat="inf", star=False)
    return end.map(lambda state: state[2] == 0, star=False)


def _swordplay(pairing: Pairing) -> Any:
    rules, a, b = pairing.rules, pairing.a, pairing.b
    roll = {"low": d6.lowest(2), "d6": d6, "sum": 2 @ d6}[rules["roll"]]

    def contest(mine: int, theirs: int) -> Any:
        sign = ((roll + mine) - (roll + theirs)).sign()
        return sign.reroll([0], depth="inf") if rules["ties"] == "reroll" else sign

    def skill(who: dict[str, Any], left: int) -> int:
        hindered = who["armour"] == "sound" and (left > 1 or rules["damaged-armour"] == "hinders")
        return int(who["skill"] - 1 if hindered else who["skill"])

    def round_(state: tuple[int, int]) -> Any:
        x, y = state
        if not x or not y:
            return state
        both = contest(skill(a, x), skill(b, y)) + contest(a["strength"], b["strength"])
        return both.map(lambda n: {-2: (x - 1, y), 2: (x, y - 1)}.get(n, state))

    start = tuple(who["limit"] + (1 if who["armour"] == "sound" else 0) for who in (a, b))
    end = markov(round_, icepool.Die([start]), repeat="inf", star=False)
    return end.map(lambda state: state[1] == 0, star=False)


def chance_that_a_wins(pairing: Pairing) -> Fraction:
    return Fraction((_djinn if pairing.game == "djinn" else _swordplay)(pairing).probability(True))
