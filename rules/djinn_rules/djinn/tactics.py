"""What a character does when left to the app, and what Space offers a player."""

from fractions import Fraction

from attrs import evolve

from djinn_rules.core.play import Move, Play
from djinn_rules.djinn import chances, conflict, turns
from djinn_rules.djinn.model import Character, DjinnTable

BREATHER = 3  # Rounds for which a wary character stays back.


def appeal(table: DjinnTable, who: Character, foe: Character) -> tuple[bool, bool, float]:
    """Ranks targets, lowest first: one in plain sight whom the fewest attacks would put out."""
    ways = chances.attack_ways(table, who, foe)
    return not ways, foe.hidden, -ways / foe.limit


def aim(table: DjinnTable, who: Character, free: bool = False) -> Character | None:
    """The remembered target or else the best. One who is `free` may pick a hidden one."""
    held = table.by_id.get(who.target)
    if held and held.status == "fighting":
        return held  # Only the white die can rule out a Hit, so no other would offer more hope.
    foes = [c for c in table.characters if c.side != who.side and c.status == "fighting"]
    seen = (foe for foe in foes if free or not foe.hidden)
    return min(seen, key=lambda foe: appeal(table, who, foe), default=None)


def upcoming(table: DjinnTable, everyone: bool = False) -> Move[Character]:
    """The next move. With `everyone`, the app decides for the players' characters too."""
    for who in table.characters:
        unbidden = who.auto or everyone or table.self_played
        if who.status == "away" and unbidden and (move := _return(table, who)):
            return move
    actor = table.actor
    if actor is None:
        return Move("next", live=False)
    free = actor.auto or everyone
    foe = aim(table, actor, free)
    if foe is None or (actor.hidden and actor.target is None and not free):
        return Move("next", actor, live=False)
    if free and (move := _by_temperament(table, actor)):
        return move
    return _attack(table, actor, foe)


def out_of_turn(table: DjinnTable, who: Character) -> Move[Character] | None:
    return None  # Everyone waits for their turn (D8).


def attack_chance(table: DjinnTable, who: Character, foe: Character) -> Fraction:
    return chances.attack(table, who, foe)


def perform(play: Play[DjinnTable], move: Move[Character]) -> None:
    match move.verb, move.who, move.whom:
        case "attack", Character() as who, Character() as foe:
            conflict.attack(play, who, foe)
        case "flee", Character() as who, _:
            conflict.flee(play, play.put(evolve(who, retreated_in=play.table.round)))
        case "yield", Character() as who, _:
            conflict.give_up(play, who)
        case "return", Character() as who, _:
            conflict.come_back(play, who)
        case "next", _, _:
            turns.pass_turn(play)
        case _:
            raise move.impossible()


def waiting(table: DjinnTable) -> bool:
    """Whether time alone will change something, timers apart."""
    breathing = (c for c in table.characters if c.status == "away" and c.retreated_in)
    return any(table.round < who.retreated_in + BREATHER for who in breathing)


def _has_ally(table: DjinnTable, who: Character) -> bool:
    others = (c for c in table.characters if c.id != who.id and c.side == who.side)
    return any(other.status == "fighting" for other in others)


def _return(table: DjinnTable, who: Character) -> Move[Character] | None:
    if not _has_ally(table, who):
        return Move("return", who, why="comes back, since nobody else is left to fight")
    if table.round >= who.retreated_in + BREATHER:
        return Move("return", who, why="has had a breather")
    return None


def _attack(table: DjinnTable, who: Character, foe: Character) -> Move[Character]:
    why = ""
    if who.target != foe.id:
        ganging = any(c.side == who.side and c.target == foe.id for c in table.characters)
        why = "gangs up on {whom}" if ganging else "picks {whom}, the easiest to beat"
    return Move("attack", who, foe, why=why, live=chances.attack_ways(table, who, foe) > 0)


def _by_temperament(table: DjinnTable, who: Character) -> Move[Character] | None:
    on_the_brink = who.hits > 0 and who.hits == who.limit - 1
    if who.temperament == "craven" and on_the_brink:
        return Move("yield", who, why="is close to defeat, and has had enough", in_character=True)
    if who.temperament == "wary" and on_the_brink and not who.retreated_in:
        if _has_ally(table, who):
            return Move("flee", who, why="is wary, and leaves it to the others", in_character=True)
    elif who.temperament == "impious":
        foes = (c for c in table.characters if c.side != who.side and c.status == "fighting")
        hurt = [foe for foe in foes if foe.hits and chances.attack_ways(table, who, foe)]
        if weakest := min(hurt, key=lambda foe: foe.limit - foe.hits, default=None):
            why = "" if who.target == weakest.id else "is impious, and hounds the failing {whom}"
            return Move("attack", who, weakest, why=why, in_character=True)
    return None
