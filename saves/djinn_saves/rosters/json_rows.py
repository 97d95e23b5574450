"""The characters in a roster that is JSON."""

from collections.abc import Iterator
from functools import lru_cache

from djinn_rules.core.refusal import Refusal, listing, quoted
from djinn_rules.core.values import fold, spell_out
from djinn_saves.converter import Json, shown
from djinn_saves.rosters import condition_cells, headings
from djinn_saves.rosters.rows import RosterRow
from djinn_saves.rosters.spreadsheet import MOST_COLUMNS, one_line


def json_rows(data: Json, warnings: list[str]) -> Iterator[RosterRow]:
    """The characters in JSON: one, a list of them, or the JSON view of a table."""
    present = data.get("round") if isinstance(data, dict) else 0
    bench = data.get("bench") if isinstance(data, dict) else None
    if isinstance(data, dict):
        data = next((items for key, items in data.items() if fold(key) == "characters"), [data])
    if not isinstance(data, list):
        raise Refusal(f"it holds {shown(data)} where a list of characters should be.")
    if isinstance(bench, list):
        data = data + [who | {"benched": True} if isinstance(who, dict) else who for who in bench]
    extra: dict[str, None] = {}
    for number, item in enumerate(data, 1):
        place = f"character {number}"
        if not isinstance(item, dict):
            raise Refusal(f"{place} is {shown(item)}, not a group of keys in braces.")
        stats = item.get("stats")
        flat = item | stats if isinstance(stats, dict) else item
        keys = tuple(flat)
        header = _json_header(keys)
        for _, doubt in header.doubts.values():
            raise Refusal(f"{place}: {doubt} Correct it, or rename it.")
        values = {key: flat[keys[index]] for key, index in header.places.items()}
        if "conditions" in values:
            values["conditions"] = condition_cells.from_view(values["conditions"], present)
        cells = {
            key: "" if value is None else one_line(spell_out(value))
            for key, value in values.items()
        }
        if present is None or not isinstance(stats, dict):  # The JSON view has keys to spare.
            extra |= dict.fromkeys(keys[at] for at in header.spare if keys[at] != "stats")
        columns = {key: f'key "{key}"' for key in cells}
        yield RosterRow(place, cells, columns, header.doubtful, bool(extra))
    if extra:
        warnings.append(f"Keys left out: {listing(map(quoted, extra))}.")


@lru_cache(maxsize=8)
def _json_header(keys: tuple[str, ...]) -> headings.Headings:
    return headings.read_header(keys[:MOST_COLUMNS], {})
