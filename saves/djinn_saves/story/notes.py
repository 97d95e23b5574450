"""Notes as they now read. A rewording is a later step, so that undo takes it back like any other.

It names its note by the note's id, which is the fact's `number`. A note of format 1 or 2 has none,
and is named by a checksum of its first wording and by how many with that wording lie between.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.facts import Fact
from djinn_rules.core.values import BREAK
from djinn_saves.format.history import Step, Steps

RUNS = ("auto", "until", "rest")  # They can be very long, and never hold a note.


def on_one_line(text: str) -> str:
    lines = (line.expandtabs(4).rstrip() for line in re.split(r"\r\n?|\n", text.strip()))
    return re.sub(f"{BREAK}{{3,}}", BREAK * 2, BREAK.join(lines))


def lines_of(note: str) -> list[str]:
    return note.split(BREAK)


class Written(NamedTuple):
    """A note as it now reads, with what a rewording needs in order to find it."""

    text: str
    number: int  # Its id or, with a checksum, how many later notes were first worded the same.
    checksum: str = ""

    def reworded(self, text: str) -> Fact:
        return Fact("reword", text=text, number=self.number, detail=self.checksum, secret=True)


def _checksum(note: Fact) -> str:
    if note.number:
        return ""
    return f"{zlib.crc32(note.text.encode(errors='replace')):08x}"


class NoteReader:
    """Puts each note's latest wording in its place. Give it every step once, newest first."""

    def __init__(self) -> None:
        self.notes: list[Written] = []  # Newest first, without those struck out.
        self._seen: Counter[str] = Counter()  # By checksum.
        self._wordings: dict[tuple[str, int], str] = {}

    def read(self, step: Step) -> Step:
        if step.verb in RUNS:
            return step
        facts = tuple(step.facts)
        now = tuple(filter(None, map(self._fact, reversed(facts))))[::-1]
        return step if now == facts else evolve(step, facts=now)

    def _fact(self, fact: Fact) -> Fact | None:
        if fact.event == "reword":
            key = fact.detail, self._seen[fact.detail] + fact.number
            self._wordings.setdefault(key, fact.text)
        if fact.event != "note":
            return fact
        number = fact.number
        if checksum := _checksum(fact):
            number = self._seen[checksum]
            self._seen[checksum] += 1
        if not (text := self._wordings.get((checksum, number), fact.text)):
            return None
        self.notes.append(Written(text, number, checksum))
        return evolve(fact, text=text)


def _checksums(steps: Iterable[Step]) -> Counter[str]:
    return Counter(_checksum(f) for step in steps for f in step.facts if f.event == "note")


def aimed_anew(old: Step, new: Iterable[Step], later: list[Step]) -> list[Step]:
    """The `later` steps once `new` ones replace `old`, with each rewording still on its own note.

    Only notes with no id are at risk, since they are found by counting.
    """
    gone = _checksums([old]) - _checksums(new)
    del gone[""]
    since: Counter[str] = Counter()  # The notes between the old step and a rewording.

    def aimed(fact: Fact) -> Fact:
        if fact.event == "note":
            since[_checksum(fact)] += 1
        if fact.event != "reword" or not gone[fact.detail] or fact.number < since[fact.detail]:
            return fact
        if fact.number < since[fact.detail] + gone[fact.detail]:
            return evolve(fact, number=0, detail="")  # Its note has gone.
        return evolve(fact, number=fact.number - gone[fact.detail])

    if not gone:
        return later
    return [evolve(step, facts=tuple(map(aimed, step.facts))) for step in later]


def as_reworded(newest_first: Iterable[Step]) -> Iterator[Step]:
    return map(NoteReader().read, newest_first)


def in_order(oldest_first: Iterable[Step]) -> list[Step]:
    return list(as_reworded(reversed(list(oldest_first))))[::-1]


def from_the_start(history: Steps) -> Iterable[Step]:
    """Step by step as they are asked for, unless a rewording means reading the end first."""
    steps = history.told()
    return in_order(steps) if b'"reword"' in history.block else steps


def written(newest_first: Iterable[Step]) -> Iterator[Written]:
    reading = NoteReader()
    for step in newest_first:
        known = len(reading.notes)
        reading.read(step)
        yield from reading.notes[known:]
