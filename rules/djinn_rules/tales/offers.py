"""The choices that are open now, each with its chance for these heroes."""

from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Difficulty
from djinn_rules.core.refusal import Refusal, Remedy
from djinn_rules.core.table import Table
from djinn_rules.games import game_of
from djinn_rules.tales import foes, stage
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.model import Choice, Consequence, Thing, Way, mark
from djinn_rules.tales.script import FEWEST, MOST, SORTS, is_open, telling, things_in
from djinn_rules.tales.state import tales_of

EASE: dict[Difficulty, int] = {"easy": 1, "fair": 0, "deadly": -1}


class Offer(NamedTuple):
    place: int  # Among all the scene's choices.
    choice: Choice
    ease: int
    hero: Combatant  # Whoever is best at it.
    company: dict[str, Combatant]  # Who comes on, if it is a fight or a whole contest.


def held(table: Table) -> list[Thing]:
    script, tale, _ = telling(table)
    return [thing for thing in things_in(script, tale.holds) if thing.shown or thing.setback]


def setbacks(table: Table) -> int:
    return sum(thing.setback for thing in held(table))


def _paid_already(table: Table, choice: Choice) -> bool:
    """A sure road would be free to one who holds its setback, and leave nothing to choose."""
    costs = any(thing.setback for thing in things_in(telling(table)[0], choice.win.gain))
    return choice.way == "road" and costs and not choice.win.to and not price(table, choice)


def _hopeless(table: Table, foe: Combatant, way: Way) -> bool:
    """A contest in which no hero can score is settled by a single test.

    Conditions do not count, or a blessing could trade a fair test for a poor contest.
    """
    game = game_of(table)
    contest, foe = game.encounters.set_up(table, SORTS[way]), evolve(foe, conditions=())
    heroes = (evolve(who, conditions=(), bonus=None) for who in stage.heroes_of(table))
    return not any(game.tactics.attack_chance(contest, who, foe) for who in heroes)


def _wear(table: Table, way: Way) -> int:
    return telling(table)[1].worn.count(trials_of(table).stats.get(way, ""))


def wears_thin(table: Table, offer: Offer) -> bool:
    """Whether the hero's bare rank makes a test sure. Or one high rank would win every scene."""
    way = offer.choice.way
    if offer.company or way == "road":
        return False
    ease = min(0, EASE[table.difficulty or "fair"]) - _wear(table, way)
    bare = evolve(offer.hero, conditions=(), bonus=None)
    return trials_of(table).chance(table, bare, way, ease) == 1 == chance(table, offer)


def offers(table: Table) -> list[Offer]:
    if not tales_of(table).in_script or table.running:
        return []
    (_, tale, scene), trials = telling(table), trials_of(table)
    found = []
    for place, choice in enumerate(scene.choices):
        way = choice.way
        ease = choice.ease + EASE[table.difficulty or "fair"] - _wear(table, way)
        able = [who for who in stage.heroes_of(table) if trials.able(table, who, way)]
        company = stage.company(table, choice)
        if able and is_open(choice, tale.holds) and (choice.foe in company or not choice.foe):
            if company and way != "fight" and _hopeless(table, company[choice.foe], way):
                company = {}
            if way != "road" and not company:
                able.sort(key=lambda who: -trials.chance(table, who, way, ease))
            found.append(Offer(place, choice, ease, able[0], company))
    fair = [offer for offer in found if not _paid_already(table, offer.choice)]
    return (fair if len(fair) >= FEWEST else found)[:MOST]


def chance(table: Table, offer: Offer) -> float:
    way = offer.choice.way
    if offer.company:
        others, help_ = list(offer.company.values()), stage.reinforcements(table, offer.choice)
        heroes, clock = stage.heroes_of(table), offer.choice.clock
        return foes.prospect_of(foes.trial(table, heroes, others, SORTS[way], clock, help_)).win
    if way == "road":
        return 1.0
    return float(trials_of(table).chance(table, offer.hero, way, offer.ease))


def gains(table: Table, outcome: Consequence) -> dict[str, Thing]:
    """Nothing is gained twice, and the slain are nobody's ally."""
    script, tale, _ = telling(table)
    new = {key: script.things[key] for key in outcome.gain if key not in tale.holds}
    return {key: thing for key, thing in new.items() if mark("slain", thing.ally) not in tale.holds}


def price(table: Table, choice: Choice) -> list[Thing]:
    """The setbacks that come even of success, which the player is told beforehand."""
    return [thing for thing in gains(table, choice.win).values() if thing.setback]


def remedy(table: Table, choice: Choice) -> list[Thing]:
    """The setbacks that success would put right."""
    script, tale, _ = telling(table)
    dropped = things_in(script, [key for key in choice.win.drop if key in tale.holds])
    return [thing for thing in dropped if thing.setback]


def settles(table: Table, choice: Choice) -> bool:
    """Whether even success gives up the triumph."""
    return (choice.win.to or telling(table)[2].to) in ("bittersweet", "ruin")


def numbered(table: Table, number: int) -> Offer:
    if telling(table)[1].ending:
        raise Refusal("That tale is over.", remedy=Remedy("tale", "Begin another with {}."))
    if table.running:
        raise Refusal(
            "The fight comes first: fight-on plays it. Ending it undecided counts as a loss."
        )
    if not (open_now := offers(table)):
        raise Refusal(
            "The tale needs a hero at the table.",
            remedy=Remedy("end-story", "Add one, or leave it with {}."),
        )
    if not 1 <= number <= len(open_now):
        raise Refusal(f"This scene has {len(open_now)} choices. Choose from 1 to {len(open_now)}.")
    return open_now[number - 1]
