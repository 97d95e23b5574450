"""Dice and sums in words. Those that the players saw are told at more length."""

from collections.abc import Iterator

from djinn_rules.core.dice import DieColour
from djinn_rules.core.facts import Fact, Roll
from djinn_rules.secrets import SeenRoll
from djinn_tui.text.markup.spans import Line, joined


def counted(roll: Roll) -> tuple[int, ...]:
    return roll.faces if roll.how == "sum" else (roll.die,)


def colour(roll: Roll) -> DieColour:
    return "red" if roll.how == "above" else "white"


def dice(roll: Roll) -> Line:
    return joined(([(f"[{face}]", colour(roll))] for face in counted(roll)), " + ")


def signed(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'} {abs(amount)}"


def _changes(roll: Roll) -> str:
    return "".join(f" {signed(amount)} {cause}" for cause, amount in roll.modifiers)


def is_veiled(roll: Roll) -> bool:
    return isinstance(roll, SeenRoll) and roll.veiled


def _sum(roll: Roll) -> Line:
    if is_veiled(roll):
        return dice(roll)
    added = f" + {roll.stat.title()} {roll.base}{_changes(roll)} = "
    return [*dice(roll), (added, "dim"), (str(roll.total), "bold")]


def _alone(roll: Roll) -> Line:
    if roll.how in ("low", "sum"):
        return _sum(roll)
    word = {"above": "above", "under": "under", "up-to": "at or under"}[roll.how]
    if isinstance(roll, SeenRoll):
        stat = roll.stat.title() if roll.veiled else f"{roll.stat.title()} {roll.base}"
        verdict = "is" if roll.hit else "is not"
        return [*dice(roll), (f" {verdict} {word} {roll.who}'s {stat}", "" if roll.hit else "dim")]
    changes = _changes(roll)
    own = roll.base - sum(amount for _, amount in roll.modifiers)
    against = f"{word} {roll.stat.title()} {roll.base}"
    if changes:
        against += f" ({own}{changes})"
    return [*dice(roll), (f" {against}", "") if roll.hit else (f" not {against}", "dim")]


def contests(fact: Fact) -> list[tuple[Roll, Roll]]:
    rolls = fact.rolls
    if was_seen(fact) and fact.secret:  # Only one side's dice are left.
        return []
    paired = len(rolls) % 2 == 0 and all(roll.how in ("low", "sum") for roll in rolls)
    return list(zip(rolls[::2], rolls[1::2], strict=True)) if paired else []


def _score(roll: Roll) -> Line:
    """A foe's die alone would read as their total."""
    whose = f"{roll.who}'s {roll.stat.title()}"
    if is_veiled(roll):
        return [(f"{whose} plus ", ""), *dice(roll)]
    return [(f"{whose} total of ", ""), (str(roll.total), "bold")]


def _seen_contest(mine: SeenRoll, theirs: Roll) -> Line:
    verdict = {1: "beats", 0: "ties with", -1: "loses to"}[mine.margin]
    return [*_score(mine), (f" {verdict} ", ""), *_score(theirs)]


def _contest(mine: Roll, theirs: Roll) -> Line:
    if isinstance(mine, SeenRoll):
        return _seen_contest(mine, theirs)
    to = " to " if mine.stat == theirs.stat else f" to {theirs.stat.title()} "
    totals: Line = [(str(mine.total), "bold"), (to, ""), (str(theirs.total), "bold")]
    return [(f"{mine.stat.title()} ", ""), *totals]


def was_seen(fact: Fact) -> bool:
    """Whether a roll is told for the players."""
    return bool(fact.rolls) and isinstance(fact.rolls[0], SeenRoll)


def rolls_of(fact: Fact) -> Line:
    """A contest gives only its totals, and `working` has the rest."""
    if fact.event == "oracle":
        return joined(map(dice, fact.rolls), " ")
    if was_seen(fact) and fact.secret:
        # Whether a red die did it would tell of the unseen's number.
        return joined((dice(r) if is_veiled(r) else _alone(r) for r in fact.rolls), ", ")
    if pairs := contests(fact):
        return joined((_contest(*pair) for pair in pairs), "; " if was_seen(fact) else ", ")
    return joined(map(_alone, fact.rolls), ", ")


def working(fact: Fact) -> Iterator[Line]:
    """How each total of a contest came about, and any dice that did not count."""
    for pair in contests(fact):
        yield joined(([(f"{roll.who} ", "dim"), *_sum(roll)] for roll in pair), ", ")
    if twos := [roll.faces for roll in fact.rolls if roll.how == "low" and len(roll.faces) > 1]:
        thrown = ", ".join(" and ".join(map(str, sorted(faces))) for faces in twos)
        yield [(f"The lower die counts, of {thrown}.", "faint")]


def contest_dice(fact: Fact) -> Line:
    """Quietly, for checking against the dice on the table."""
    faces = (" ".join(str(roll.die) for roll in pair) for pair in contests(fact))
    return [(f"dice {text}", "faint")] if (text := ", ".join(faces)) else []
