"""The courses that are open in a fight with stakes, each with the chance of winning by it."""

from typing import Literal, NamedTuple

from djinn_rules.core.play import Play
from djinn_rules.core.table import Combatant, Table
from djinn_rules.odds.deadline import Futures, Prospect
from djinn_rules.tales import stunts
from djinn_rules.tales.foes import prospect_of
from djinn_rules.tales.games import feats_of
from djinn_rules.tales.stunts import Opening


class Course(NamedTuple):
    """One thing to do now. Its prospect assumes that the heroes simply fight on afterwards."""

    way: Literal["press on", "flee", "wish", "stunt"]
    prospect: Prospect
    opening: Opening | None = None


def _weighed(futures: Futures) -> Prospect:
    parts = [(chance, prospect_of(table)) for chance, table in futures if chance]
    return Prospect(
        sum(chance * each.win for chance, each in parts),
        sum(chance * each.in_time for chance, each in parts),
    )


def _after_stunt(table: Table, opening: Opening) -> Futures:
    futures: Futures = []
    for chance, worked in ((opening.chance, True), (1 - opening.chance, False)):
        play = Play(table)
        stunts.resolve(play, opening, worked)
        futures.append((float(chance), play.table))
    return futures


def _too_late(table: Table, opening: Opening) -> bool:
    """Whether the fight will be lost before the hero can act again."""
    last = table.clock is not None and table.clock.ends_after_round <= table.round
    loses = table.deadline and table.deadline.loses
    return bool(last and loses and table.has_acted(opening.who))


def courses(table: Table, imperilled: Combatant | None) -> list[Course]:
    """Pressing on comes first. A hero who is `imperilled` may also run, or wish."""
    feats, found = feats_of(table), [Course("press on", prospect_of(table))]
    if imperilled and (flight := feats.flight(table, imperilled)):
        found.append(Course("flee", _weighed(flight)))
    if imperilled and (blessing := feats.blessing(table, imperilled)):
        found.append(Course("wish", _weighed(blessing)))
    for opening in stunts.openings(table):
        futures = [] if _too_late(table, opening) else _after_stunt(table, opening)
        found.append(Course("stunt", _weighed(futures), opening))
    return found
