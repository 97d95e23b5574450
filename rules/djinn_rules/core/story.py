"""How encounters and stories open and close, as far as the games agree."""

from collections.abc import Callable

from attrs import evolve

from djinn_rules.core import timers
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, Remedy, listing
from djinn_rules.core.table import HEROES, STANDING, C, Table


def need_two_sides(play: Play) -> None:
    if len(play.table.standing_sides) < 2:
        raise Refusal("An encounter needs two sides that can fight. Add someone to another side.")


def open_encounter(play: Play, manner: str) -> None:
    if play.table.running:
        raise Refusal(
            "The encounter has already started.",
            remedy=Remedy("end", "Close it with {} before the next."),
        )
    need_two_sides(play)
    play.say("start", text=play.table.scene, number=play.table.story, detail=manner)
    for who in play.table.characters:
        if who.status in STANDING:
            play.say("cast-list", who, text=who.side)
    play.table = evolve(play.table, round=1)


def clear_away(play: Play) -> None:
    """Keep the heroes, or everyone if there is no such side."""
    table = play.table
    gone = [who for who in table.characters if who.side != HEROES]
    if gone and any(who.side == HEROES for who in table.everyone):
        play.say("cleared", text=listing((who.name for who in gone), most=len(gone)))
        kept = tuple(evolve(who, target=None) for who in table.characters if who.side == HEROES)
        play.table = evolve(play.table, characters=kept)


def close_encounter(play: Play[Table[C]], rested: Callable[[C], C]) -> None:
    play.need_encounter()
    table = play.table
    play.say(
        "end", text=table.winner or "", number=table.round, outcome="won" if table.winner else ""
    )
    clear_away(play)
    play.table = evolve(
        play.table,
        characters=tuple(map(rested, play.table.characters)),
        bench=tuple(map(rested, table.bench)),
        round=0,
        scene="",
        countdowns=(),
        numbered={},
        numbers_seen={},
        encounters=table.encounters + 1,
    )


def close_story(play: Play[Table[C]], renewed: Callable[[C], C]) -> None:
    play.say("end-story", number=play.table.story)
    for who in play.table.everyone:
        play.put(evolve(renewed(who), conditions=timers.outlasting(who, "lifted")))
    play.table = evolve(play.table, story=play.table.story + 1, encounters=0)
