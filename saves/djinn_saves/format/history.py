"""The steps of a game. Each is kept as its line of JSON, and parsed only when it is needed."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import overload

import attrs
from attrs import field, frozen

from djinn_rules.core.events import Event
from djinn_rules.core.facts import Fact
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Count
from djinn_saves.converter import Json, read, read_part, register, write
from djinn_saves.format.changes import Changes
from djinn_saves.legacy import old_facts

GAP = b",\n"
MANY_FACTS = 500


@frozen
class Order:
    """A command as data, in which each character is an id."""

    verb: str
    args: dict[str, Json] = field(factory=dict)


@frozen
class Step:
    """One command that was carried out: what was asked, what happened, and the way back."""

    command: str  # As one would have typed it, with the names of the time.
    round: int  # As the step began.
    facts: Sequence[Fact]
    changes: Changes
    order: Order | None = None  # Formats 1 and 2 kept none.
    taken: dict[str, Json] = field(factory=dict)  # What it read from outside the save.
    # An amendment (B6) has these steps told in place of the last `replaces` before it.
    replaces: Count = 0
    retold: tuple["Step", ...] = ()

    @property
    def verb(self) -> str:
        return self.order.verb if self.order else self.command.lower().partition(" ")[0]


attrs.resolve_types(Step)


def _up_to_date(items: Json) -> Json:
    return list(map(old_facts.up_to_date, items)) if isinstance(items, list) else items


class Facts(Sequence[Fact]):
    """Those of a long automatic run, each read only when it is wanted."""

    def __init__(self, items: list[Json]) -> None:
        self.items = items

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[Fact]:
        return iter(self[:])  # All at once is much quicker than one by one.

    @overload
    def __getitem__(self, at: int) -> Fact: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Fact]: ...
    def __getitem__(self, at: int | slice) -> Fact | Sequence[Fact]:
        if isinstance(at, slice):
            return read(_up_to_date(self.items[at]), tuple[Fact, ...], "history > facts")
        return read(old_facts.up_to_date(self.items[at]), Fact, "history > facts")


def _read_facts(items: Json, _: object) -> Sequence[Fact]:
    if isinstance(items, list) and len(items) > MANY_FACTS:
        return Facts(items)
    return read_part(_up_to_date(items), tuple[Fact, ...])


register(
    Sequence[Fact],
    _read_facts,
    lambda facts: facts.items if isinstance(facts, Facts) else list(map(write, facts)),
)


def dump(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


@lru_cache(maxsize=256)
def _parse(line: bytes) -> Step:
    try:
        return read(json.loads(line), Step, "history")
    except (ValueError, RecursionError):
        raise Refusal("at history: a step is damaged.") from None


def _as_told(lines: Iterable[bytes]) -> list[Step | bytes]:
    """Oldest first, with each amendment in place of what it amends. Other lines stay unparsed."""
    told: list[Step | bytes] = []
    for line in lines:
        if b'"replaces":' in line and (step := _parse(line)).replaces:
            told[-step.replaces :] = step.retold
        else:
            told.append(line)
    return told


def _parsed(step: Step | bytes) -> Step:
    return _parse(step) if isinstance(step, bytes) else step


class Steps:
    """A stack of steps in one buffer, so that saving copies nothing and parses nothing.

    It is read only as the story now stands. A step as it was recorded is for undo alone.
    """

    def __init__(self, block: bytes | bytearray | memoryview = b"") -> None:
        self.block = bytearray(block)
        self.checksum = zlib.crc32(self.block)

    def __bool__(self) -> bool:
        return bool(self.block)

    def __len__(self) -> int:
        return self.block.count(b"\n") + 1 if self.block else 0

    def told(self) -> Iterator[Step]:
        """The story as it now reads, oldest first."""
        return map(_parsed, _as_told(self._lines()))

    def told_with(self, *marks: bytes) -> Iterator[Step]:
        """The same, less steps whose JSON has none of the `marks`, which saves parsing them."""
        for step in _as_told(self._lines()):
            if isinstance(step, Step) or any(mark in step for mark in marks):
                yield _parsed(step)

    def told_of(self, event: Event) -> Iterator[Fact]:
        """The facts of one sort in that story."""
        steps = self.told_with(dump(event))
        return (fact for step in steps for fact in step.facts if fact.event == event)

    def rewritten(self, mark: bytes, change: Callable[[Step], Step]) -> "Steps":
        """For a migration: a copy with `change` made to each step whose JSON has the `mark`."""
        lines = (dump(write(change(_parse(old)))) if mark in old else old for old in self._lines())
        return Steps(GAP.join(lines))

    def told_lately(self, count: int) -> Iterator[Step]:
        """What the last `count` steps now tell, oldest first."""
        return map(_parsed, _as_told(reversed(list(islice(self._lines_back(), count)))))

    def told_back(self) -> Iterator[Step]:
        """The story as it now reads, newest first."""
        hidden = 0
        for step in map(_parse, self._lines_back()):
            for each in reversed(step.retold) if step.replaces else (step,):
                if hidden:
                    hidden -= 1
                else:
                    yield each
            hidden += step.replaces

    def _lines(self) -> list[bytes]:
        return bytes(self.block).split(GAP) if self.block else []

    def _lines_back(self) -> Iterator[bytes]:
        end = len(self.block)
        while end > 0:
            gap = self.block.rfind(GAP, 0, end)
            yield bytes(self.block[gap + len(GAP) if gap >= 0 else 0 : end])
            end = gap

    def to_undo(self) -> Step:
        """The newest step as it was recorded, which may be an amendment."""
        return _parse(next(self._lines_back()))

    def push(self, step: Step) -> None:
        line = (GAP if self.block else b"") + dump(write(step))
        self.block += line
        self.checksum = zlib.crc32(line, self.checksum)

    def pop(self) -> None:
        del self.block[max(self.block.rfind(GAP), 0) :]
        self.checksum = zlib.crc32(self.block)

    def split(self, size: int) -> tuple[bytes, "Steps"]:
        """At least `size` bytes of the oldest steps, and the steps that are left."""
        gap = self.block.find(GAP, size)
        if gap < 0:
            return bytes(self.block), Steps()
        return bytes(self.block[:gap]), Steps(self.block[gap + len(GAP) :])
