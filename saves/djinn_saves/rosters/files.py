"""Characters in from a workbook, a CSV, JSON or another save, and out as CSV."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.plan import Prepared
from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.spell import Grimoire
from djinn_rules.core.table import Table
from djinn_rules.core.values import MOST_CHARACTERS, printable, spell_out
from djinn_rules.games import game_of
from djinn_rules.ruleset import Ruleset
from djinn_saves import jsontext
from djinn_saves.format import codec
from djinn_saves.markdown import adventure
from djinn_saves.rosters import condition_cells, layout, spreadsheet, workbook
from djinn_saves.rosters.casting import Casting, converted, crossed
from djinn_saves.rosters.cells import Arrival, ModelsOf
from djinn_saves.rosters.headings import columns_of
from djinn_saves.rosters.json_rows import json_rows
from djinn_saves.rosters.markdown_rows import roster_in
from djinn_saves.rosters.rows import TOO_MANY, RosterRow, other_side
from djinn_saves.rosters.sheet_rows import sheet_rows
from djinn_saves.rosters.survey import Candidate, ImportRequest, Survey
from djinn_saves.storage import disk, store
from djinn_saves.storage.decoding import decode

LARGEST = 5 * disk.MB
JSON_START = re.compile(r'\s*(\{\s*"|\[\s*[{\]])')
OTHER_PAGES = "cp1256 for Arabic, cp1254 for Turkish or mac-roman for an old Mac"


class ImportedCast(NamedTuple):
    """Whom a file would bring to one game. Their conditions' timers count from round 0."""

    arrivals: list[Arrival]
    warnings: list[str]
    prepared: Sequence[Prepared] = ()  # A save's, whose cues go by the arrivals' ids.


def survey_roster(
    request: ImportRequest, into: Ruleset, grimoire: Grimoire, bestiary: ModelsOf
) -> Survey:
    """All that a file holds, with whatever the Sultan has yet to settle."""
    survey = Survey()
    with _naming(request.path):
        source = _read(request, survey)
        if isinstance(source, Table):
            _take_from_save(source, into, request, survey)
        else:
            Casting(into, grimoire, bestiary, request, survey).cast(source)
        if not (survey.candidates or survey.prepared or survey.is_in_doubt):
            raise Refusal(" ".join(["it lists no characters.", *survey.warnings, *survey.left_out]))
    taken = (each.arrival for each in survey.candidates if each.arrival and each.is_taken)
    remarks = (each.remark for each in taken if each.remark)
    survey.warnings = list(dict.fromkeys((*survey.warnings, *remarks)))
    return survey


def read_roster(
    request: ImportRequest, into: Ruleset, grimoire: Grimoire, bestiary: ModelsOf
) -> ImportedCast:
    survey = survey_roster(request, into, grimoire, bestiary)
    warnings = survey.warnings + survey.left_out
    with _naming(request.path):
        arrivals, listed = survey.arrivals(request.skipped), len(survey.candidates)
        if (last := max((0, *request.switched, *request.skipped, *request.kept))) > listed:
            raise Refusal(f"it lists {listed}, so there is no {last} to skip, keep or switch.")
        if not arrivals and not survey.prepared:
            raise Refusal(" ".join(["nobody would arrive.", *warnings]))
        if sum(each.number for each in arrivals) > MOST_CHARACTERS:
            raise Refusal(TOO_MANY)
    return ImportedCast(arrivals, warnings, survey.prepared)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        raise Refusal(f"Cannot import {path}: {error}") from None


def _read(request: ImportRequest, survey: Survey) -> list[RosterRow] | Table:
    """A roster's rows, or a save's whole table."""
    path = request.path
    if _is_save(path) and not request.encoding:
        return codec.decode(disk.read_bytes(path, store.LARGEST)).table
    raw = disk.read_bytes(path, LARGEST)
    if workbook.is_workbook(raw):
        return sheet_rows(workbook.read_workbook(raw), request, survey)
    text, guess = decode(raw, request.encoding)
    if guess:
        word = next((w for w in re.split(r'[\s,;|"]+', text[:100_000]) if not w.isascii()), "")
        example = f", in which it has {quoted(printable(word))}" if word else ""
        survey.warnings.append(
            f"The file was read as {guess}{example}. If that is wrong, import it "
            f"with its encoding, such as {OTHER_PAGES}."
        )
    try:
        if path.suffix.lower() != ".json" and not JSON_START.match(text):
            page = roster_in(text) if len(text) <= adventure.LARGEST else None
            sheet = page or spreadsheet.read_csv(text, layout.likeness)
            return sheet_rows([sheet], request, survey)
        data = jsontext.parse(text)
        if isinstance(data, dict) and "format" in data and "table" in data:
            return codec.decode(text.encode(errors="replace")).table
        if request.columns or request.sheets:
            raise Refusal("it is JSON, which has no columns or sheets.")
        rows = list(islice(json_rows(data, survey.warnings), MOST_CHARACTERS + 1))
        if len(rows) > MOST_CHARACTERS:
            raise Refusal(TOO_MANY)
        return rows
    except Refusal as error:
        raise Refusal(f"{error} It was read as {guess}." if guess else str(error)) from None


def is_a_markdown_roster(path: Path, encoding: str) -> bool:
    """Whoever goes on to read a file that cannot be read will say why."""
    try:
        return roster_in(adventure.read_text(path, encoding)) is not None
    except Refusal:
        return False


def _converted_plan(plan: Prepared) -> Prepared:
    timers = (evolve(c, brings=tuple(map(converted, c.brings))) for c in plan.countdowns)
    return evolve(plan, characters=tuple(map(converted, plan.characters)), countdowns=tuple(timers))


def _take_from_save(table: Table, into: Ruleset, request: ImportRequest, survey: Survey) -> None:
    game = game_of(table)
    for number, who in enumerate(map(game.characters.rested, table.everyone), 1):
        side = other_side(who.side) if number in request.switched else who.side
        arrival = crossed(Arrival(evolve(who, auto=False, side=side)), game, into)
        survey.candidates.append(Candidate(who.name, arrival, number not in request.skipped))
    plans = table.prepared
    survey.prepared = plans if game is into else tuple(map(_converted_plan, plans))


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
