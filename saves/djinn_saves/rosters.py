"""Characters in from a spreadsheet, JSON or another save, and out as CSV."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.refusal import Refusal, listing, nearest, quoted
from djinn_rules.core.table import Combatant, Table
from djinn_rules.core.values import MOST_CHARACTERS, NO, YES, fold, spell_out
from djinn_rules.crossing import cross
from djinn_rules.games import GAMES, game_of
from djinn_rules.ruleset import Grimoire, Ruleset
from djinn_saves import codec, disk, jsontext, spreadsheet, store
from djinn_saves.converter import Json, shown

LARGEST = 5 * disk.MB
SYNONYMS = {
    "character": "name",
    "character_name": "name",
    "type": "kind",
    "team": "side",
    "str": "strength",
    "wis": "wisdom",
    "xp": "experience",
    "weapons": "weapon",
}
WEAPONS = {"none": "unarmed", "fists": "unarmed", "scimitar": "sword", "sabre": "sword"}
BLANKS = ("", "-", "–", "—", "n/a")


class Row(NamedTuple):
    place: str
    cells: dict[str, str]
    columns: dict[str, str]  # How to point at each cell.


def columns_of(game: Ruleset) -> list[str]:
    keys = (key for kind in game.kinds for key in game.keys_of(kind))
    return list(dict.fromkeys(("name", "kind", "side", *game.stats, *keys, *game.state_keys)))


KNOWN = {key for game in GAMES.values() for key in (*columns_of(game), *game.aliases)}


def _key(header: str) -> str:
    key = re.sub(r"[\s_-]+", "_", fold(header).strip(":*"))
    return SYNONYMS.get(key, key)


def read_roster(
    path: Path, into: Ruleset, grimoire: Grimoire, encoding: str | None = None
) -> tuple[list[Combatant], list[str]]:
    """The characters, crossed into the game if need be, and any warnings."""
    try:
        return _read(path, into, grimoire, encoding)
    except Refusal as error:
        raise Refusal(f"Cannot import {path}: {error}") from None


def _read(
    path: Path, into: Ruleset, grimoire: Grimoire, encoding: str | None
) -> tuple[list[Combatant], list[str]]:
    raw = disk.read_bytes(path, store.LARGEST if _is_save(path) else LARGEST)
    text = spreadsheet.decode(raw, encoding)
    warnings: list[str] = []
    is_json = path.suffix.lower() == ".json" or re.match(r'\s*(\{\s*"|\[\s*[{\]])', text)
    data = jsontext.parse(text) if is_json else None
    if isinstance(data, dict) and "format" in data and "table" in data:
        table = codec.decode(text.encode(errors="replace")).table
        game = game_of(table)
        cast = [evolve(game.rested(who), auto=False) for who in table.characters]
    else:
        rows = list(_json_rows(data) if is_json else _sheet_rows(text, warnings))
        if len(rows) > MOST_CHARACTERS:
            raise Refusal(f"it lists {len(rows)} characters, and a table holds {MOST_CHARACTERS}.")
        game = _game_of(rows)
        cast = [_character(game, row, grimoire) for row in rows]
        if game.unstated and (blank := list(_blank_stats(game, rows))):
            warnings.append(f"Left blank, and taken as {game.unstated}: {listing(blank, most=6)}.")
    if not cast:
        raise Refusal("it lists no characters.")
    if game is into:
        return cast, warnings + [warning for who in cast if (warning := game.off_budget(who))]
    return list(map(cross, cast)), [*warnings, f"Converted from {game.title}."]


def _is_save(path: Path) -> bool:
    """A save may be larger than a roster."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(12) == b'{\n"format": '
    except OSError:
        return False


def _score(row: Sequence[str]) -> int:
    keys = {_key(title) for title in row} & KNOWN
    return len(keys) if "name" in keys else 0


def _sheet_rows(text: str, warnings: list[str]) -> Iterator[Row]:
    top, rows = spreadsheet.read_rows(text, _score)
    header = rows[top]
    places: dict[str, int] = {}
    for index, title in enumerate(header):
        key = _key(title)
        if key in places:
            both = listing(map(spreadsheet.column_letter, (places[key], index)))
            raise Refusal(f"row {top + 1}, columns {both}: both are {key}. Keep one.")
        if key in KNOWN:
            places[key] = index
    extra = [title for title in header if title and _key(title) not in KNOWN]
    for title in extra:
        _refuse_misspelling(title, places, f"row {top + 1}")
    if extra:
        warnings.append(f"Columns left out: {listing(map(quoted, extra))}.")
    columns = {k: f"column {spreadsheet.column_letter(i)} ({k})" for k, i in places.items()}
    for number, row in enumerate(rows[top + 1 :], top + 2):
        cells = {key: row[index] if index < len(row) else "" for key, index in places.items()}
        if not any(cells.values()) or row == header:
            continue
        if any(row[len(header) :]):
            raise Refusal(f"row {number} has more cells than the header. Quote any with a comma.")
        if len(places) > 1 and not any(text for key, text in cells.items() if key != "name"):
            raise Refusal(f"row {number} has a name and nothing else. Fill it in, or take it out.")
        yield Row(f"row {number}", cells, columns)


def _refuse_misspelling(title: str, present: Iterable[str], place: str) -> None:
    """Leaving out "strenght" would silently make everyone Humble."""
    wanted = {stat for game in GAMES.values() for stat in game.stats} | {"armour", "weapon"}
    key = _key(title)
    close = nearest(key, wanted - set(present))
    if close and len(set(key) ^ set(close)) <= 1 and abs(len(key) - len(close)) <= 1:
        raise Refusal(f"{place}: {quoted(title)} looks like {close}. Correct it, or rename it.")


def _json_rows(data: Json) -> Iterator[Row]:
    if isinstance(data, dict):
        data = next((items for key, items in data.items() if fold(key) == "characters"), [data])
    if not isinstance(data, list):
        raise Refusal(f"it holds {shown(data)} where a list of characters should be.")
    for number, item in enumerate(data, 1):
        place = f"character {number}"
        if not isinstance(item, dict):
            raise Refusal(f"{place} is {shown(item)}, not a group of keys in braces.")
        stats = item.get("stats")
        flat = item | stats if isinstance(stats, dict) else item
        cells = {
            _key(k): "" if v is None else spell_out(v) for k, v in flat.items() if _key(k) in KNOWN
        }
        for key in flat:
            if _key(key) not in KNOWN:
                _refuse_misspelling(key, cells, place)
        yield Row(place, cells, {key: f'key "{key}"' for key in cells})


def _blank_stats(game: Ruleset, rows: list[Row]) -> Iterator[str]:
    for row in rows:
        for stat in game.stats:
            if fold(row.cells.get(stat, "?")) in BLANKS:
                yield f"{stat} in {row.place}"


def _game_of(rows: list[Row]) -> Ruleset:
    filled = {key for row in rows for key, text in row.cells.items() if text not in BLANKS}
    fits = [game for game in GAMES.values() if filled.intersection(game.stats)]
    if len(fits) != 1:
        kinds = {fold(row.cells.get("kind", "")) for row in rows}
        fits = [game for game in GAMES.values() if kinds <= set(game.kinds)]
    if rows and len(fits) != 1:
        raise Refusal("its game is unclear. Give the five elements, or the characteristics.")
    return fits[0]


def _character(game: Ruleset, row: Row, grimoire: Grimoire) -> Combatant:
    own = (*columns_of(game), *game.aliases)
    cells = {
        key: text for key, text in row.cells.items() if key in own and fold(text) not in BLANKS
    }
    name = row.cells.get("name", "")
    cells |= {"side": row.cells["side"]} if row.cells.get("side") else {}  # Even "-" is a word.
    cells.pop("name", None)
    if fold(cells.get("wish", "")) in ("0", "0.0", "0,0", "none"):
        del cells["wish"]
    kind = fold(cells.pop("kind", "")) or game.likely_kind(cells)
    if fold(cells.get("armour", "")) in YES + NO:
        cells["armour"] = "sound" if fold(cells["armour"]) in YES else "none"
    if "weapon" in cells:
        cells["weapon"] = WEAPONS.get(fold(cells["weapon"]), cells["weapon"])
    try:
        if cells.get(game.harm, "0") != "0" and "status" not in row.cells:
            raise Refusal(
                f"{game.harm} could be those taken or the most they can take. Call the column "
                "limit, or add a status column to mean those taken.",
                game.harm,
            )
        if fold(cells.get("status", "")) == "defeated":
            raise Refusal("their fate is still owed. Write slain, wounded or disarmed.", "status")
        return _create(game, name, kind, cells, grimoire)
    except Refusal as error:
        column = row.columns.get(error.key)
        raise Refusal(f"{row.place}{f', {column}' if column else ''}: {error}") from None


def _create(
    game: Ruleset, name: str, kind: str, cells: dict[str, str], grimoire: Grimoire
) -> Combatant:
    """A sheet may fill in a limit that the kind has anyway."""
    fixed = [k for k in ("limit", "actions") if kind in game.kinds and k not in game.keys_of(kind)]
    who = game.create(
        name, kind, {k: v for k, v in cells.items() if k not in fixed}, grimoire, True
    )
    for key in fixed:
        if key in cells and not re.fullmatch(rf"{getattr(who, key)}([.,]0+)?", cells[key]):
            game.create(name, kind, cells, grimoire, True)  # Refuses, and says why.
    return who


def write_roster(table: Table) -> str:
    game = game_of(table)
    columns = columns_of(game)
    rows = [columns]
    for who in table.characters:
        own = ("name", "kind", *game.keys_of(who.kind), *game.state_keys)
        values = {key: who.stats.get(key) or getattr(who, key) for key in own}
        rows.append([spell_out(values.get(key, "")) for key in columns])
    return spreadsheet.write_rows(rows)
