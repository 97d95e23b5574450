"""A fight from start to end, round by round (S7, S17, S19)."""

from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve

from djinn_rules.core import story, timers, tricks
from djinn_rules.core.plan import Quest
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, Remedy, listing
from djinn_rules.core.values import Stat
from djinn_rules.swordplay import fighters
from djinn_rules.swordplay.model import BATTLE, QUESTS, Contests, Fighter, SwordTable


def set_up(table: SwordTable, quest: Quest) -> SwordTable:
    return evolve(table, contests=QUESTS[quest])


def start(
    play: Play[SwordTable], contests: Contests | None = None, between: Sequence[Fighter] = ()
) -> None:
    named = contests or play.table.contests
    play.table = evolve(play.table, contests=named)
    story.open_encounter(play, "" if named == BATTLE else ", ".join(named).title(), between)


def advance(play: Play[SwordTable], warn: bool = True) -> None:
    play.need_encounter()
    if warn and (idle := play.table.yet_to_attack()):
        names = listing(who.name for who in idle)
        play.say("idle", text=names, secret=any(who.hidden for who in idle))
    for who in play.table.everyone:
        if who.recovers_after_round is not None and who.recovers_after_round <= play.table.round:
            play.say(
                "recover", play.put(evolve(play.now(who), scratches=0, recovers_after_round=None))
            )
    timers.run_out(play)
    play.table = evolve(play.table, round=play.table.round + 1)
    play.say("round", number=play.table.round)


def recovering(table: SwordTable) -> bool:
    return any(who.recovers_after_round is not None for who in table.characters)


def rest(play: Play[SwordTable]) -> None:
    """Pass quiet rounds up to the next recovery, or to any timer that runs out before it."""
    play.need_encounter()
    if not recovering(play.table):
        raise Refusal(
            "Nobody has a scratch to recover from.",
            remedy=Remedy("next", "Pass a single round with {}."),
        )
    first = len(play.facts)
    advance(play)
    while all(fact.meaning.quiet for fact in play.facts[first:]):
        advance(play, warn=False)


def until_turn(
    play: Play[SwordTable], who: Fighter, name: str, shifts: Mapping[Stat, int], whose: Fighter
) -> None:
    raise Refusal("Swordplay has no turns. Give the condition some rounds.", "until")


def in_public(table: SwordTable) -> SwordTable:
    return table  # With no turns, nothing about the order can give away the hidden.


def press_on(play: Play[SwordTable]) -> None:
    tricks.forget(play)
    advance(play, warn=False)


def end(play: Play[SwordTable], keeping: Iterable[Fighter] = ()) -> None:
    story.close_encounter(play, fighters.rested, keeping)
    play.table = evolve(play.table, contests=BATTLE, victor=None)


def end_story(play: Play[SwordTable], earned: bool = True) -> None:
    if play.table.running:
        end(play)
    for who in play.table.everyone:
        if who.status == "wounded":
            play.say("heal", who)
    story.close_story(play, lambda c: evolve(c, status="fighting") if c.status == "wounded" else c)
