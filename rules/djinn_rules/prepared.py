"""Encounters made ahead of the game, and brought to the table later."""

from collections.abc import Callable

from attrs import evolve

from djinn_rules.core import story, timers
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.roster import name_key
from djinn_rules.core.table import HEROES, Combatant, Prepared, Table, replaced
from djinn_rules.games import game_of

MOST_PREPARED = 100


def sandbox(table: Table, plan: Prepared) -> Table:
    """A table that holds only the plan, on which ordinary commands can work."""
    empty = game_of(table).table(rules=table.rules)
    return evolve(
        empty, characters=plan.characters, countdowns=plan.countdowns, last_id=table.last_id
    )


def named(table: Table, name: str) -> Prepared:
    """The plan of exactly that name, or a new one."""
    same = (plan for plan in table.prepared if name_key(plan.name) == name_key(name))
    return next(same, Prepared(name))


def edit(play: Play, plan: Prepared, work: Callable[[Play], None]) -> None:
    plans = play.table.prepared
    known = any(other is plan for other in plans)
    if not known and len(plans) >= MOST_PREPARED:
        raise Refusal(f"A save holds {MOST_PREPARED} prepared encounters. Discard one first.")
    inner = Play(sandbox(play.table, plan), outside=play.outside)
    work(inner)
    new = evolve(
        plan,
        characters=inner.table.characters,
        countdowns=inner.table.countdowns,
        notes=(*plan.notes, *(fact.text for fact in inner.facts if fact.event == "note")),
    )
    kept = replaced(plans, plan, new) if known else (*plans, new)
    play.table = evolve(play.table, prepared=kept, last_id=inner.table.last_id)
    play.say("prepare", text=plan.name, number=len(new.characters), secret=True)
    play.facts += [evolve(fact, secret=True) for fact in inner.facts if fact.event == "warning"]


def discard(play: Play, plan: Prepared) -> None:
    play.table = evolve(
        play.table, prepared=tuple(other for other in play.table.prepared if other is not plan)
    )
    play.say("discard", text=plan.name, secret=True)


def bring(play: Play, plan: Prepared) -> None:
    """The plan stays in the drawer, marked as played, to be used again."""
    play.say("bring", text=plan.name, secret=True)
    plans = replaced(play.table.prepared, plan, evolve(plan, played=True))
    scene = play.table.scene if play.table.running else plan.name
    play.table = evolve(play.table, prepared=plans, scene=scene)
    for who in plan.characters:
        _come(play, who)
    for timer in plan.countdowns:
        timers.set_countdown(play, timer.name, timer.ends_after_round, timer.hidden, timer.brings)
    for note in plan.notes:
        play.write_note(note)


def _come(play: Play, who: Combatant) -> None:
    """An ally who stayed and a villain on the bench are the very ones that the plan means."""
    table, game = play.table, game_of(play.table)
    twin = next((c for c in table.everyone if name_key(c.name) == name_key(who.name)), None)
    if twin and twin.side == who.side == HEROES:
        where = "on the bench" if table.benched(twin) else "at the table"
        play.say("warning", twin, text=f"Already {where}, so not brought again.")
    elif twin and twin.side == who.side and table.benched(twin):
        game.seating.enter(play, twin)
    else:
        game.seating.join(play, evolve(who, conditions=()))
        seated = play.table.characters[-1]
        for held in who.conditions:
            rounds = held.ends_after_round
            timers.set_condition(play, seated, held.name, held.shifts, rounds, held.until)


def unplayed(table: Table) -> Prepared | None:
    return next((plan for plan in table.prepared if plan.characters and not plan.played), None)


def press_on(play: Play, plan: Prepared) -> None:
    """From a victory straight into the next fight, with all harm and every timer as they are."""
    if play.table.winner != HEROES:
        raise Refusal("The heroes press on only after a victory. In a fight, use bring.")
    play.say("press-on", text=plan.name)
    story.clear_away(play)
    play.table = evolve(play.table, scene=plan.name, encounters=play.table.encounters + 1)
    game_of(play.table).encounters.press_on(play)
    bring(play, plan)


def with_heroes(table: Table, plan: Prepared) -> Table:
    """The plan set out against the present heroes, rested, for its forecast."""
    heroes = [
        game_of(table).characters.rested(who) for who in table.characters if who.side == HEROES
    ]
    play = Play(evolve(sandbox(table, Prepared(plan.name, tuple(heroes))), bench=table.bench))
    bring(play, plan)
    return play.table
