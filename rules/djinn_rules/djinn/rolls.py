"""The white die and the red die: skill tests and conflict tests (D5, D6)."""

from typing import Literal

from djinn_rules.core import roster
from djinn_rules.core.dice import Need
from djinn_rules.core.facts import Roll
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Stat
from djinn_rules.djinn.model import Character, DjinnTable


def _under(table: DjinnTable) -> Literal["under", "up-to"]:
    return "under" if table.rules.under == "strict" else "up-to"


def white_face(table: DjinnTable, who: Character, element: Stat, face: int) -> Roll:
    return Roll(who.name, element, (face,), _under(table), who.element(element), who_id=who.id)


def red_face(against: Character, element: Stat, face: int) -> Roll:
    return Roll(
        against.name, element, (face,), "above", against.element(element), who_id=against.id
    )


def white(play: Play[DjinnTable], who: Character, element: Stat) -> Roll:
    need = Need(_under(play.table), element, number=who.element(element))
    return white_face(play.table, who, element, *play.dice.roll(who, need))


def red(play: Play[DjinnTable], who: Character, against: Character, element: Stat) -> Roll:
    need = Need("above", element, number=against.element(element), foe=against)
    return red_face(against, element, *play.dice.roll(who, need))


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
    rolls = [white(play, who, element), red(play, who, foe, against)]
    play.outcome = "hit" if all(roll.hit for roll in rolls) else "miss"
    play.say("contest", who, foe, outcome=play.outcome, rolls=rolls)
