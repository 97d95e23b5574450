"""Seating fighters, who have no order of turns to keep sound."""

from attrs import evolve

from djinn_rules.core import roster
from djinn_rules.core.play import Play
from djinn_rules.swordplay.fighters import recovery_due
from djinn_rules.swordplay.model import Fighter, SwordTable


def join(play: Play[SwordTable], who: Fighter, always_number: bool = False) -> None:
    roster.seat(
        play, evolve(who, recovers_after_round=recovery_due(play.table, who)), always_number
    )


def bench(play: Play[SwordTable], *cast: Fighter) -> None:
    for who in cast:
        roster.to_bench(play, evolve(play.now(who), fleeing=False, hiding=False, opening=None))


def enter(play: Play[SwordTable], *cast: Fighter) -> None:
    roster.from_bench(play, *cast)


def remove(play: Play[SwordTable], who: Fighter) -> None:
    roster.unseat(play, who)
