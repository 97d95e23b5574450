"""Ending an encounter or a story, with all that a tale makes of it."""

from collections.abc import Iterable

from attrs import evolve

from djinn_rules.core.combatant import STANDING, Combatant
from djinn_rules.core.facts import Fact
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.core.table import Table
from djinn_rules.core.values import side_named
from djinn_rules.games import game_of
from djinn_rules.sagas import chapters, closing, standing
from djinn_rules.solo import quests
from djinn_rules.tales import episodes, stage, telling
from djinn_rules.tales.state import tales_of


def _concede(play: Play, winner: str) -> None:
    """The Sultan has called it for a side, so all the others give up."""
    table, side = play.table, side_named(winner)
    if table.self_played:
        raise Refusal("A tale's or a quest's fight is won only by playing it.", "winner")
    if side not in table.standing_sides:
        standing = listing(table.standing_sides, "or") or "nobody"
        raise Refusal(f"The winner must be a side that still stands: {standing}.", "winner")
    for who in table.characters:
        if who.side != side and who.status in STANDING:
            play.put(evolve(who, status="yielded"))


def end_encounter(play: Play, keeping: Iterable[Combatant] = (), winner: str = "") -> None:
    """End the fight, with `keeping` sent to the bench. A tale then moves on from it."""
    play.need_encounter()
    if winner:
        _concede(play, winner)
    fought = play.table
    survivors = stage.survivors(fought) if fought.in_tale else []
    kept = [who for who in keeping if who not in survivors]
    game_of(fought).encounters.end(play, [*survivors, *kept])
    if fought.self_played:  # The tale or the quest says what became of them.
        play.facts[:] = (fact for fact in play.facts if not _is_tidying(fact, survivors))
    episodes.close(play, fought)
    if tales_of(fought).in_script:
        telling.after_fight(play, fought)
    elif standing.in_fight(fought):
        chapters.after_fight(play, fought)


def _is_tidying(fact: Fact, survivors: Iterable[Combatant]) -> bool:
    return fact.event == "bench" and any(who.id == fact.who_id for who in survivors)


def cut_short(table: Table) -> bool:
    """Whether a solo story would end too soon to earn anything. A tale ends its own story."""
    if table.in_tale:
        return True
    return table.is_solo and not table.present and not quests.make_a_story(table)


def end_story(play: Play) -> None:
    """End the story, breaking off any tale."""
    earned = not cut_short(play.table)
    if tales_of(play.table).in_saga:
        closing.leave(play)
    elif play.table.in_tale:
        telling.leave(play)
    game_of(play.table).encounters.end_story(play, earned)
