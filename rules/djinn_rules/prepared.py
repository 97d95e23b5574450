"""Encounters made ahead of the game, and brought to the table later."""

from collections.abc import Callable

from attrs import evolve

from djinn_rules.core import timers
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.roster import name_key
from djinn_rules.core.table import HEROES, Prepared, Table
from djinn_rules.games import game_of

MOST_PREPARED = 100


def sandbox(table: Table, plan: Prepared) -> Table:
    """A table that holds only the plan, on which ordinary commands can work."""
    empty = game_of(table).table(rules=table.rules)
    return evolve(empty, characters=plan.characters, countdowns=plan.countdowns)


def named(table: Table, name: str) -> Prepared:
    """The plan of exactly that name, or a new one."""
    same = (plan for plan in table.prepared if name_key(plan.name) == name_key(name))
    return next(same, Prepared(name))


def edit(play: Play, plan: Prepared, work: Callable[[Play], None]) -> None:
    plans = play.table.prepared
    if plan not in plans and len(plans) >= MOST_PREPARED:
        raise Refusal(f"A save holds {MOST_PREPARED} prepared encounters. Discard one first.")
    inner = Play(sandbox(play.table, plan))
    work(inner)
    new = evolve(
        plan,
        characters=inner.table.characters,
        countdowns=inner.table.countdowns,
        notes=(*plan.notes, *(fact.text for fact in inner.facts if fact.event == "note")),
    )
    kept = [new if other is plan else other for other in plans] if plan in plans else [*plans, new]
    play.table = evolve(play.table, prepared=tuple(kept))
    play.say("prepare", text=plan.name, number=len(new.characters), secret=True)
    play.facts += [evolve(fact, secret=True) for fact in inner.facts if fact.event == "warning"]


def discard(play: Play, plan: Prepared) -> None:
    play.table = evolve(
        play.table, prepared=tuple(other for other in play.table.prepared if other is not plan)
    )
    play.say("discard", text=plan.name, secret=True)


def bring(play: Play, plan: Prepared) -> None:
    """The plan stays in the drawer, to be used again."""
    play.say("bring", text=plan.name, secret=True)
    if not play.table.running:
        play.table = evolve(play.table, scene=plan.name)
    for who in plan.characters:
        game_of(play.table).join(play, evolve(who, conditions=()))
        for held in who.conditions:
            seated = play.table.characters[-1]
            rounds = held.ends_after_round
            timers.set_condition(play, seated, held.name, held.shifts, rounds, held.until)
    for timer in plan.countdowns:
        timers.set_countdown(play, timer.name, timer.ends_after_round, timer.hidden, timer.brings)
    for note in plan.notes:
        play.say("note", text=note)


def with_heroes(table: Table, plan: Prepared) -> Table:
    """The plan set out against the present heroes, rested, for its forecast."""
    heroes = [game_of(table).rested(who) for who in table.characters if who.side == HEROES]
    play = Play(sandbox(table, Prepared(plan.name, tuple(heroes))))
    bring(play, plan)
    return play.table
