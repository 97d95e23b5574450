"""Characters and timers in words."""

from djinn_rules.core import timers
from djinn_rules.core.combatant import UNBEATEN, Bonus, Combatant, Condition
from djinn_rules.core.plan import Countdown
from djinn_rules.core.public_names import known_as
from djinn_rules.core.refusal import plural
from djinn_rules.core.table import HEROES, Table
from djinn_rules.core.values import Stat
from djinn_rules.core.verdict import winner_of
from djinn_rules.games import game_of
from djinn_tui.commands.verbs.contest_wording import WORDINGS
from djinn_tui.text.games.views import view_of
from djinn_tui.text.markup.spans import Line, bar, fit, plain, short

RECOVERY_CELLS = 6


def heading(table: Table) -> str:
    if winner_of(table):
        when = f"The {winner_of(table)} have won"
    elif table.running:
        when = f"Round {table.round}"
    else:
        when = "Ready to start" if len(table.standing_sides) > 1 else "Between encounters"
    return f"Story {table.story} · {when}" if table.story > 1 else when


def name_and_secrecy(thing: Combatant | Countdown[Combatant]) -> str:
    return f"{thing.name} (hidden)" if thing.hidden else thing.name


def blow(table: Table) -> str:
    return WORDINGS[table.manner].unit if table.manner in WORDINGS else view_of(table).blow


def stats_in_words(table: Table, who: Combatant) -> str:
    view = view_of(table)
    return ", ".join(f"{view.stat_name(who.kind, stat)} {n}" for stat, n in who.stats.items())


def stat_lines(
    table: Table, who: Combatant, foe: Combatant | None, stats: list[Stat]
) -> list[Line]:
    view = view_of(table)
    return [
        [(fit(view.stat_name(who.kind, stat), 10), "dim"), *view.stat_line(table, who, stat, foe)]
        for stat in stats
    ]


def stat_pips(table: Table, value: int) -> Line:
    rank, top = view_of(table).rank_name(value), game_of(table).top
    return [("●" * value, "accent"), ("○" * (top - value), "faint"), (f" {rank}", "dim")]


def pips(table: Table, who: Combatant, show_limit: bool = True) -> Line:
    """One pip for each blow that can be taken."""
    room = max(view_of(table).room(who), who.harm) if show_limit else who.harm
    if room > 8:
        limit = f"/{room}" if show_limit else ""
        return [(str(who.harm), "bad" if who.harm else "dim"), (limit, "dim")]
    return [("●" * who.harm, "bad"), ("○" * (room - who.harm), "dim")]


def recovery(table: Table, who: Combatant) -> Line:
    """The rounds until a character recovers, with a bar that fills as they go by."""
    if (left := table.rounds_to_recover(who)) is None:
        return []
    restarted = " ↻" if view_of(table).restarted(table, who) else ""
    meter = bar(1 - left / RECOVERY_CELLS, RECOVERY_CELLS)
    return [*meter, (" ", ""), (f" {left} left ", "timer"), (restarted, "brass")]


def aim(table: Table, who: Combatant, cells: int = 20) -> Line:
    if (foe := table.by_id.get(who.target)) is None:
        return []
    sign = "⇄" if view_of(table).locked(who, foe) else "→"
    return [(f"{sign} {short(foe.name, cells)}", "dim")]


def condition_in_words(table: Table, held: Condition, numbers: bool = True) -> str:
    parts = [timers.shifts_in_words(held.shifts)] if held.shifts and numbers else []
    if (whose := table.by_id.get(held.turn_of)) and (numbers or not whose.hidden):
        parts.append(f"to {short(whose.name, 12)}'s turn")
    elif left := table.left_on(held):
        parts.append(f"{left} left")
    return f"{held.name} ({', '.join(parts)})" if parts else held.name


def countdowns(table: Table) -> list[Line]:
    return [
        [
            (name_and_secrecy(timer), "brass"),
            (f" {table.left_on(timer)} left", "bold"),
        ]
        for timer in sorted(table.countdowns, key=lambda timer: timer.ends_after_round)
    ]


def state(table: Table, who: Combatant) -> str:
    """A status in the words of this kind of character, and of this kind of contest."""
    return "bested" if who.status == "disarmed" and not table.battle else who.state


def status(table: Table, who: Combatant) -> Line:
    if table.benched(who):
        fate = "" if who.status == "fighting" else f", {who.state}"
        return [(f"on the bench{fate}", "faint")]
    if who.status == "fighting":
        return []
    return [(state(table, who), "brass" if who.status in ("away", "yielded") else "bad")]


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def _bonus(table: Table, who: Combatant, bonus: Bonus) -> Line:
    roll = view_of(table).stat_name(who.kind, bonus.stat) if bonus.stat else "roll"
    return [(f"{signed(bonus.amount)} next {roll}", "good" if bonus.amount > 0 else "bad")]


def acted(table: Table, who: Combatant) -> bool:
    """Whether to tick a character off: their attack or turn is spent, and the fight goes on."""
    present = who.status in UNBEATEN and not table.benched(who)
    return present and table.has_acted(who) and not winner_of(table)


def allegiance(table: Table, who: Combatant, always: bool = False) -> Line:
    """A character's side, if their kind would suggest another, or else `always`."""
    game = game_of(table)
    unexpected = who.kind in ((game.foe, game.beast) if who.side == HEROES else game.kinds[:1])
    return [(f"side: {who.side}", "dim")] if always or unexpected else []


def notes(table: Table, who: Combatant, secrets: bool = True, brief: bool = False) -> list[Line]:
    """How a character stands, the most pressing first. The players' view has no `secrets`."""
    view = view_of(table)
    parts: list[Line] = [[("hidden", "brass italic")]] if who.hidden else []
    if who.bonus and (secrets or who.side == HEROES):
        parts.append(_bonus(table, who, who.bonus))
    parts += view.marks(table, who, secrets)
    if secrets and known_as(who) != who.name:
        parts.append([(f"seen as {known_as(who)}", "italic dim")])
    numbers = secrets and not brief
    parts += [[(condition_in_words(table, held, numbers), "accent")] for held in who.conditions]
    if secrets:
        parts += [[(word, "dim")] for word in view.gear(who)]
        if who.auto and not table.self_played:
            parts.append([(f"app: {who.temperament}", "dim")])
    return parts


def describe(table: Table, who: Combatant) -> str:
    """One character as a sentence, which suits a screen reader."""
    parts = [f"{who.name} ({who.kind}, {who.side}): {stats_in_words(table, who)}"]
    parts.append(f"{plural(who.harm, blow(table))} of {who.limit}")
    if left := table.rounds_to_recover(who):
        parts.append(f"recovers in {plural(left, 'quiet round')}")
    if foe := table.by_id.get(who.target):
        parts.append(f"faces {foe.name}")
    spoken = view_of(table).spoken_marks
    marks = (plain(line) for line in (status(table, who), *notes(table, who)))
    parts += [spoken.get(mark, mark) for mark in marks if mark]
    return "; ".join(parts) + "." + (f" Note: {who.about}" if who.about else "")
