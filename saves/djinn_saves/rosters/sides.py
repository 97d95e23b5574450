"""Who is on which side, by all that a roster says of it."""

from collections.abc import Callable, Sequence

from djinn_rules.core.refusal import quoted
from djinn_rules.core.table import FOES, HEROES
from djinn_rules.core.values import NAME_LETTERS, fold
from djinn_saves.rosters.rows import RosterRow, side_in, side_of

# The side that a row's kind is on: "" if the kind does not say, and None if it is unknown.
KindSide = Callable[[RosterRow], str | None]


def is_exported(row: RosterRow) -> bool:
    """Djinn wrote it, so its side may be any word, and means just that."""
    return {"status", "temperament", "auto", "hidden"} <= row.cells.keys()


def _from_words(row: RosterRow, warnings: list[str]) -> None:
    """Put the usual side in place of another word for it."""
    if typed := row.cells.get("side"):
        row.cells["side"] = side = side_of(typed) or typed
        if fold(side)[:3] not in fold(typed):  # As "hero" is, for the heroes.
            warnings.append(f"Side {quoted(typed)} is taken as {side}.")


def _labels(rows: Sequence[RosterRow], heroes_named: bool) -> dict[str, str]:
    """The side of each label. One that heads the whole file is a title, unless it names a side."""
    labels = {row.label: side_in(row.label) for row in rows}
    heroes_named = heroes_named or HEROES in labels.values()
    for label in [label for label, side in labels.items() if label and not side]:
        if len(labels) > 1 and heroes_named:
            labels[label] = FOES
        elif len(labels) > 1 and not label[-1].isdigit():  # "Table 2" is nobody's side.
            labels[label] = fold(label).strip(" :")[:NAME_LETTERS]
    return labels


def settle(rows: Sequence[RosterRow], kind_side: KindSide, warnings: list[str]) -> None:
    """Give a side to each row that lacks one, unless the file says nothing at all about sides."""
    rows = [row for row in rows if not is_exported(row)]
    for row in rows:
        _from_words(row, warnings)
    stated = [row.cells.get("side") or kind_side(row) or "" for row in rows]
    labels = _labels([row for row in rows if not row.seems], HEROES in stated)
    named = {*stated, *labels.values()} - {""}
    # A merged cell is filled at its top. If the top is blank, the file marks one side alone.
    first = next((at for at, row in enumerate(rows) if not row.seems), 0)
    starts_unmarked = bool(rows) and not stated[first] and not labels.get(rows[first].label)
    marks_one = starts_unmarked and len(named) == 1
    rest = HEROES if starts_unmarked and HEROES not in named else FOES
    above, source, like, group = "", "", "", (0, "")
    for row, side in zip(rows, stated, strict=True):
        starts_a_group = group != (row.table, row.label)
        if starts_a_group:
            above, group = "", (row.table, row.label)
        if side or not named:
            # A dragon's kind says nothing of the djinn in the next row.
            if said := row.cells.get("side") or side_of(row.given("kind")):
                above, like, source = said, "like the row above", row.title
            elif above and side != above:
                like = f"like {source}"
            continue
        if side := labels.get(row.label, ""):
            why, row.is_by_label = f"by the label {quoted(row.label)}", True
        elif above and not marks_one and (kind_side(row) is not None or "side" in row.columns):
            side, why = above, like
        else:
            side, why = rest, "since the file gives them no side"
        row.cells["side"], row.side_guess = side, f"Taken as {side}, {why}"
