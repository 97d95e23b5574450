"""Characters in from a spreadsheet, JSON or another save, and out as CSV."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from attrs import evolve

from djinn_rules.core.refusal import Refusal, listing, quoted
from djinn_rules.core.spell import Grimoire
from djinn_rules.core.table import FOES, HEROES, Combatant, Table
from djinn_rules.core.values import MOST_CHARACTERS, NO, YES, fold, printable, spell_out
from djinn_rules.crossing import cross
from djinn_rules.games import GAMES, game_of
from djinn_rules.ruleset import Ruleset
from djinn_saves import codec, condition_cells, disk, jsontext, spreadsheet, store
from djinn_saves.decoding import decode
from djinn_saves.headings import columns_of
from djinn_saves.roster_rows import BLANKS, RosterRow, json_rows, sheet_rows, side_of

LARGEST = 5 * disk.MB
WEAPONS = {"none": "unarmed", "fists": "unarmed", "scimitar": "sword", "sabre": "sword"}
JSON_START = re.compile(r'\s*(\{\s*"|\[\s*[{\]])')
OTHER_PAGES = "cp1256 for Arabic, cp1254 for Turkish or mac-roman for an old Mac"


def read_roster(
    path: Path, into: Ruleset, grimoire: Grimoire, encoding: str | None = None
) -> tuple[list[Combatant], list[str]]:
    """The characters, crossed into the game if need be, and any warnings.

    Their conditions' timers count from round 0.
    """
    warnings: list[str] = []
    try:
        game, cast = _read(path, grimoire, encoding, warnings)
        if not cast:
            raise Refusal(" ".join(["it lists no characters.", *warnings]))
    except Refusal as error:
        raise Refusal(f"Cannot import {path}: {error}") from None
    if game is into:
        warnings += filter(None, map(game.characters.off_budget, cast))
        return cast, warnings
    return list(map(cross, cast)), [*warnings, f"Converted from {game.title}."]


def _read(
    path: Path, grimoire: Grimoire, encoding: str | None, warnings: list[str]
) -> tuple[Ruleset, list[Combatant]]:
    if _is_save(path) and not encoding:
        return _rested(disk.read_bytes(path, store.LARGEST))
    raw = disk.read_bytes(path, LARGEST)
    if raw.startswith(spreadsheet.WORKBOOKS):
        raise Refusal("it is a spreadsheet's own file. Save it as CSV first.")
    text, guess = decode(raw, encoding)
    if guess:
        word = next((w for w in re.split(r'[\s,;|"]+', text[:100_000]) if not w.isascii()), "")
        example = f", in which it has {quoted(printable(word))}" if word else ""
        warnings.append(
            f"The file was read as {guess}{example}. If that is wrong, undo, and import it "
            f"with its encoding, such as {OTHER_PAGES}."
        )
    try:
        if path.suffix.lower() != ".json" and not JSON_START.match(text):
            return _cast(sheet_rows(text, warnings), grimoire, warnings)
        data = jsontext.parse(text)
        if isinstance(data, dict) and "format" in data and "table" in data:
            return _rested(text.encode(errors="replace"))
        return _cast(json_rows(data, warnings), grimoire, warnings)
    except Refusal as error:
        raise Refusal(f"{error} It was read as {guess}." if guess else str(error)) from None


def _rested(save: bytes) -> tuple[Ruleset, list[Combatant]]:
    table = codec.decode(save).table
    game = game_of(table)
    return game, [evolve(game.characters.rested(who), auto=False) for who in table.characters]


def _is_save(path: Path) -> bool:
    """Whether a file begins as a save does. One may be larger than a roster."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(12) == b'{\n"format": '
    except OSError:
        return False


def _cast(
    source: Iterator[RosterRow], grimoire: Grimoire, warnings: list[str]
) -> tuple[Ruleset, list[Combatant]]:
    rows = list(islice(source, MOST_CHARACTERS + 1))
    if len(rows) > MOST_CHARACTERS:
        raise Refusal(f"it lists too many characters. A table holds {MOST_CHARACTERS}.")
    game = _game_of(rows)
    warnings += dict.fromkeys(note for row in rows if (note := _settle_side(row)))
    cast = _characters(game, rows, grimoire, warnings)
    if game.unstated and (blank := list(_blank_stats(game, rows))):
        warnings.append(f"Left blank, and taken as {game.unstated}: {listing(blank, most=6)}.")
    absent = [stat for stat in game.stats if not any(stat in row.cells for row in rows)]
    if game.unstated and absent and any(row.has_unknown for row in rows):
        warnings.append(f"Not given, and taken as {game.unstated}: {listing(absent)}.")
    sides = list(dict.fromkeys(who.side for who in cast))
    if set(sides) - {HEROES, FOES}:
        warnings.append(f"Each side fights all others. These are on {listing(map(quoted, sides))}.")
    return game, cast


def _settle_side(row: RosterRow) -> str:
    """Put the usual side in place of another word for it. Returns a warning if that is a guess."""
    cells = row.cells
    if {"status", "temperament", "auto", "hidden"} <= cells.keys():
        return ""  # Djinn wrote it, and a side may be any word.
    if typed := cells.get("side"):
        cells["side"] = side = side_of(typed) or typed
        obvious = fold(side)[:3] in fold(typed)  # As "hero" is, for the heroes.
        return "" if obvious else f"Side {quoted(typed)} is taken as {side}."
    if row.under == FOES and fold(cells.get("kind", "")) != "hero":
        cells["side"] = FOES
        return "Those below a label that names the foes are taken as foes."
    return ""


def _characters(
    game: Ruleset, rows: list[RosterRow], grimoire: Grimoire, warnings: list[str]
) -> list[Combatant]:
    """The rows as characters, less any doubtful column that proves to hold something else."""
    try:
        return [_character(game, row, grimoire) for row in rows]
    except Refusal as error:
        if not any(error.key in row.doubtful and error.key in row.cells for row in rows):
            raise
        warnings.append(f"The whole column is left out because of {error}")
        for row in rows:
            row.cells.pop(error.key, None)
        return _characters(game, rows, grimoire, warnings)


def _blank_stats(game: Ruleset, rows: list[RosterRow]) -> Iterator[str]:
    for row in rows:
        for stat in game.stats:
            if fold(row.cells.get(stat, "?")) in BLANKS:
                yield f"{stat} in {row.place}"


def _game_of(rows: list[RosterRow]) -> Ruleset:
    filled = {key for row in rows for key, text in row.cells.items() if text not in BLANKS}
    fits = [game for game in GAMES.values() if filled.intersection(game.stats)]
    if len(fits) != 1:
        kinds = {fold(row.cells.get("kind", "")) for row in rows}
        fits = [game for game in GAMES.values() if kinds <= set(game.kinds)]
    if rows and len(fits) != 1:
        raise Refusal("its game is unclear. Give the five elements, or the characteristics.")
    return fits[0]


def _character(game: Ruleset, row: RosterRow, grimoire: Grimoire) -> Combatant:
    own = (*columns_of(game), *game.aliases)
    cells = {
        key: text for key, text in row.cells.items() if key in own and fold(text) not in BLANKS
    }
    name = row.cells.get("name", "")
    if side := row.cells.get("side"):
        cells["side"] = side  # Even "-" is a word.
    cells.pop("name", None)
    conditions = cells.pop("conditions", "")
    if fold(cells.get("wish", "")) in ("0", "0.0", "0,0", "none"):
        del cells["wish"]
    kind = fold(cells.pop("kind", "")) or game.characters.likely_kind(cells)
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
        who = _create(game, name, kind, cells, grimoire)
        return evolve(who, conditions=condition_cells.parse(conditions, who))
    except Refusal as error:
        column = row.columns.get(error.key)
        place = f"{row.place}, {column}" if column else row.place
        raise Refusal(f"{place}: {error}", error.key) from None


def _create(
    game: Ruleset, name: str, kind: str, cells: dict[str, str], grimoire: Grimoire
) -> Combatant:
    """Make the character. A sheet may fill in a limit that the kind has anyway."""
    fixed = []
    if kind in game.kinds:
        fixed = [key for key in ("limit", "actions") if key not in game.characters.keys_of(kind)]
    free = {key: text for key, text in cells.items() if key not in fixed}
    who = game.characters.create(name, kind, free, grimoire, True)
    for key in fixed:
        if key in cells and not re.fullmatch(rf"{getattr(who, key)}([.,]0+)?", cells[key]):
            game.characters.create(name, kind, cells, grimoire, True)  # Refuses, and says why.
    return who


def write_roster(table: Table) -> str:
    """The table's characters as CSV that `read_roster` takes back."""
    game = game_of(table)
    columns = columns_of(game)
    rows = [columns]
    for who in table.characters:
        own = ("name", "kind", "about", *game.characters.keys_of(who.kind), *game.state_keys)
        values = {key: who.value_of(key) for key in own}
        values["conditions"] = condition_cells.write(table, who)
        rows.append([spell_out(values.get(key, "")) for key in columns])
    return spreadsheet.write_rows(rows)
