"""Rolls, their modifiers, contests and tests (S2-S5, S18, S19, H1, H2)."""

from collections import Counter
from functools import cache
from itertools import product
from typing import Literal

from djinn_rules.core import bonus, roster, tricks
from djinn_rules.core.combatant import shifted
from djinn_rules.core.dice import Need
from djinn_rules.core.facts import Outcome, Roll
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Stat
from djinn_rules.swordplay.model import TOP, Fighter, SwordTable

BOW_CAP = 3
Modifiers = tuple[tuple[str, int], ...]


@cache
def ways(throw: str) -> Counter[int]:
    """How many of the 36 throws of two dice give each result."""
    pairs = product(range(1, 7), repeat=2)
    return Counter({"low": min(pair), "d6": pair[0], "sum": sum(pair)}[throw] for pair in pairs)


def rank(who: Fighter, stat: Stat) -> int:
    value: int = getattr(who, who.serving_as(stat))
    return value


def _counted(who: Fighter, stat: Stat) -> list[tuple[str, int]]:
    """What changes the rank itself: conditions, and then the bow's cap."""
    found, base = [], rank(who, stat)
    value = shifted(base, who.serving_as(stat), who.conditions, TOP) if who.conditions else base
    if value != base:
        causes = [held.name for held in who.conditions if held.shifts.get(who.serving_as(stat))]
        found.append((", ".join(causes), value - base))
    if stat == "skill" and who.weapon == "bow" and value > BOW_CAP:
        found.append(("bow", BOW_CAP - value))
    return found


def modifiers(table: SwordTable, who: Fighter, stat: Stat, foe: Fighter | None = None) -> Modifiers:
    """Every modifier of a roll, with its cause. `foe` is given for blows, not for tests."""
    found = _counted(who, stat)
    hinders = table.rules.damaged_armour == "hinders"
    worn = who.armour == "sound" or (who.armour == "damaged" and hinders)
    if worn and stat in ("skill", "grace"):
        found.append(("armour", -1))
    if stat == "skill" and who.weapon == "unarmed":
        found.append(("unarmed", -2))
    if who.status == "wounded" and stat in ("strength", "skill", "grace"):
        found.append(("wounded", -2))
    if stat == "strength" and foe:
        if who.mounted and not foe.mounted:
            found.append(("mounted", 1))
        if foe.id in who.weak_spots:
            found.append(("weak spot", 2))
    if amount := who.bonus_on(stat):
        found.append(("bonus", amount))
    return tuple(found)


def defeat_modifiers(victor: Fighter) -> Modifiers:
    bare_hands = [("unarmed", 2)] if victor.weapon == "unarmed" else []
    return (*_counted(victor, "skill"), *bare_hands)


def added(table: SwordTable, who: Fighter, stat: Stat, foe: Fighter | None = None) -> int:
    """All that is added to the die."""
    return rank(who, stat) + sum(amount for _, amount in modifiers(table, who, stat, foe))


def _roll(play: Play[SwordTable], who: Fighter, need: Need, foe: Fighter | None = None) -> Roll:
    """`who`'s roll of the stat in `need`. `foe` is given for blows, as for `modifiers`."""
    throw, base = play.table.rules.roll, rank(who, need.stat)
    changes = modifiers(play.table, who, need.stat, foe)
    if need.wear:
        changes += ((tricks.CAUSE, -need.wear),)
    adds = base + sum(amount for _, amount in changes)
    faces = play.dice.roll(who, need._replace(throw=throw, adds=adds))
    how: Literal["sum", "low"] = "sum" if throw == "sum" else "low"
    return Roll(who.name, need.stat, faces, how, base, changes, who.id)


def contest(
    play: Play[SwordTable],
    who: Fighter,
    stat: Stat,
    foe: Fighter,
    against: Stat,
    blow: bool = False,
    wear: int = 0,
) -> tuple[int, list[Roll]]:
    """By how much `who` won, and every roll made. A bonus lasts through rerolled ties (B7).

    `wear` is what earlier tricks take from `who`'s roll (B9).
    """
    who, foe = play.now(who), play.now(foe)
    bonus.spend(play, who, stat)
    bonus.spend(play, foe, against)
    rolls: list[Roll] = []
    while True:
        to_lead = Need("outdo", stat, foe=foe, foe_stat=against, wear=wear)
        first = _roll(play, who, to_lead, foe if blow else None)
        to_answer = Need("outdo", against, number=first.total, foe=who, foe_stat=stat)
        second = _roll(play, foe, to_answer, who if blow else None)
        rolls += (first, second)
        margin = first.total - second.total
        if margin or play.table.rules.ties == "stand":
            return margin, rolls


def follow_through(
    play: Play[SwordTable], who: Fighter, stat: Stat, foe: Fighter, against: Stat
) -> tuple[bool, list[Roll]]:
    """The second contest of a stunt or a bolt, rolled only if it can give a scratch (S11)."""
    if not play.table.scratchable(play.now(foe)):
        return True, []
    margin, thrown = contest(play, who, stat, foe, against, blow=True)
    return margin > 0, thrown


def verdict(margin: int) -> Outcome:
    if margin == 0:
        return "tie"
    return "win" if margin > 0 else "lose"


def need_alive(*cast: Fighter) -> None:
    for who in cast:
        if who.status == "slain":
            raise Refusal(f"{who.name} is {who.state} and can do nothing more.")


def test(play: Play[SwordTable], who: Fighter, stat: Stat, number: int) -> None:
    need_alive(who)
    made = _roll(play, who, Need("reach", stat, number=number))
    bonus.spend(play, who, stat)
    play.outcome = "hit" if made.total >= number else "miss"
    text = f"{stat.title()} against {number}"
    play.say("test", who, text=text, outcome=play.outcome, rolls=[made])


def open_contest(
    play: Play[SwordTable], who: Fighter, stat: Stat, foe: Fighter, against: Stat
) -> None:
    """A contest that is no attack and takes no turn."""
    roster.need_two(who, foe)
    need_alive(who, foe)
    margin, rolls = contest(play, who, stat, foe, against)
    play.outcome = verdict(margin)
    play.say("contest", who, foe, outcome=play.outcome, rolls=rolls)
