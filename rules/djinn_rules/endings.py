"""Ending an encounter or a story, with all that a tale makes of it."""

from collections.abc import Iterable

from attrs import evolve

from djinn_rules import verdict
from djinn_rules.core import roster
from djinn_rules.core.play import Play
from djinn_rules.core.table import Combatant
from djinn_rules.games import game_of
from djinn_rules.tales import episodes, stage, telling


def end_encounter(play: Play, keeping: Iterable[Combatant] = ()) -> None:
    """End the fight, with `keeping` sent to the bench. A tale then moves on from it."""
    play.need_encounter()
    fought = play.table
    survivors = stage.survivors(fought) if fought.in_tale else []
    with stage.unsaid(play):
        for who in survivors:
            roster.to_bench(play, play.now(who))
    for who in keeping:
        if not (fought.in_tale and play.table.benched(who)):
            roster.to_bench(play, play.now(who))
    first = len(play.facts)
    game_of(fought).encounters.end(play)
    # The encounter ended as it stood before anyone left it.
    winner = verdict.winner(fought)
    play.facts[first] = evolve(
        play.facts[first], text=winner or "", outcome="won" if winner else ""
    )
    if fought.self_played:
        play.facts[:] = (fact for fact in play.facts if fact.event != "cleared")
    episodes.close(play, fought)
    if fought.in_tale:
        telling.after_fight(play, fought)


def end_story(play: Play) -> None:
    """End the story, breaking off any tale."""
    if play.table.in_tale:
        telling.leave(play)
    game_of(play.table).encounters.end_story(play)
