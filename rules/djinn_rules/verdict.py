"""Whether a fight is over, and who has won it. Everything that needs to know asks here."""

from djinn_rules.core.play import Move
from djinn_rules.core.table import HEROES, STANDING, Table
from djinn_rules.games import game_of


def unopposed(table: Table, move: Move) -> bool:
    """Whether, with `move` to come, nobody has a blow left to strike or a fate to choose."""
    # The impious may yet fall on one who has yielded.
    return len(table.standing_sides) < 2 and move.verb not in ("attack", "fate")


def leaderless(table: Table) -> bool:
    """Whether the foe of a tale's fight is beaten, so that no henchman fights on."""
    tale, script = table.tale, table.script
    if not tale or not script or tale.fight is None or table.defeated:
        return False
    cast = set(tale.parts.values())
    ours = (who for who in table.characters if who.side == HEROES and who.id not in cast)
    if all(who.status == "slain" for who in ours):
        return False
    key = script.scenes[tale.scene].choices[tale.fight].foe
    if leader := table.by_id.get(tale.parts.get(key)):
        return leader.status not in STANDING
    # The leader has left the table. Strangers whom the heroes pressed on to meet still fight.
    foes = (who for who in table.characters if who.side != HEROES and who.status in STANDING)
    return tale.has_slain(key) and all(who.id in cast for who in foes)


def routed(table: Table) -> bool:
    """Whether every foe who is not beaten has run, and the heroes hold the field."""
    fighting = {who.side for who in table.characters if who.status == "fighting"}
    return fighting == {HEROES} and not table.winner


def _opponents_are_due(table: Table) -> bool:
    """A tale goes on from its fight at once, whoever a countdown would have brought."""
    coming = {who.side for timer in table.countdowns for who in timer.brings}
    return not (table.in_tale or table.stakes) and len({*table.standing_sides, *coming}) > 1


def out_of_time(table: Table) -> bool:
    """Whether a fight's clock has ended it, one way or the other."""
    escaped = table.stakes is not None and table.stakes.escaped
    return (table.forfeit or escaped) and not table.defeated


def is_over(table: Table) -> bool:
    """Whether all that is left of the running encounter is to end it."""
    if not table.running:
        return False
    if leaderless(table) or out_of_time(table):
        return True
    if len(table.standing_sides) > 1 or _opponents_are_due(table):
        return False
    return unopposed(table, game_of(table).tactics.upcoming(table, False))


def winner(table: Table) -> str | None:
    """The side that wins if the encounter ends now. In a tale, foes who have run have lost."""
    if table.forfeit:
        return table.winner
    if out_of_time(table) or (table.self_played and (routed(table) or leaderless(table))):
        return HEROES
    return table.winner
