"""Telling a row of totals, averages or best scores from a character."""

import re
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, median

from djinn_rules.core.values import fold
from djinn_rules.games import GAMES
from djinn_saves.rosters.rows import KINDS, STATS, RosterRow, side_of

HIGHEST_STAT = max(game.top for game in GAMES.values()) + 1
TOTAL = re.compile(r"(sub)?totals?|sum|averages?|avg|mean|median")
EXTREME = re.compile(r"(max|min)(imum|ima)?|highest|lowest|best|worst|top")  # Max is a name too.
BESIDE = re.compile(r"grand|sub|points|team|group|scores?|values?|stats?|of|in|the|all")
FORMULAS: dict[str, Callable[[Sequence[float]], float]] = {
    "sums": sum,
    "averages": fmean,
    "highest numbers": max,
    "lowest numbers": min,
    "medians": median,
    "count": len,
}


def _is_called(row: RosterRow, pattern: re.Pattern[str]) -> bool:
    """Whether it has that word and nothing of a name. "Mean Ali" is somebody."""
    words = re.findall(r"[^\W\d]+", fold(row.title))
    others = [word for word in words if not pattern.fullmatch(word)]
    return others != words and all(side_of(word) or BESIDE.fullmatch(word) for word in others)


def is_called_a_total(row: RosterRow) -> bool:
    return _is_called(row, TOTAL)


def formulas_of(row: RosterRow, above: Sequence[RosterRow]) -> list[str]:
    """Those that give all of its numbers from the rows above."""
    own, others = row.numbers, [each.numbers for each in above]
    # A column with a rank in words may have been reckoned with it or without.
    worded = {key for each in above for key in own.keys() - each.numbers if each.given(key)}
    own = {key: number for key, number in own.items() if key not in worded} or own
    columns = {key: [each[key] for each in others if key in each] or [0] for key in own}
    return [
        name
        for name, formula in FORMULAS.items()
        if own and above and all(abs(formula(columns[key]) - own[key]) < 0.06 for key in own)
    ]


def _words(row: RosterRow) -> set[str]:
    """The keys, besides the name, under which it has something that no formula would give."""
    cells = row.filled.items()
    return {key for key, text in cells if key not in (*STATS, "name") and not text[0].isdigit()}


def _judged(
    row: RosterRow, above: Sequence[RosterRow], is_last: bool, follows_one: bool
) -> tuple[str, bool]:
    """The formula that a row holds, if any, and whether that could well be an accident."""
    own = row.numbers
    is_nobody = not row.given("name") or any(n > HIGHEST_STAT or n % 1 for n in own.values())
    is_marked = (follows_one and is_last) or _is_called(row, EXTREME)
    is_apart = row.is_apart and not any(other.is_apart for other in above[1:])
    if not (is_nobody or is_marked or is_apart or is_last) or not (fits := formulas_of(row, above)):
        return "", False
    is_twin = any(own == each.numbers for each in above)
    if is_nobody and not (is_twin and (_words(row) or len(above) == 1)):
        return fits[0], False
    if len(above) < 2 or len(own) < 2 or _words(row):
        return "", False
    if is_marked or (is_last and "sums" in fits):
        return fits[0], False
    is_bare = all(map(_words, above))  # Everyone else has a side, say, or a weapon.
    is_rare = not is_twin and len(own) + len(above) > 4
    if "highest numbers" in fits and (is_bare or is_rare):
        return "highest numbers", not (is_apart and is_rare)
    return "", False


def judge(
    row: RosterRow, groups: Iterable[Sequence[RosterRow]], is_last: bool, follows_one: bool
) -> None:
    """Mark a row that sums up one of the groups above it. It may follow another that does."""
    if fold(row.given("kind")) in KINDS or side_of(row.given("side")):
        return
    if is_called_a_total(row):
        row.seems = "a total"
        return
    for above in groups:
        formula, row.is_unclear = _judged(row, above, is_last, follows_one)
        if formula:
            row.seems = f"the {formula} of the rows above"
            return
