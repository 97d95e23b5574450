"""Conditions and countdowns (B1, B2)."""

from collections.abc import Iterable, Mapping
from itertools import count

from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.roster import find, name_key, seat
from djinn_rules.core.table import (
    HEROES,
    C,
    Combatant,
    Condition,
    Countdown,
    Table,
    Until,
    replaced,
)
from djinn_rules.core.values import MOST_CHARACTERS, NAME_LETTERS, Between, Stat

ROUNDS = Between(0, 99)
LEFT = Between(1, 100)  # Rounds left, counting the present one.
MOST_TIMERS = 50


def shifts_in_words(shifts: Mapping[Stat, int]) -> str:
    return ", ".join(f"{stat.title()} {amount:+}" for stat, amount in shifts.items())


def set_condition(
    play: Play,
    who: Combatant,
    name: str,
    shifts: Mapping[Stat, int],
    rounds: int | None = None,
    until: Until = "encounter",
    turn_of: Combatant | None = None,
) -> None:
    """A condition replaces one of the same name."""
    who = play.now(who)
    others = tuple(held for held in who.conditions if name_key(held.name) != name_key(name))
    if len(others) >= MOST_TIMERS:
        raise Refusal(f"{who.name} has {MOST_TIMERS} conditions already. Lift one first.")
    ends = None if rounds is None else play.table.round + rounds
    held = Condition(name, dict(shifts), ends, until, turn_of.id if turn_of else None)
    for old in who.conditions:
        if old not in others and old.shifts != held.shifts:
            was = shifts_in_words(old.shifts) or "no shift"
            play.say("warning", text=f"This replaces {who.name}'s {old.name} ({was}).")
    play.put(evolve(who, conditions=(*others, held)))
    last = 0 if turn_of else ends or 0
    play.say("condition", who, turn_of, text=name, number=last, detail=shifts_in_words(shifts))


def lift_condition(play: Play, who: Combatant, name: str) -> None:
    _end_conditions(play, who, [find(who.conditions, name, "condition")])


def set_countdown(
    play: Play, name: str, rounds: int, hidden: bool = False, brings: Iterable[Combatant] = ()
) -> None:
    """One of the same name is set anew, unless reinforcements would be lost. Then both run."""
    brings, running = tuple(brings), {name_key(c.name): c for c in play.table.countdowns}
    if old := running.get(name_key(name)):
        if old.brings or brings:
            numbered = (f"{name[: NAME_LETTERS - 3]} {number}" for number in count(2))
            name = next(free for free in numbered if name_key(free) not in running)
        fate = "It now starts over." if name_key(name) in running else f"This one is {name}."
        text = f"{old.name} was already due when round {old.ends_after_round} ends. {fate}"
        play.say("warning", text=text, secret=old.hidden)
    others = tuple(c for c in play.table.countdowns if name_key(c.name) != name_key(name))
    if len(others) >= MOST_TIMERS:
        raise Refusal(f"There are {MOST_TIMERS} countdowns already. Cancel one first.")
    ends = play.table.round + rounds
    play.table = evolve(play.table, countdowns=(*others, Countdown(name, ends, hidden, brings)))
    play.say("countdown", text=name, number=ends, secret=hidden)


def cancel_countdown(play: Play, name: str) -> None:
    countdown = find(play.table.countdowns, name, "countdown")
    play.table = evolve(
        play.table, countdowns=tuple(c for c in play.table.countdowns if c is not countdown)
    )
    play.say("cancel", text=countdown.name, secret=countdown.hidden)


def _retimed(table: Table, ends: int | None, rounds: int, relative: bool) -> int:
    """The last round of a timer with `rounds` left, or so many more. This round counts."""
    if relative:
        if ends is None:
            raise Refusal("That has no count to change. Give the rounds that it has left.")
        rounds += table.rounds_left(ends)
    return max(1, table.round) + LEFT.check(rounds, "The rounds left") - 1


def retime_condition(play: Play, who: Combatant, name: str, rounds: int, relative: bool) -> None:
    held = find(who.conditions, name, "condition")
    ends = _retimed(play.table, held.ends_after_round, rounds, relative)
    new = evolve(held, ends_after_round=ends, turn_of=None)
    play.put(evolve(who, conditions=replaced(who.conditions, held, new)))
    play.say("retime", who, text=held.name, number=play.table.rounds_left(ends))


def retime_countdown(play: Play, name: str, rounds: int, relative: bool) -> None:
    timer = find(play.table.countdowns, name, "countdown")
    ends = _retimed(play.table, timer.ends_after_round, rounds, relative)
    new = evolve(timer, ends_after_round=ends)
    play.table = evolve(play.table, countdowns=replaced(play.table.countdowns, timer, new))
    play.say("retime", text=timer.name, number=play.table.rounds_left(ends), secret=timer.hidden)


def turn_begins(play: Play, actor: Combatant) -> None:
    for who in play.table.everyone:
        if over := [held for held in who.conditions if held.turn_of == actor.id]:
            _end_conditions(play, who, over)


def _clock_strikes(play: Play) -> bool:
    """Note what the end of a fight's clock does. It does nothing once the fight is decided."""
    table, objective = play.table, play.table.objective
    if not (objective and table.storyline) or HEROES not in table.standing_sides:
        return False
    foes = [who for who in table.characters if who.side != HEROES]
    states = {who.status for who in foes if objective.leader in (None, who.id)}
    late = "fighting" in states
    escaped = "away" in states and not late
    play.table = evolve(table, storyline=table.storyline.past_deadline(late, escaped))
    return late


def run_out(play: Play) -> list[Combatant]:
    """End what lasts to the end of this round. Seats and returns any reinforcements."""
    ending, clock = play.table.round, play.table.clock
    for who in play.table.everyone:
        if over := [held for held in who.conditions if not _lasts_into(held, ending + 1)]:
            _end_conditions(play, who, over)
    due = [c for c in play.table.countdowns if c.ends_after_round <= ending]
    if due:
        play.table = evolve(
            play.table, countdowns=tuple(c for c in play.table.countdowns if c not in due)
        )
    if clock in due and not _clock_strikes(play):
        due.remove(clock)
    for countdown in due:
        play.say("countdown-ends", text=countdown.name, secret=countdown.hidden)
        if countdown is clock and play.table.deadline:
            play.say("reason", text=play.table.deadline.words)
    arrivals = [who for countdown in due for who in countdown.brings]
    room = MOST_CHARACTERS - len(play.table.everyone)
    if len(arrivals) > room:
        play.say("warning", text="The table is full, so some reinforcements stay away.")
    return [seat(play, who) for who in arrivals[:room]]


def in_round(who: C, number: int) -> C:
    """`who` with only the conditions that still hold in that round."""
    held = tuple(held for held in who.conditions if _lasts_into(held, number))
    return who if len(held) == len(who.conditions) else evolve(who, conditions=held)


def any_running(table: Table) -> bool:
    timed = (h.ends_after_round is not None for who in table.characters for h in who.conditions)
    return bool(table.countdowns) or any(timed)


def outlasting(who: Combatant, *spans: Until) -> tuple[Condition, ...]:
    """The conditions that stay when an encounter or a story ends."""
    return tuple(c for c in who.conditions if c.until in spans and c.ends_after_round is None)


def _lasts_into(condition: Condition, number: int) -> bool:
    return condition.ends_after_round is None or condition.ends_after_round >= number


def _end_conditions(play: Play, who: Combatant, over: list[Condition]) -> None:
    play.put(
        evolve(play.now(who), conditions=tuple(held for held in who.conditions if held not in over))
    )
    for held in over:
        play.say("condition-ends", who, text=held.name)
