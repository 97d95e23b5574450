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
    needed = number - rolls.added(table, who, stat)
    return Fraction(sum(n for die, n in rolls.ways(table.rules.roll).items() if die >= needed), 36)


def contest(
    table: SwordTable,
    who: Fighter,
    stat: Stat,
    foe: Fighter,
    against: Stat,
    edge: int = 0,
    least: int = 1,
) -> Fraction:
    """The chance of winning by `least` or more, with `edge` added to the roll."""
    edge += rolls.added(table, who, stat) - rolls.added(table, foe, against)
    return _wins_by(table.rules.roll, table.rules.ties, edge, least)


def follow_through(
    table: SwordTable, who: Fighter, stat: Stat, foe: Fighter, against: Stat
) -> Fraction:
    """The chance of winning the second contest of a stunt or a bolt."""
    edge = rolls.added(table, who, stat, foe) - rolls.added(table, foe, against, who)
    return _wins_by(table.rules.roll, table.rules.ties, edge)


def defence(table: SwordTable, who: Fighter, dodged: bool = False) -> Stat:
    """What is rolled against `who` in the first contest of a blow."""
    return "grace" if dodged or table.shoots(who) else table.contests[0]


def _first_edge(table: SwordTable, who: Fighter, foe: Fighter, against: Stat) -> int:
    return rolls.added(table, who, table.contests[0], foe) - rolls.added(table, foe, against, who)


def first_contest(table: SwordTable, who: Fighter, foe: Fighter, dodged: bool = False) -> Blow:
    """The chances of winning and of losing the first contest of a blow."""
    edge = _first_edge(table, who, foe, defence(table, who, dodged))
    throw, ties = table.rules.roll, table.rules.ties
    return Blow(_wins_by(throw, ties, edge), _wins_by(throw, ties, -edge))


def blow(table: SwordTable, who: Fighter, foe: Fighter, dodged: bool = False) -> Blow:
    """The chances of a mutual exchange in a fresh round. A one-sided one has the same `gives`."""
    (first, second), against = table.contests, defence(table, who, dodged)
    edge = _first_edge(table, who, foe, against)
    who, foe = who.after_rolling(first), foe.after_rolling(against)
    weight = rolls.added(table, who, second, foe) - rolls.added(table, foe, second, who)
    return _wins_both(table.rules.roll, table.rules.ties, edge, weight)


def attack(table: SwordTable, who: Fighter, foe: Fighter) -> Blow:
    """The attack as it would be rolled now."""
    gives, takes = blow(table, who, foe)
    answered = blows.is_mutual(table, who, foe) and table.scratchable(who)
    return Blow(gives if table.scratchable(foe) else NEVER, takes if answered else NEVER)


def spell(table: SwordTable, who: Fighter, cast: Spell, target: Fighter) -> Blow:
    """The chances that the spell works, and that it lashes back."""
    return spell_against(table, who, cast, sorcery.resister(table, who, cast, target))


def spell_against(table: SwordTable, who: Fighter, cast: Spell, foe: Fighter) -> Blow:
    """The same, given whose Wisdom opposes it."""
    wear = sorcery.wear(who, cast)
    works = contest(table, who, "sorcery", foe, "wisdom", -wear)
    if cast.effect == "scratch":
        caster, struck = who.after_rolling("sorcery"), foe.after_rolling("wisdom")
        works *= follow_through(table, caster, "sorcery", struck, "strength")
    return Blow(works, contest(table, foe, "wisdom", who, "sorcery", wear, sorcery.BACKLASH))


def chase(table: SwordTable, who: Fighter, runner: Fighter) -> Fraction:
    return contest(table, who, "grace", runner, "grace")


def clean_escape(table: SwordTable, runner: Fighter) -> Fraction:
    """The chance that no parting blow scratches."""
    if not table.scratchable(runner):
        return Fraction(1)
    return _past(table, runner, blows.pursuers(table, runner))


def _past(table: SwordTable, runner: Fighter, pursuers: list[Fighter]) -> Fraction:
    """The chance of getting past them all. Any of the blows may be the one to spend a bonus."""
    clean = Fraction(1)
    for place, foe in enumerate(pursuers):
        scratched = blow(table, foe, runner, dodged=True).gives
        reached = first_contest(table, foe, runner, dodged=True).gives
        runner = runner.after_rolling("grace")
        if runner.bonus_on(table.contests[1]):
            rest = pursuers[place + 1 :]
            kept = (1 - reached) * _past(table, runner, rest)
            spent = (reached - scratched) * _past(table, runner.without_bonus(), rest)
            return clean * (kept + spent)
        clean *= 1 - scratched
    return clean
