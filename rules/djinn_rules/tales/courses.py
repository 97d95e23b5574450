"""The courses that are open in a solo fight, each with the chance of winning by it."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import cached_property, partial
from math import ceil
from typing import Literal

from attrs import field, frozen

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


@frozen(eq=False)
class Course:
    """One thing to do now."""

    way: Literal["press on", "flee", "wish", "stunt", "yield", "let go", "chase", "ploy"]
    weigh: Callable[[], Prospect]
    opening: Opening | None = None

    @cached_property
    def prospect(self) -> Prospect:
        """Its chances if every later answer is the obvious one. In a crowd they are slow."""
        return self.weigh()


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


@frozen
class Waits:
    """Works out `_when_up` once for each hero, however many courses ask."""

    table: Table
    known: dict[int, Futures] = field(factory=dict)

    def until(self, who: Combatant) -> Futures:
        if who.id not in self.known:
            self.known[who.id] = _when_up(self.table, who)
        return self.known[who.id]


def _by_stunt(waits: Waits, chosen: Opening) -> Prospect:
    futures: Futures = []
    for share, table in waits.until(chosen.who):
        opening = stunts.still_open(table, chosen)
        if opening is None:
            futures.append((share, table))
            continue
        for chance, worked in ((opening.chance, True), (1 - opening.chance, False)):
            play = Play(table, Dice(0, 0))
            stunts.resolve(play, opening, worked)
            futures.append((share * chance, play.table))
    return weighed(futures)


def _by_wishing(table: Table, who: Combatant, waits: Waits) -> Prospect:
    feats = feats_of(table)
    if at_once := feats.blessing(table, who):
        return weighed(at_once)
    futures: Futures = []
    for share, then in waits.until(who):
        blessed = feats.blessing(then, then.by_id[who.id]) if engaged(then) else None
        futures += [(share * chance, after) for chance, after in blessed or [(1.0, then)]]
    return weighed(futures)


def _by_yielding(table: Table, who: Combatant) -> Prospect:
    play = Play(table, Dice(0, 0))
    feats_of(table).give_in(play, who)
    return prospect_of(play.table)


def _by_chasing(table: Table) -> Prospect:
    return prospect(game_of(table).sketch(table, float).in_pursuit())


def courses(table: Table, imperilled: Combatant | None, wisher: Combatant | None) -> list[Course]:
    """The obvious one comes first. A hero who is `imperilled` may also run or yield."""
    as_it_stands = partial(prospect_of, table)
    if routed(table):
        return [Course("let go", as_it_stands), Course("chase", partial(_by_chasing, table))]
    feats, found = feats_of(table), [Course("press on", as_it_stands)]
    waits = Waits(table)
    if imperilled and (flight := feats.flight(table, imperilled)):
        found.append(Course("flee", partial(weighed, flight)))
    if wisher and feats.may_wish(table, wisher):
        found.append(Course("wish", partial(_by_wishing, table, wisher, waits)))
    for opening in stunts.openings(table):
        found.append(Course("stunt", partial(_by_stunt, waits, opening), opening))
    if imperilled and feats.may_yield(table, imperilled):
        found.append(Course("yield", partial(_by_yielding, table, imperilled)))
    return found
