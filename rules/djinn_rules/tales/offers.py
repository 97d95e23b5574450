"""The choices that are open now, each with its chance for these heroes."""

from typing import NamedTuple

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES, Combatant, Difficulty, Table
from djinn_rules.core.tale import Choice, Scene, Script, Tale, Thing
from djinn_rules.tales import foes
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.script import MOST, SORTS, is_open

EASE: dict[Difficulty, int] = {"easy": 1, "fair": 0, "deadly": -1}


class Offer(NamedTuple):
    place: int  # Among all the scene's choices.
    choice: Choice
    ease: int
    hero: Combatant  # Whoever is best at it.
    foe: Combatant | None


def telling(table: Table) -> tuple[Script, Tale, Scene]:
    if not table.script or not table.tale:
        raise Refusal("No tale is being told. Begin one with tale.")
    return table.script, table.tale, table.script.scenes[table.tale.scene]


def held(table: Table) -> list[Thing]:
    script, tale, _ = telling(table)
    return [script.things[mark] for mark in tale.holds if mark in script.things]


def setbacks(table: Table) -> int:
    return sum(thing.setback for thing in held(table))


def offers(table: Table) -> list[Offer]:
    if not table.in_tale or table.running:
        return []
    (script, tale, scene), trials = telling(table), trials_of(table)
    found = []
    for place, choice in enumerate(scene.choices):
        way, ease = choice.way, choice.ease + EASE[table.difficulty or "fair"]
        able = [who for who in foes.heroes_of(table) if trials.able(table, who, way)]
        foe = foes.as_met(table, script, tale.holds, choice.foe) if choice.foe else None
        if able and is_open(choice, tale.holds) and (foe or not choice.foe):
            if way != "road" and not foe:
                able.sort(key=lambda who: -trials.chance(table, who, way, ease))
            found.append(Offer(place, choice, ease, able[0], foe))
    return found[:MOST]


def chance(table: Table, offer: Offer) -> float:
    way = offer.choice.way
    if offer.foe:
        return foes.outlook(table, offer.foe, SORTS[way]).win.get(HEROES, 0.0)
    if way == "road":
        return 1.0
    return float(trials_of(table).chance(table, offer.hero, way, offer.ease))


def price(table: Table, choice: Choice) -> list[Thing]:
    """The setbacks that come even of success, which the player is told beforehand."""
    script, tale, _ = telling(table)
    new = (script.things[key] for key in choice.win.gain if key not in tale.holds)
    return [thing for thing in new if thing.setback]


def settles(table: Table, choice: Choice) -> bool:
    """Whether even success gives up the triumph."""
    return (choice.win.to or telling(table)[2].to) in ("bittersweet", "ruin")


def numbered(table: Table, number: int) -> Offer:
    if telling(table)[1].ending:
        raise Refusal("That tale is over. Begin another with tale.")
    if table.running:
        raise Refusal("The fight comes first. When it is decided, move the tale on with end.")
    if not (open_now := offers(table)):
        raise Refusal("The tale needs a hero at the table. Add one, or leave it with end-story.")
    if not 1 <= number <= len(open_now):
        raise Refusal(f"This scene has {len(open_now)} choices. Choose from 1 to {len(open_now)}.")
    return open_now[number - 1]
