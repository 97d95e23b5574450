"""The courses that are open in a solo fight, each with the chance of winning by it."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import cache
from math import ceil
from typing import Literal, NamedTuple

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.dice import Dice
from djinn_rules.core.play import Play
from djinn_rules.core.table import Table
from djinn_rules.core.verdict import engaged, routed
from djinn_rules.games import game_of
from djinn_rules.odds.deadline import FIGHTS, Futures, Prospect, prospect
from djinn_rules.tales import stunts
from djinn_rules.tales.foes import prospect_of
from djinn_rules.tales.games import feats_of
from djinn_rules.tales.stunts import Opening

WAITS = 240  # Shared out among the cast, for playing the moves that come before a hero's stunt.


class Course(NamedTuple):
    """One thing to do now, and its chances if every later answer is the obvious one."""

    way: Literal["press on", "flee", "wish", "stunt", "yield", "let go", "chase", "ploy"]
    prospect: Prospect
    opening: Opening | None = None


def weighed(futures: Futures) -> Prospect:
    """The likelier a future, the more of the simulated fights it gets."""
    parts = [(p, prospect_of(table, ceil(p * FIGHTS))) for p, table in futures if p]
    return Prospect(
        sum(chance * each.win for chance, each in parts),
        sum(chance * each.in_time for chance, each in parts),
    )


def _when_up(table: Table, who: Combatant) -> Futures:
    """How things may stand once the moves that come before those of `who` are made."""
    counts: Counter[Hashable] = Counter()
    tables: dict[Hashable, Table] = {}
    waits = max(1, WAITS // len(table.characters))
    for seed in range(-waits, 0):  # No save has such a seed.
        play = Play(table, Dice(seed, 0))
        stunts.until_up(play, who)
        if not play.dice.rolled:
            return [(1.0, play.table)]
        plight = tuple((each.harm, each.status) for each in play.table.characters)
        counts[plight] += 1
        tables.setdefault(plight, play.table)
    return [(count / waits, tables[plight]) for plight, count in counts.items()]


def _after_stunt(waits: Futures, chosen: Opening) -> Futures:
    futures: Futures = []
    for share, table in waits:
        opening = stunts.still_open(table, chosen)
        if opening is None:
            futures.append((share, table))
            continue
        for chance, worked in ((opening.chance, True), (1 - opening.chance, False)):
            play = Play(table, Dice(0, 0))
            stunts.resolve(play, opening, worked)
            futures.append((share * chance, play.table))
    return futures


def _after_wishing(table: Table, who: Combatant, waits: Callable[[int], Futures]) -> Futures:
    feats = feats_of(table)
    if at_once := feats.blessing(table, who):
        return at_once
    futures: Futures = []
    for share, then in waits(who.id):
        blessed = feats.blessing(then, then.by_id[who.id]) if engaged(then) else None
        futures += [(share * chance, after) for chance, after in blessed or [(1.0, then)]]
    return futures


def _after_yielding(table: Table, who: Combatant) -> Futures:
    play = Play(table, Dice(0, 0))
    feats_of(table).give_in(play, who)
    return [(1.0, play.table)]


def courses(table: Table, imperilled: Combatant | None, wisher: Combatant | None) -> list[Course]:
    """The obvious one comes first. A hero who is `imperilled` may also run or yield."""
    if routed(table):
        pursuit = prospect(game_of(table).sketch(table, float).in_pursuit())
        return [Course("let go", prospect_of(table)), Course("chase", pursuit)]
    feats, found = feats_of(table), [Course("press on", prospect_of(table))]
    waits = cache(lambda who_id: _when_up(table, table.by_id[who_id]))
    if imperilled and (flight := feats.flight(table, imperilled)):
        found.append(Course("flee", weighed(flight)))
    if wisher and feats.may_wish(table, wisher):
        found.append(Course("wish", weighed(_after_wishing(table, wisher, waits))))
    for opening in stunts.openings(table):
        futures = _after_stunt(waits(opening.who.id), opening)
        found.append(Course("stunt", weighed(futures), opening))
    if imperilled and feats.may_yield(table, imperilled):
        found.append(Course("yield", weighed(_after_yielding(table, imperilled))))
    return found
