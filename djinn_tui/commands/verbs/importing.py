"""The command that brings characters from a file."""

import os
import re
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Self

from attrs import evolve, field

from djinn_rules import adventures
from djinn_rules.core import roster, timers
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.core.values import Between, read_number, spell_out, with_fields
from djinn_rules.games import game_of
from djinn_rules.ruleset import Ruleset
from djinn_saves.markdown import adventure
from djinn_saves.rosters.files import ImportedCast, is_a_markdown_roster, read_roster, survey_roster
from djinn_saves.rosters.sheet_rows import MOST_LISTED
from djinn_saves.rosters.survey import ImportRequest, Survey
from djinn_saves.storage import folder
from djinn_tui.commands.language.args import Flag, Word
from djinn_tui.commands.language.command import Command, command
from djinn_tui.commands.language.words import QUOTED, Words, quote
from djinn_tui.commands.verbs import adventure_in, outside
from djinn_tui.commands.verbs.characters import warn
from djinn_tui.library.bestiary import bestiary
from djinn_tui.library.grimoire import spell

LISTED = Between(1, MOST_LISTED)
OPTIONS = re.compile(rf"(?:\s++\w+=(?:{QUOTED}|\S)*+){{1,9}}$")


class FileName(Word):
    """All up to the options, since a dragged path comes in a shell's quoting and not in ours."""

    def take(self, words: Words, table: Table) -> object:
        name = OPTIONS.split(words.rest)[0].strip()
        if re.search(r'(?<!\\)"', name) and not name.startswith("'"):
            return words.take()
        words.rest = words.rest[len(name) :].lstrip()
        return folder.undragged(name)


class Listed(Word):
    """Words with commas between them."""

    def read(self, text: str) -> object:
        return tuple(text.split(","))

    def write(self, value: object) -> str:
        text = spell_out(value)
        return quote(text) if re.search(r'[\s"]', text) else text


class Numbers(Word):
    """Whole numbers with commas between them."""

    def read(self, text: str) -> object:
        return tuple(read_number(each, self.what, LISTED) for each in text.split(","))


def _seat(play: Play, who: Combatant, always_number: bool) -> None:
    """One who is benched never joins the fight, so they roll no initiative and take no turn."""
    game = game_of(play.table)
    if who.benched:
        game.seating.bench(play, roster.seat(play, who, always_number))
        play.table = game.soundness.mended(play.table)  # Any scratches need their timer.
    else:
        game.seating.join(play, who, always_number)


def _models(game: Ruleset) -> dict[str, Combatant]:
    return {name: beast.who for name, beast in bestiary(game).items()}


@command(
    "import FILE [sheets=A,B] [columns=B:KEY] [answers=A,B] [skip=N,N] [keep=N,N] [switch=N,N] "
    "[encoding=NAME] [prepared=no]",
    "Add the characters in a spreadsheet, JSON or a save. Take in an adventure, or update it.",
    "The newcomers arrive",
)
class Import(Command):
    file: Annotated[str, FileName("a file")]
    encoding: Annotated[str, Word("an encoding")] = field(default="", kw_only=True)
    sheets: Annotated[tuple[str, ...], Listed("sheets")] = field(default=(), kw_only=True)
    columns: Annotated[tuple[str, ...], Listed("columns")] = field(default=(), kw_only=True)
    answers: Annotated[tuple[str, ...], Listed("answers")] = field(default=(), kw_only=True)
    skip: Annotated[tuple[int, ...], Numbers("skip")] = field(default=(), kw_only=True)
    keep: Annotated[tuple[int, ...], Numbers("keep")] = field(default=(), kw_only=True)
    switch: Annotated[tuple[int, ...], Numbers("switch")] = field(default=(), kw_only=True)
    prepared: Annotated[bool, Flag("prepared")] = field(default=True, kw_only=True)

    @classmethod
    def answered(cls, file: str, pairs: Iterable[str], table: Table) -> Self:
        """The command from a shell's arguments, which have lost their quotes."""
        options = (re.sub(r"(?<==).+", lambda value: quote(value[0]), pair) for pair in pairs)
        return with_fields(cls.read(Words(" ".join(("FILE", *options))), table), {"file": file})

    @property
    def is_adventure(self) -> bool:
        is_markdown = self.file.lower().endswith(adventure.ENDINGS)
        return is_markdown and not is_a_markdown_roster(folder.typed_path(self.file), self.encoding)

    def _took_an_adventure(self, play: Play) -> bool:
        """A step that is played again goes by what it kept, since the file may have changed."""
        taken = play.outside.taken
        return "adventure" in taken or ("roster" not in taken and self.is_adventure)

    def _request(self) -> ImportRequest:
        path = folder.typed_path(self.file)
        if not os.path.lexists(path) and not re.fullmatch(r"\.\w+", path.suffix):
            path = folder.find(self.file)
        rows = (self.switch, self.skip, self.keep)
        return ImportRequest(path, self.encoding, self.answers, *rows, self.columns, self.sheets)

    def survey(self, game: Ruleset) -> Survey:
        """What the file now holds, and what the Sultan can be asked about it."""
        return survey_roster(self._request(), game, spell, cache(_models))

    def roster(self, game: Ruleset) -> ImportedCast:
        return read_roster(self._request(), game, spell, cache(_models))

    def run(self, play: Play) -> None:
        if self._took_an_adventure(play):
            adventure_in.take_in(play, folder.typed_path(self.file).absolute(), self.encoding)
            return
        ids = self._arrive(play)
        if self.prepared:
            adventures.adopt(play, outside.plans(play), ids)

    def bring_characters(self, play: Play) -> None:
        """Only those, as a prepared encounter takes them."""
        if self._took_an_adventure(play):
            raise Refusal("An adventure cannot go inside a prepared encounter. Import it alone.")
        self._arrive(play)

    def _arrive(self, play: Play) -> dict[int, int]:
        """Returns each arrival's id at this table, by their id in the file."""
        arrivals, warnings = outside.arrivals(play, lambda: self.roster(game_of(play.table)))
        ids = {}
        for who, number in arrivals:
            timed = tuple(timers.from_now(play.table, held) for held in who.conditions)
            for _ in range(number):
                _seat(play, evolve(who, conditions=timed), always_number=number > 1)
            seated = (play.table.bench if who.benched else play.table.characters)[-1]
            ids[who.id] = seated.id
            warn(play, seated)
        for warning in warnings:
            play.say("warning", text=warning)
        return ids
