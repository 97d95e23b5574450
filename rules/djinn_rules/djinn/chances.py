"""The exact chances of single rolls."""

from fractions import Fraction
from functools import cache

from djinn_rules.core.values import Stat
from djinn_rules.djinn.model import Character, DjinnTable


def white_faces(table: DjinnTable, score: int) -> int:
    """How many faces of the white die hit."""
    return max(0, score - 1) if table.rules.under == "strict" else score


def skill_test(table: DjinnTable, who: Character, element: Stat, wear: int = 0) -> Fraction:
    return Fraction(white_faces(table, who.for_test(element, wear)), 6)


def red(against: Character, element: Stat) -> Fraction:
    return Fraction(6 - against.for_test(element), 6)


def conflict_test(
    table: DjinnTable, who: Character, element: Stat, foe: Character, against: Stat, wear: int = 0
) -> Fraction:
    return skill_test(table, who, element, wear) * red(foe, against)


def attack_scores(table: DjinnTable, who: Character, foe: Character) -> tuple[int, int, int]:
    """What an attack's three dice are held against. The last is a roll of its own."""
    power, dodge, toughness = table.elements
    return who.for_test(power), foe.for_test(dodge), foe.after_rolling(dodge).for_test(toughness)


def attack_ways(table: DjinnTable, who: Character, foe: Character) -> int:
    """How many of the 216 throws of three dice land a Hit."""
    power, dodge, toughness = attack_scores(table, who, foe)
    return white_faces(table, power) * (6 - dodge) * (6 - toughness)


def attack(table: DjinnTable, who: Character, foe: Character) -> Fraction:
    return Fraction(attack_ways(table, who, foe), 216)


def wish(table: DjinnTable, who: Character, sort: str) -> dict[str, Fraction]:
    under = skill_test(table, who, "wish")
    if sort == "blessing":
        return {"granted": under, "failed": 1 - under}
    above = red(who, "wish")
    granted, failed = under * above, (1 - under) * (1 - above)
    return {"granted": granted, "back-handed": 1 - granted - failed, "failed": failed}


@cache
def goes_first(edge: int, wins_ties: bool) -> Fraction:
    """The chance of the higher initiative, with `edge` more Glass."""
    leads = (mine + edge - theirs for mine in range(6) for theirs in range(6))
    least = 0 if wins_ties else 1
    return Fraction(sum(1 for lead in leads if lead >= least), 36)
