"""Notes as they now read. A rewording is a later step, so that undo takes it back like any other.

It names its note by a checksum of the first wording, and by how many notes with that wording lie
between. A place in the history would not do, since an amendment moves steps.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.facts import Fact
from djinn_rules.core.values import BREAK
from djinn_saves.history import Step, Steps

RUNS = ("auto ", "until", "rest")  # They can be very long, and never hold a note.


def on_one_line(text: str) -> str:
    lines = (line.expandtabs(4).rstrip() for line in re.split(r"\r\n?|\n", text.strip()))
    return re.sub(f"{BREAK}{{3,}}", BREAK * 2, BREAK.join(lines))


def lines_of(note: str) -> list[str]:
    return note.split(BREAK)


class Written(NamedTuple):
    text: str  # Empty if it was struck out.
    checksum: str
    twins: int  # Later notes that were first worded the same.

    def reworded(self, text: str) -> Fact:
        return Fact("reword", text=text, number=self.twins, outcome=self.checksum, secret=True)


class NoteReader:
    """Give it every step, newest first."""

    def __init__(self) -> None:
        self.notes: list[Written] = []  # Newest first, without those struck out.
        self._seen: Counter[str] = Counter()
        self._wordings: dict[tuple[str, int], str] = {}

    def read(self, step: Step) -> Step:
        if step.command.startswith(RUNS):
            return step
        facts = tuple(step.facts)
        now = tuple(filter(None, map(self._fact, reversed(facts))))[::-1]
        return step if now == facts else evolve(step, facts=now)

    def _fact(self, fact: Fact) -> Fact | None:
        if fact.event == "reword":
            key = fact.outcome, self._seen[fact.outcome] + fact.number
            self._wordings.setdefault(key, fact.text)
        if fact.event != "note":
            return fact
        checksum = f"{zlib.crc32(fact.text.encode(errors='replace')):08x}"
        twins = self._seen[checksum]
        self._seen[checksum] += 1
        if not (text := self._wordings.get((checksum, twins), fact.text)):
            return None
        self.notes.append(Written(text, checksum, twins))
        return evolve(fact, text=text)


def as_reworded(newest_first: Iterable[Step]) -> Iterator[Step]:
    return map(NoteReader().read, newest_first)


def in_order(oldest_first: Iterable[Step]) -> list[Step]:
    return list(as_reworded(reversed(list(oldest_first))))[::-1]


def from_the_start(history: Steps, earlier: Sequence[Step] = ()) -> Iterable[Step]:
    """Step by step as they are asked for, unless a rewording means reading the end first."""
    steps = history.told(earlier)
    return in_order(steps) if earlier or b'"reword"' in history.block else steps


def written(newest_first: Iterable[Step]) -> Iterator[Written]:
    reading = NoteReader()
    for step in newest_first:
        known = len(reading.notes)
        reading.read(step)
        yield from reading.notes[known:]
