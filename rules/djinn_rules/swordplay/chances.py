"""The exact chances of single rolls, blows and spells."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from djinn_rules.core.spell import Spell
from djinn_rules.core.values import Stat
from djinn_rules.swordplay import blows, rolls, sorcery
from djinn_rules.swordplay.model import Fighter, SwordTable

NEVER = Fraction(0)


class Blow(NamedTuple):
    """The chances that an attacker gives a scratch and takes one."""

    gives: Fraction
    takes: Fraction


@cache
def _wins_by(throw: str, ties: str, edge: int, least: int = 1) -> Fraction:
    margins: Counter[int] = Counter()
    for (mine, a), (theirs, b) in product(rolls.ways(throw).items(), repeat=2):
        margins[mine + edge - theirs] += a * b
    counted = margins.total() - (margins[0] if ties == "reroll" else 0)
    return Fraction(sum(ways for margin, ways in margins.items() if margin >= least), counted)


@cache
def _wins_both(throw: str, ties: str, first: int, second: int) -> Blow:
    gives = _wins_by(throw, ties, first) * _wins_by(throw, ties, second)
    return Blow(gives, _wins_by(throw, ties, -first) * _wins_by(throw, ties, -second))


def test(table: SwordTable, who: Fighter, stat: Stat, number: int) -> Fraction:
    needed = number - rolls.bonus(table, who, stat)
    return Fraction(sum(n for die, n in rolls.ways(table.rules.roll).items() if die >= needed), 36)


def contest(
    table: SwordTable, who: Fighter, stat: Stat, foe: Fighter, against: Stat, least: int = 1
) -> Fraction:
    """The chance of winning by `least` or more."""
    edge = rolls.bonus(table, who, stat) - rolls.bonus(table, foe, against)
    return _wins_by(table.rules.roll, table.rules.ties, edge, least)


def blow(table: SwordTable, who: Fighter, foe: Fighter, dodged: bool = False) -> Blow:
    """A mutual exchange in a fresh round. A one-sided one has the same `gives`."""
    first, second = table.contests
    defence = "grace" if dodged or table.shoots(who) else first
    edge = rolls.bonus(table, who, first, foe) - rolls.bonus(table, foe, defence, who)
    weight = rolls.bonus(table, who, second, foe) - rolls.bonus(table, foe, second, who)
    return _wins_both(table.rules.roll, table.rules.ties, edge, weight)


def attack(table: SwordTable, who: Fighter, foe: Fighter) -> Blow:
    """The attack as it would be rolled now."""
    gives, takes = blow(table, who, foe)
    answered = blows.is_mutual(table, who, foe) and table.scratchable(who)
    return Blow(gives if table.scratchable(foe) else NEVER, takes if answered else NEVER)


def spell(table: SwordTable, who: Fighter, cast: Spell, target: Fighter) -> Blow:
    """The chances that the spell works, and that it lashes back."""
    foe = sorcery.resister(table, who, cast, target)
    backlash = contest(table, foe, "wisdom", who, "sorcery", sorcery.BACKLASH)
    return Blow(contest(table, who, "sorcery", foe, "wisdom"), backlash)


def clean_escape(table: SwordTable, runner: Fighter) -> Fraction:
    clean = Fraction(1)
    if table.scratchable(runner):
        for foe in blows.pursuers(table, runner):
            clean *= 1 - blow(table, foe, runner, dodged=True).gives
    return clean
