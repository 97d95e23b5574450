"""Conditions and countdowns (B1, B2)."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.roster import find, name_key, seat
from djinn_rules.core.table import C, Combatant, Condition, Countdown, Table, Until
from djinn_rules.core.values import MOST_CHARACTERS, Between

ROUNDS = Between(0, 99)
MOST_TIMERS = 50


def shifts_in_words(shifts: Mapping[str, int]) -> str:
    return ", ".join(f"{stat.title()} {amount:+}" for stat, amount in shifts.items())


def set_condition(
    play: Play,
    who: Combatant,
    name: str,
    shifts: Mapping[str, int],
    rounds: int | None = None,
    until: Until = "encounter",
) -> None:
    """A condition replaces one of the same name."""
    who = play.now(who)
    others = tuple(held for held in who.conditions if name_key(held.name) != name_key(name))
    if len(others) >= MOST_TIMERS:
        raise Refusal(f"{who.name} has {MOST_TIMERS} conditions already. Lift one first.")
    ends = None if rounds is None else play.table.round + rounds
    play.put(
        evolve(play.now(who), conditions=(*others, Condition(name, dict(shifts), ends, until)))
    )
    play.say("condition", who, text=name, number=ends or 0, outcome=shifts_in_words(shifts))


def lift_condition(play: Play, who: Combatant, name: str) -> None:
    _end_conditions(play, who, [find(who.conditions, name, "condition")])


def set_countdown(
    play: Play, name: str, rounds: int, hidden: bool = False, brings: Iterable[Combatant] = ()
) -> None:
    others = tuple(c for c in play.table.countdowns if name_key(c.name) != name_key(name))
    if len(others) >= MOST_TIMERS:
        raise Refusal(f"There are {MOST_TIMERS} countdowns already. Cancel one first.")
    ends = play.table.round + rounds
    play.table = evolve(
        play.table, countdowns=(*others, Countdown(name, ends, hidden, tuple(brings)))
    )
    play.say("countdown", text=name, number=ends, secret=hidden)


def cancel_countdown(play: Play, name: str) -> None:
    countdown = find(play.table.countdowns, name, "countdown")
    play.table = evolve(
        play.table, countdowns=tuple(c for c in play.table.countdowns if c is not countdown)
    )
    play.say("cancel", text=countdown.name, secret=countdown.hidden)


def run_out(play: Play) -> list[Combatant]:
    """End what lasts to the end of this round. Seats and returns any reinforcements."""
    ending = play.table.round
    for who in play.table.characters:
        if over := [held for held in who.conditions if not _lasts_into(held, ending + 1)]:
            _end_conditions(play, who, over)
    due = [c for c in play.table.countdowns if c.ends_after_round <= ending]
    if due:
        play.table = evolve(
            play.table, countdowns=tuple(c for c in play.table.countdowns if c not in due)
        )
    for countdown in due:
        play.say("countdown-ends", text=countdown.name, secret=countdown.hidden)
    arrivals = [who for countdown in due for who in countdown.brings]
    room = MOST_CHARACTERS - len(play.table.characters)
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
