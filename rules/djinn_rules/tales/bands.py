"""The nameless band behind a quest's leader, whose fate the player chooses only once."""

from attrs import evolve

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.play import Move, Play
from djinn_rules.core.table import Table
from djinn_rules.games import game_of
from djinn_rules.tales.state import put_stakes, tales_of


def follows(table: Table, who: Combatant) -> bool:
    """Whether `who` is one of the band. A tale's cast have names, and fates of their own."""
    tales = tales_of(table)
    if not (tales.episode and tales.episode.solo and tales.stakes):
        return False
    return who.auto and not who.is_hero and who.id != tales.stakes.leader


def set_fate(play: Play, who: Combatant, fate: str) -> None:
    """What was chosen for `who` stands for the rest of the band."""
    if follows(play.table, who) and (stakes := tales_of(play.table).stakes):
        put_stakes(play, evolve(stakes, band_fate=fate))


def meet_fate(play: Play) -> None:
    """Give a defeated follower the fate that has been chosen for the band, if one has."""
    table, stakes = play.table, tales_of(play.table).stakes
    if (loser := table.defeated) and stakes and stakes.band_fate and follows(table, loser):
        tactics = game_of(table).tactics
        if not (move := tactics.upcoming(table, False)).by_app:
            tactics.perform(play, Move("fate", move.who, loser, stakes.band_fate))
