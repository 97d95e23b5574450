"""Characters in from a spreadsheet, JSON or another save, and out as CSV."""

import re
from collections.abc import Collection, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.spell import Grimoire
from djinn_rules.core.table import Combatant, Prepared, Table
from djinn_rules.core.values import MOST_CHARACTERS, printable, spell_out
from djinn_rules.crossing import cross
from djinn_rules.games import game_of
from djinn_rules.ruleset import Ruleset
from djinn_saves import jsontext
from djinn_saves.format import codec
from djinn_saves.rosters import condition_cells, spreadsheet
from djinn_saves.rosters.casting import Casting, Unknown, other_side
from djinn_saves.rosters.cells import Arrival, ModelsOf
from djinn_saves.rosters.headings import columns_of
from djinn_saves.rosters.json_rows import json_rows
from djinn_saves.rosters.rows import RosterRow
from djinn_saves.rosters.sheet_rows import sheet_rows
from djinn_saves.storage import disk, store
from djinn_saves.storage.decoding import decode

LARGEST = 5 * disk.MB
JSON_START = re.compile(r'\s*(\{\s*"|\[\s*[{\]])')
OTHER_PAGES = "cp1256 for Arabic, cp1254 for Turkish or mac-roman for an old Mac"


class ImportedCast(NamedTuple):
    """Whom a file would bring to one game. Their conditions' timers count from round 0."""

    arrivals: list[Arrival]
    warnings: list[str]
    unknown: list[Unknown]
    prepared: Sequence[Prepared] = ()  # A save's, whose cues go by the arrivals' ids.


class ImportRequest(NamedTuple):
    """A file to import, and what the Sultan has said of it."""

    path: Path
    encoding: str = ""
    answers: Sequence[str] = ()  # What each unknown value means. An empty one is no answer.
    switched: Collection[int] = ()  # The arrivals who change sides, counting from 1.


def read_roster(
    request: ImportRequest, into: Ruleset, grimoire: Grimoire, bestiary: ModelsOf
) -> ImportedCast:
    warnings: list[str] = []
    casting = Casting(into, grimoire, bestiary, warnings)
    try:
        source = _read(request, casting)
        found = _rested(source, request.switched) if isinstance(source, Table) else source
        plans = source.prepared if isinstance(source, Table) else ()
        if not found and not plans:
            raise Refusal(" ".join(["it lists no characters.", *warnings]))
        if sum(each.number for _, each in found) > MOST_CHARACTERS:
            raise Refusal(f"it lists too many characters. A table holds {MOST_CHARACTERS}.")
        if max(request.switched, default=0) > len(found):
            raise Refusal(
                f"it lists {len(found)}, so there is no {max(request.switched)} to switch."
            )
    except Refusal as error:
        raise Refusal(f"Cannot import {request.path}: {error}") from None
    arrivals = []
    for game, each in found:
        if game is into:
            warnings += filter(None, [game.characters.off_budget(each.who)])
        else:
            warnings.append(f"Converted from {game.title}.")
            each = each._replace(who=_crossed(each.who))
        arrivals.append(each)
    if isinstance(source, Table) and game_of(source) is not into:
        plans = tuple(map(_crossed_plan, plans))
    return ImportedCast(arrivals, list(dict.fromkeys(warnings)), casting.unknown, plans)


def _crossed(who: Combatant) -> Combatant:
    return evolve(cross(who), id=who.id, benched=who.benched, about=who.about)


def _crossed_plan(plan: Prepared) -> Prepared:
    timers = (evolve(c, brings=tuple(map(_crossed, c.brings))) for c in plan.countdowns)
    return evolve(plan, characters=tuple(map(_crossed, plan.characters)), countdowns=tuple(timers))


def _read(request: ImportRequest, casting: Casting) -> list[tuple[Ruleset, Arrival]] | Table:
    """A roster's arrivals, or a save's whole table."""
    path, warnings = request.path, casting.warnings
    if _is_save(path) and not request.encoding:
        return codec.decode(disk.read_bytes(path, store.LARGEST)).table
    raw = disk.read_bytes(path, LARGEST)
    if raw.startswith(spreadsheet.WORKBOOKS):
        raise Refusal("it is a spreadsheet's own file. Save it as CSV first.")
    text, guess = decode(raw, request.encoding)
    if guess:
        word = next((w for w in re.split(r'[\s,;|"]+', text[:100_000]) if not w.isascii()), "")
        example = f", in which it has {quoted(printable(word))}" if word else ""
        warnings.append(
            f"The file was read as {guess}{example}. If that is wrong, import it "
            f"with its encoding, such as {OTHER_PAGES}."
        )
    try:
        if path.suffix.lower() != ".json" and not JSON_START.match(text):
            source = sheet_rows(text, warnings)
        else:
            data = jsontext.parse(text)
            if isinstance(data, dict) and "format" in data and "table" in data:
                return codec.decode(text.encode(errors="replace")).table
            source = json_rows(data, warnings)
        rows: list[RosterRow] = list(islice(source, MOST_CHARACTERS + 1))
        return casting.of(rows, request.answers, request.switched)
    except Refusal as error:
        raise Refusal(f"{error} It was read as {guess}." if guess else str(error)) from None


def _rested(table: Table, switched: Collection[int]) -> list[tuple[Ruleset, Arrival]]:
    game = game_of(table)
    found = []
    for number, who in enumerate(map(game.characters.rested, table.everyone), 1):
        side = other_side(who.side) if number in switched else who.side
        found.append((game, Arrival(evolve(who, auto=False, side=side))))
    return found


def _is_save(path: Path) -> bool:
    """Whether a file begins as a save does. One may be larger than a roster."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(12) == b'{\n"format": '
    except OSError:
        return False


def write_roster(table: Table) -> str:
    """The whole cast as CSV that `read_roster` takes back."""
    game = game_of(table)
    columns = columns_of(game)
    rows = [columns]
    for who in table.everyone:
        own = (
            "name",
            "kind",
            "about",
            "benched",
            *game.characters.keys_of(who.kind),
            *game.state_keys,
        )
        values = {key: who.value_of(key) for key in own}
        values["side"] = who.own_side or who.side
        values["conditions"] = condition_cells.write(table, who)
        rows.append([spell_out(values.get(key, "")) for key in columns])
    return spreadsheet.write_rows(rows)
