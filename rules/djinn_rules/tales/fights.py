"""The fight of a tale or a quest plays itself, and stops where there is something to decide."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from djinn_rules.core.play import Play
from djinn_rules.core.table import Table
from djinn_rules.core.verdict import routed
from djinn_rules.games import game_of
from djinn_rules.progress import is_over
from djinn_rules.solo import auto
from djinn_rules.tales import bands
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.stage import heroes_of
from djinn_rules.tales.state import tales_of
from djinn_rules.tales.stunts import openings

LAST_CALL = 3  # Rounds left on the clock, at which any stunt is offered once more.


def in_peril(table: Table) -> set[int]:
    """The players' heroes whom one more blow would defeat."""
    fighting = (who for who in heroes_of(table) if who.status == "fighting" and not who.auto)
    return {who.id for who in fighting if who.harm and trials_of(table).on_the_brink(table, who)}


class Plight(NamedTuple):
    """How a fight stands. When it changes, a stunt that was passed by may be worth a new look."""

    harm: int
    fighting: int  # Heroes.
    pressed: bool  # The clock is nearly out.
    late: bool

    @classmethod
    def at(cls, table: Table) -> "Plight":
        heroes, clock = heroes_of(table), table.clock
        return cls(
            sum(who.harm for who in heroes),
            sum(who.status == "fighting" for who in heroes),
            clock is None or table.rounds_left(clock.ends_after_round) <= LAST_CALL,
            table.deadline is not None and table.deadline.missed,
        )


def _is_about_to_move(table: Table, heroes: set[int]) -> bool:
    """Whether one of them has the next move or, where there are no turns, would answer it."""
    move = game_of(table).tactics.upcoming(table, False)
    movers = (move.who, None if table.actor else move.whom)
    return any(who and who.id in heroes for who in movers)


def to_a_decision(play: Play, tempted: Callable[[Table], set[int]]) -> Iterator[None]:
    """Stop at a fate, a foe who runs, a hero newly in peril, or a new plight with stunts left.

    `tempted` gives the ids of any heroes who have something else left to try.
    """
    game, known = game_of(play.table), in_peril(play.table)
    was_routed, plight = routed(play.table), Plight.at(play.table)
    for _ in auto.run(play, "fight", for_players=False):
        bands.meet_fate(play)
        table = play.table
        if is_over(table) or (routed(table) and not was_routed and not table.defeated):
            return
        was_routed = routed(table) and was_routed
        if table.defeated and not game.tactics.upcoming(table, False).by_app:
            return
        known &= in_peril(table)
        deciding = in_peril(table) - known
        if not (now := Plight.at(table)).fighting:
            plight = now
        elif now != plight:
            deciding |= {opening.who.id for opening in openings(table)} | tempted(table)
        if tales_of(table).stakes:  # They must still be free to act on what they decide.
            deciding = {each for each in deciding if table.is_up(table.by_id[each])}
        if deciding and _is_about_to_move(table, deciding):
            return
        yield
