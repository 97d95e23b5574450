"""Conditions and countdowns (B1, B2)."""

from collections.abc import Iterable, Mapping
from itertools import count, islice
from typing import TypeVar

from attrs import evolve

from djinn_rules.core.combatant import C, Combatant, Condition, Until
from djinn_rules.core.plan import Countdown
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.roster import find, name_key, seat
from djinn_rules.core.table import HEROES, Table, replaced
from djinn_rules.core.values import MOST_CHARACTERS, NAME_LETTERS, Between, Stat

ROUNDS = Between(0, 99)
LEFT = Between(1, 100)  # As the screen shows them.
MOST_TIMERS = 50

Timer = TypeVar("Timer", Condition, Countdown[Combatant])


def shifts_in_words(shifts: Mapping[Stat, int]) -> str:
    return ", ".join(f"{stat.title()} {amount:+}" for stat, amount in shifts.items())


def from_now(table: Table, timer: Timer) -> Timer:
    """A timer whose rounds count from round 0, set going in the present round instead (B1)."""
    rounds = timer.ends_after_round
    if rounds is None or not table.running:
        return timer
    if rounds and table.mid_round:
        return evolve(timer, ends_after_round=table.round + rounds, counts_from=table.round + 1)
    return evolve(timer, ends_after_round=table.round + max(1, rounds) - 1)


def set_condition(
    play: Play,
    who: Combatant,
    name: str,
    shifts: Mapping[Stat, int],
    rounds: int | None = None,
    until: Until = "encounter",
) -> None:
    give_condition(play, who, from_now(play.table, Condition(name, dict(shifts), rounds, until)))


def give_condition(play: Play, who: Combatant, held: Condition) -> None:
    """A condition replaces one of the same name."""
    who, turn_of = play.now(who), play.table.by_id.get(held.turn_of)
    others = tuple(old for old in who.conditions if name_key(old.name) != name_key(held.name))
    if len(others) >= MOST_TIMERS:
        raise Refusal(f"{who.name} has {MOST_TIMERS} conditions already. Lift one first.")
    for old in who.conditions:
        if old not in others and old.shifts != held.shifts:
            was = shifts_in_words(old.shifts) or "no shift"
            play.say("warning", text=f"This replaces {who.name}'s {old.name} ({was}).")
    play.put(evolve(who, conditions=(*others, held)))
    last = 0 if turn_of else held.ends_after_round or 0
    shifts = shifts_in_words(held.shifts)
    play.say("condition", who, turn_of, text=held.name, number=last, detail=shifts)


def lift_condition(play: Play, who: Combatant, name: str) -> None:
    _end_conditions(play, who, [find(who.conditions, name, "condition")])


def _spare_name(name: str, others: Iterable[Countdown[Combatant]]) -> str:
    taken = {name_key(timer.name) for timer in others}
    numbered = (f"{name[: NAME_LETTERS - 3]} {number}" for number in count(2))
    return next(
        free for free in (name, *islice(numbered, len(taken))) if name_key(free) not in taken
    )


def _name_a_twin(play: Play, name: str, hidden: bool) -> str:
    """The players must see no gap in the numbers, so a hidden countdown gives up its name."""
    running = play.table.countdowns
    own = _spare_name(name, (timer for timer in running if hidden or not timer.hidden))
    for old in running:
        if name_key(old.name) == name_key(own):
            moved = evolve(old, name=_spare_name(name, running))
            play.table = evolve(play.table, countdowns=replaced(running, old, moved))
            play.say("warning", text=f"The hidden {old.name} is now {moved.name}.", secret=True)
    return own


def set_countdown(
    play: Play, name: str, rounds: int, hidden: bool = False, brings: Iterable[Combatant] = ()
) -> None:
    """One of the same name is set anew, and stays hidden if it was.

    If reinforcements would be lost by that, both run.
    """
    brings, running = tuple(brings), {name_key(c.name): c for c in play.table.countdowns}
    if old := running.get(name_key(name)):
        if old.brings or brings:
            name = _name_a_twin(play, name, hidden)
            fate = f"This one is {name}."
        else:
            fate = f"It now starts over{', and stays hidden' if old.hidden else ''}."
            hidden = hidden or old.hidden
        text = f"{old.name} was already due when round {old.ends_after_round} ends. {fate}"
        play.say("warning", text=text, secret=old.hidden)
    others = tuple(c for c in play.table.countdowns if name_key(c.name) != name_key(name))
    if len(others) >= MOST_TIMERS:
        raise Refusal(f"There are {MOST_TIMERS} countdowns already. Cancel one first.")
    timer = from_now(play.table, Countdown(name, rounds, hidden, brings))
    play.table = evolve(play.table, countdowns=(*others, timer))
    play.say("countdown", text=name, number=timer.ends_after_round, secret=hidden)


def reveal_countdown(play: Play, name: str) -> None:
    timer = find(play.table.countdowns, name, "countdown")
    if not timer.hidden:
        raise Refusal(f"The players can see {timer.name} already.")
    shown = replaced(play.table.countdowns, timer, evolve(timer, hidden=False))
    play.table = evolve(play.table, countdowns=shown)
    play.say("reveal", text=timer.name, outcome="timer")


def cancel_countdown(play: Play, name: str) -> None:
    countdown = find(play.table.countdowns, name, "countdown")
    play.table = evolve(
        play.table, countdowns=tuple(c for c in play.table.countdowns if c is not countdown)
    )
    play.say("cancel", text=countdown.name, secret=countdown.hidden)


def _retimed(table: Table, timer: Timer, rounds: int, relative: bool) -> tuple[Timer, int]:
    """The timer with `rounds` left, or so many more, and the number that it then shows."""
    if relative:
        if (left := table.left_on(timer)) is None:
            raise Refusal("That has no count to change. Give the rounds that it has left.")
        rounds += left
    LEFT.check(rounds, "The rounds left")
    if timer.ends_after_round is None:
        return from_now(table, evolve(timer, ends_after_round=rounds)), rounds
    first = max(1, table.round, timer.counts_from)
    return evolve(timer, ends_after_round=first + rounds - 1), rounds


def retime_condition(play: Play, who: Combatant, name: str, rounds: int, relative: bool) -> None:
    held = find(who.conditions, name, "condition")
    new, left = _retimed(play.table, evolve(held, turn_of=None), rounds, relative)
    play.put(evolve(who, conditions=replaced(who.conditions, held, new)))
    play.say("retime", who, text=held.name, number=left)


def retime_countdown(play: Play, name: str, rounds: int, relative: bool) -> None:
    timer = find(play.table.countdowns, name, "countdown")
    new, left = _retimed(play.table, timer, rounds, relative)
    play.table = evolve(play.table, countdowns=replaced(play.table.countdowns, timer, new))
    play.say("retime", text=timer.name, number=left, secret=timer.hidden)


def turn_begins(play: Play, actor: Combatant, passed_over: Iterable[Combatant]) -> None:
    """End what lasts until this turn, or until one that would have come before it."""
    missed = {who.id for who in passed_over}

    def is_over(held: Condition) -> bool:
        last_round = not _lasts_into(held, play.table.round + 1)
        return held.turn_of == actor.id or (held.turn_of in missed and last_round)

    for who in play.table.everyone:
        if over := list(filter(is_over, who.conditions)):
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
