"""What the Sultan has said of a file, and all that Djinn then makes of it."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from attrs import define, field

from djinn_rules.core.plan import Prepared
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import spell_out
from djinn_saves.rosters.cells import Arrival
from djinn_saves.rosters.columns import Column
from djinn_saves.rosters.headings import NOTHING


class ImportRequest(NamedTuple):
    """A file to import, and the answers about it. Rows are numbered as a survey lists them."""

    path: Path
    encoding: str = ""
    answers: Sequence[str] = ()  # What each unknown value means. An empty one is no answer.
    switched: Collection[int] = ()  # Those who change sides.
    skipped: Collection[int] = ()
    kept: Collection[int] = ()  # Those who are characters, though they seem not to be.
    columns: Sequence[str] = ()  # Such as B:name.
    sheets: Sequence[str] = ()


class Unknown(NamedTuple):
    """A value that the Sultan can be asked about, once for all the cells that hold it."""

    key: str
    text: str
    options: tuple[str, ...]


class Candidate(NamedTuple):
    """A row of the file, which may or may not be someone to bring."""

    title: str
    arrival: Arrival | None  # None if it cannot be read.
    is_taken: bool
    cause: str = ""  # Why it cannot be read, or seems to be no character.
    must_be_settled: bool = False


@define
class Survey:
    """The characters come first among the candidates, and then the rows that seem to be none."""

    candidates: list[Candidate] = field(factory=list)
    sheets: dict[str, bool] = field(factory=dict)  # Whether each is taken.
    columns: list[Column] = field(factory=list)
    unknown: list[Unknown] = field(factory=list)
    warnings: list[str] = field(factory=list)
    left_out: list[str] = field(factory=list)  # Told only by the command, with its cure.
    prepared: Sequence[Prepared] = ()  # A save's, whose cues go by the arrivals' ids.

    @property
    def is_in_doubt(self) -> bool:
        return any(column.doubt for column in self.columns)

    def arrivals(self, skipped: Collection[int]) -> list[Arrival]:
        """Those who are taken. Whatever is still unsettled is refused, with its cure."""
        for column in self.columns:
            if column.doubt:
                example = (
                    f"columns={column.mark}:{'skill' if column.key == NOTHING else column.key}"
                )
                raise Refusal(
                    f"{column.doubt} Correct the header, or say what it is, as in {example}. "
                    f"A column that is {NOTHING} is left out."
                )
        for number, each in enumerate(self.candidates, 1):
            if not each.must_be_settled:
                continue
            skip = f"skip={spell_out((*skipped, number))} to leave it out"
            if each.arrival:
                cure = f"Add {skip}, or keep={number} if it is a character."
                raise Refusal(f"{each.cause} {cure}")
            raise Refusal(f"{each.cause} Correct it, or add {skip}.")
        return [each.arrival for each in self.candidates if each.arrival and each.is_taken]
