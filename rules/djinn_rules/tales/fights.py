"""A tale's fight plays itself, and stops only where the player has something to decide."""

from collections.abc import Iterator

from djinn_rules.core.play import Play
from djinn_rules.core.table import Table
from djinn_rules.games import game_of
from djinn_rules.solo import auto
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.stage import heroes_of
from djinn_rules.verdict import is_over, routed


def in_peril(table: Table) -> set[int]:
    """The players' heroes whom one more blow would defeat."""
    fighting = (who for who in heroes_of(table) if who.status == "fighting" and not who.auto)
    return {who.id for who in fighting if who.harm and trials_of(table).on_the_brink(table, who)}


def to_a_decision(play: Play) -> Iterator[None]:
    """Stop at a fate to choose, a foe who runs, or the first move of a hero newly in peril."""
    game, known = game_of(play.table), in_peril(play.table)
    was_routed = routed(play.table)
    for _ in auto.run(play, "fight"):
        table = play.table
        if is_over(table) or (routed(table) and not was_routed and not table.defeated):
            return
        was_routed = routed(table) and was_routed
        if table.defeated and not game.tactics.upcoming(table, False).by_app:
            return
        known &= in_peril(table)
        if newly := in_peril(table) - known:
            move = game.tactics.upcoming(table, False)
            if any(
                who and who.id in newly for who in (move.who, None if table.actor else move.whom)
            ):
                return
        yield
