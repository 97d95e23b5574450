"""The cast on the table: who takes part in a fight, their entrances, and what became of them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from attrs import evolve

from djinn_rules.core import roster
from djinn_rules.core.combatant import Combatant, Condition
from djinn_rules.core.play import Play
from djinn_rules.core.table import FOES, HEROES, Table
from djinn_rules.games import game_of
from djinn_rules.tales.foes import Fitter
from djinn_rules.tales.model import Choice, Parting, mark
from djinn_rules.tales.script import telling, things_in
from djinn_rules.tales.state import put_tale, tales_of

HENCHMEN = "henchmen"  # An old save keeps a weaker self of a foe in the wings, on this side.


def parts(table: Table) -> dict[str, Combatant]:
    """Those of the cast who are at the table or on the bench, by their keys."""
    tale = tales_of(table).tale
    ids = tale.parts if tale else {}
    return {key: table.by_id[own] for key, own in ids.items() if own in table.by_id}


def heroes_of(table: Table) -> list[Combatant]:
    """An ally is on their side, and is not one of them."""
    cast = {who.id for who in parts(table).values()}
    if saga := tales_of(table).saga:
        cast |= set(saga.bout.allies)
    living = (who for who in table.characters if who.status != "slain")
    return [who for who in living if who.side == HEROES and who.id not in cast]


def as_met(table: Table, key: str, side: str) -> Combatant | None:
    """One of the cast, as they would come on for that side. None if they have no numbers."""
    script, tale, _ = telling(table)
    namesakes = [who for who in tales_of(table).tale_foes if who.name == script.cast[key].name]
    who = min(namesakes, key=lambda who: who.side != side, default=None)
    if who is None:
        return None
    if tale.party and (fitted := Fitter.of(table, script, tale.party).fitted(key)):
        # No ally runs off, or slays in the heroes' name.
        temperament = "bold" if side == HEROES else fitted.temperament
        who = evolve(fitted, conditions=who.conditions, temperament=temperament)
    things = things_in(script, tale.holds) if key == script.adversary else []
    marks = (Condition(thing.name, thing.adversary) for thing in things if thing.adversary)
    return evolve(who, side=side if side == HEROES else FOES, conditions=(*who.conditions, *marks))


def reinforcements(table: Table, choice: Choice) -> list[Combatant]:
    """Whom a fight's clock would bring to the foe."""
    key = choice.clock.brings if choice.clock else ""
    return [who] if key and (who := as_met(table, key, FOES)) else []


def company(table: Table, choice: Choice) -> dict[str, Combatant]:
    """Who comes on for a choice: its foe first, then the foe's friends, then the heroes'."""
    script, tale, _ = telling(table)
    sides = {choice.foe: FOES}
    if choice.way == "fight":
        joining = [key for held, key in choice.joins.items() if held in tale.holds]
        if choice.foe == script.adversary:
            joining += [key for key in script.cast if mark("fled", key) in tale.holds]
        allies = (thing.ally for thing in things_in(script, tale.holds) if thing.ally)
        sides = sides | dict.fromkeys(joining, HENCHMEN) | dict.fromkeys(allies, HEROES) | sides
    living = (key for key in sides if key and mark("slain", key) not in tale.holds)
    return {key: who for key in living if (who := as_met(table, key, sides[key]))}


@contextmanager
def unsaid(play: Play) -> Iterator[None]:
    """For bookkeeping that the tale tells in its own words."""
    said = len(play.facts)
    yield
    del play.facts[said:]


def bring_on(play: Play, key: str, who: Combatant) -> None:
    """One who has been met before comes from the bench, rested."""
    game, tale = game_of(play.table), telling(play.table)[1]
    with unsaid(play):
        if old := parts(play.table).get(key):
            who = play.put(evolve(who, id=old.id, name=old.name))
            if play.table.benched(who):
                game.seating.enter(play, who)
        else:
            game.seating.join(play, who)
            cast = tale.parts | {key: play.table.characters[-1].id}
            put_tale(play, evolve(tale, parts=cast))


def let_live(fought: Table) -> dict[str, Parting]:
    """The foes of the cast who outlive a battle that the heroes have won."""
    if not fought.battle:
        return {}
    return {
        key: "fled" if who.status == "away" else "spared"
        for key, who in parts(fought).items()
        if who.side != HEROES and who.status != "slain" and not fought.benched(who)
    }


def runner_will_return(table: Table) -> bool:
    """Whether one who has run from a tale's battle would be back for a later one (`company`)."""
    if not (tales_of(table).in_script and table.battle) or tales_of(table).episode:
        return False
    script, tale, _ = telling(table)
    keys = list(script.scenes)
    later = (script.scenes[key] for key in keys[keys.index(tale.scene) + 1 :])
    fights = (choice for scene in later for choice in scene.choices if choice.way == "fight")
    return "fled" in let_live(table).values() and any(c.foe == script.adversary for c in fights)


def survivors(table: Table) -> list[Combatant]:
    """Those who go to the bench when this fight ends, from where they can return."""
    return [c for c in parts(table).values() if c.status != "slain" and not table.benched(c)]


def take_off(play: Play, cast: Sequence[Combatant]) -> None:
    with unsaid(play):
        for who in cast:
            roster.unseat(play, who)


def bench_apart(table: Table) -> list[Combatant]:
    """The bench without the tale's cast, who wait there unseen."""
    cast = {who.id for who in parts(table).values()}
    return [who for who in table.bench if who.id not in cast]
