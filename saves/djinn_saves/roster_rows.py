"""The rows of a roster that are characters, each as text by key, from a sheet or from JSON."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from djinn_rules.core.refusal import Refusal, listing, quoted
from djinn_rules.core.table import FOES, HEROES
from djinn_rules.core.values import MOST_CHARACTERS, fold, spell_out
from djinn_rules.games import GAMES
from djinn_saves import condition_cells, headings, spreadsheet
from djinn_saves.converter import Json, shown

BLANKS = ("", "-", "–", "—", "n/a")
KINDS = {kind for game in GAMES.values() for kind in game.kinds}
SIDES = {
    HEROES: r"hero(e?s|ines?)?|party|pcs?|players?|player characters?|adventurers|good guys",
    FOES: r"foes?|enem(y|ies)|villains?|opponents?|opposition|bad guys",
}
SUMMARY = re.compile(
    r"(?P<before>\w+ )?((sub-?)?totals?|sum|averages?|avg|mean)\b(?P<after> \w+)?[\W\d]*"
)
RULE = r"[-–—=_:]*|\(?\d ?[-–] ?\d\)?"  # In a row of dashes or ranges under the header.
MOST_LEFT_OUT = 2 * MOST_CHARACTERS


class RosterRow(NamedTuple):
    """One character as the file gives them, with what is needed to point at a fault."""

    place: str
    cells: dict[str, str]
    columns: dict[str, str]  # How to point at each cell.
    doubtful: set[str]  # Keys whose cells may turn out to hold something else.
    has_unknown: bool  # Whether the file has columns or keys that were left out.
    under: str = ""  # The side that a label row above it names.


def side_of(text: str) -> str:
    """The usual side that these words mean, if any."""
    words = re.sub(r"^(the|our) ", "", fold(text).strip(" .:-–—=*#"))
    return next((side for side, names in SIDES.items() if re.fullmatch(names, words)), "")


def _is_summary(cells: dict[str, str]) -> bool:
    """Whether a row holds totals or averages, and no character."""
    label = fold(cells["name"] or next(filter(None, cells.values())))
    if fold(cells.get("kind", "")) in KINDS or side_of(cells.get("side", "")):
        return False
    if not (found := SUMMARY.fullmatch(label)):
        return False
    # "Mean Ali" is somebody, and so is "Total Jafar".
    words = {word.strip() for word in found.group("before", "after") if word}
    return all(side_of(w) or w in ("grand", "points", "team") for w in words)


def sheet_rows(text: str, warnings: list[str]) -> Iterator[RosterRow]:
    """A CSV's characters, less its rules, totals, labels and repeated headers."""
    rows = spreadsheet.read_rows(text, headings.score)
    top, titles = next(rows, (1, []))
    width = len(titles)
    while titles and not titles[-1]:
        titles.pop()
    header = [spreadsheet.clean(title) for title in titles[: spreadsheet.MOST_COLUMNS]]
    letters = list(map(spreadsheet.column_letter, range(len(header))))
    places, doubtful, extra = headings.read_header(
        header + titles[len(header) :], f"row {top}", letters
    )
    if "name" not in places:
        raise Refusal(f"row {top} looks like the header, but has a quote out of place.")
    if extra:
        warnings.append(f"Columns left out: {listing(map(quoted, extra))}.")
    columns = {key: f"column {letters[index]} ({key})" for key, index in places.items()}
    left_out: list[str] = []
    under, passed = "", 0
    for number, row in rows:
        if not any(row[index].strip() for index in places.values() if index < len(row)):
            continue
        cells = {k: spreadsheet.clean(row[i]) if i < len(row) else "" for k, i in places.items()}
        filled = [text for text in cells.values() if text]
        ruled = all(re.fullmatch(RULE, text) for text in filled)
        again = ruled or all(
            fold(cells[key]) == fold(header[index]) for key, index in places.items()
        )
        if not again and "".join(row[width:]).strip():
            raise Refusal(f"row {number} has more cells than the header. Quote any with a comma.")
        label = len(filled) == 1 and len(places) > 1
        if not (again or label or _is_summary(cells)):
            yield RosterRow(f"row {number}", cells, columns, doubtful, bool(extra), under)
            continue
        passed += 1
        if passed > MOST_LEFT_OUT:
            raise Refusal(f"by row {number}, more than {MOST_LEFT_OUT:,} rows are no character.")
        if label:
            under = side_of(filled[0])
        if not again:
            left_out.append(f"row {number} ({quoted(cells['name'] or filled[0])})")
    if left_out:
        warnings.append(f"Left out, as a total or a lone label: {listing(left_out, most=6)}.")


def json_rows(data: Json, warnings: list[str]) -> Iterator[RosterRow]:
    """The characters in JSON: one, a list of them, or the JSON view of a table."""
    present = data.get("round") if isinstance(data, dict) else 0
    if isinstance(data, dict):
        data = next((items for key, items in data.items() if fold(key) == "characters"), [data])
    if not isinstance(data, list):
        raise Refusal(f"it holds {shown(data)} where a list of characters should be.")
    extra: dict[str, None] = {}
    for number, item in enumerate(data, 1):
        place = f"character {number}"
        if not isinstance(item, dict):
            raise Refusal(f"{place} is {shown(item)}, not a group of keys in braces.")
        stats = item.get("stats")
        flat = item | stats if isinstance(stats, dict) else item
        keys = tuple(flat)
        try:
            places, doubtful, unknown = _json_header(keys)
        except Refusal as error:
            raise Refusal(f"{place}{error}") from None
        values = {key: flat[keys[index]] for key, index in places.items()}
        if "conditions" in values:
            values["conditions"] = condition_cells.from_view(values["conditions"], present)
        cells = {key: "" if value is None else spell_out(value) for key, value in values.items()}
        if present is None or not isinstance(stats, dict):  # The JSON view has keys to spare.
            extra |= dict.fromkeys(key for key in unknown if key != "stats")
        columns = {key: f'key "{key}"' for key in cells}
        yield RosterRow(place, cells, columns, doubtful, bool(extra))
    if extra:
        warnings.append(f"Keys left out: {listing(map(quoted, extra))}.")


@lru_cache(maxsize=8)
def _json_header(keys: tuple[str, ...]) -> headings.Headings:
    return headings.read_header(keys, "")
