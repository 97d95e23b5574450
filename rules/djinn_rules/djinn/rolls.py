"""The white die and the red die: skill tests and conflict tests (D5, D6)."""

from typing import Literal

from djinn_rules.core import bonus, roster, tricks
from djinn_rules.core.dice import Need
from djinn_rules.core.facts import Roll
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Stat
from djinn_rules.djinn.model import Character, DjinnTable


def _throw(
    play: Play[DjinnTable],
    thrower: Character,
    whose: Character,
    element: Stat,
    how: Literal["under", "up-to", "above"],
    wear: int = 0,
) -> Roll:
    """One die, held against an element of `whose`, and spending any bonus that counts for it.

    The bonus is read from `whose` as given, so the two dice of a curse both have it.
    """
    score, unworn = whose.for_test(element, wear), whose.for_test(element)
    need = Need(
        how, element, number=score, foe=whose if how == "above" else None, wear=unworn - score
    )
    faces = play.dice.roll(thrower, need)
    bonus.spend(play, whose, element)
    shifts = {"bonus": unworn - whose.element(element), tricks.CAUSE: score - unworn}
    modifiers = tuple((cause, shift) for cause, shift in shifts.items() if shift)
    return Roll(whose.name, element, faces, how, score, modifiers, whose.id)


def white(play: Play[DjinnTable], who: Character, element: Stat, wear: int = 0) -> Roll:
    strict = play.table.rules.under == "strict"
    return _throw(play, who, who, element, "under" if strict else "up-to", wear)


def red(play: Play[DjinnTable], who: Character, against: Character, element: Stat) -> Roll:
    return _throw(play, who, against, element, "above")


def both_dice(
    play: Play[DjinnTable],
    who: Character,
    element: Stat,
    foe: Character,
    against: Stat,
    wear: int = 0,
) -> list[Roll]:
    return [white(play, who, element, wear), red(play, who, foe, against)]


def need_element(who: Character, element: Stat) -> None:
    if element not in who.stats:
        raise Refusal(f"{who.name} is a {who.kind} and has no Wish. Name another element.")


def skill_test(play: Play[DjinnTable], who: Character, element: Stat) -> None:
    need_element(who, element)
    roll = white(play, who, element)
    play.outcome = "hit" if roll.hit else "miss"
    play.say("test", who, text=element.title(), outcome=play.outcome, rolls=[roll])


def conflict_test(
    play: Play[DjinnTable], who: Character, element: Stat, foe: Character, against: Stat
) -> None:
    roster.need_two(who, foe)
    need_element(who, element)
    need_element(foe, against)
    rolls = both_dice(play, who, element, foe, against)
    play.outcome = "hit" if all(roll.hit for roll in rolls) else "miss"
    play.say("contest", who, foe, outcome=play.outcome, rolls=rolls)
