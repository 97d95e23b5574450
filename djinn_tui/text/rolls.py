"""Dice and sums in words. With `open_names`, anyone else's numbers stay secret."""

from collections.abc import Collection, Iterator

from djinn_rules.core.facts import Fact, Roll
from djinn_tui.text.spans import Line, joined
from djinn_tui.text.styles import DieColour

OpenNames = Collection[str] | None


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


def _sum(roll: Roll) -> Line:
    added = f" + {roll.stat.title()} {roll.base}{_changes(roll)} = "
    return [*dice(roll), (added, "dim"), (str(roll.total), "bold")]


def _alone(roll: Roll, open_: bool) -> Line:
    if roll.how in ("low", "sum"):
        return _sum(roll) if open_ else dice(roll)
    if not open_:
        return [*dice(roll), (" hits" if roll.hit else " misses", "" if roll.hit else "dim")]
    word = {"above": "above", "under": "under", "up-to": "at or under"}[roll.how]
    changes = _changes(roll)
    own = roll.base - sum(amount for _, amount in roll.modifiers)
    against = f"{word} {roll.stat.title()} {roll.base}"
    if changes:
        against += f" ({own}{changes})"
    return [*dice(roll), (f" {against}", "") if roll.hit else (f" not {against}", "dim")]


def contests(fact: Fact) -> list[tuple[Roll, Roll]]:
    rolls = fact.rolls
    paired = len(rolls) % 2 == 0 and all(roll.how in ("low", "sum") for roll in rolls)
    return list(zip(rolls[::2], rolls[1::2], strict=True)) if paired else []


def rolls_of(fact: Fact, open_names: OpenNames = None) -> Line:
    """A contest gives only its totals, and `working` has the rest."""

    def is_open(roll: Roll) -> bool:
        return open_names is None or roll.who in open_names

    def total(roll: Roll) -> Line:
        return [(str(roll.total), "bold")] if is_open(roll) else [("a roll of ", ""), *dice(roll)]

    def contest(mine: Roll, theirs: Roll) -> Line:
        to = " to " if mine.stat == theirs.stat else f" to {theirs.stat.title()} "
        return [(f"{mine.stat.title()} ", ""), *total(mine), (to, ""), *total(theirs)]

    if fact.event == "oracle":
        return joined(map(dice, fact.rolls), " ")
    told = [contest(*pair) for pair in contests(fact)]
    return joined(told or (_alone(roll, is_open(roll)) for roll in fact.rolls), ", ")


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
