"""Whether a fight has anything left to play, which it may have even when it has a winner."""

from djinn_rules.core.play import Move
from djinn_rules.core.table import Table
from djinn_rules.core.verdict import reason_of
from djinn_rules.games import game_of


def unopposed(table: Table, move: Move) -> bool:
    """Whether, with `move` to come, nobody has a blow left to strike or a fate to choose."""
    # The impious may yet fall on one who has yielded.
    return len(table.standing_sides) < 2 and move.verb not in ("attack", "fate")


def _opponents_are_due(table: Table) -> bool:
    """A fight with an objective ends at once, whoever a countdown would have brought."""
    coming = {who.side for timer in table.countdowns for who in timer.brings}
    return table.objective is None and len({*table.standing_sides, *coming}) > 1


def out_of_time(table: Table) -> bool:
    """Whether a fight's clock has ended it, one way or the other."""
    return reason_of(table) in ("too late", "escaped") and not table.defeated


def is_over(table: Table) -> bool:
    """Whether all that is left of the running encounter is to end it."""
    if reason_of(table) in (None, "routed"):  # Runners can still be chased.
        return False
    if out_of_time(table) or (table.objective and table.objective.leader_beaten):
        return True
    if _opponents_are_due(table):
        return False
    return unopposed(table, game_of(table).tactics.upcoming(table, False))
