"""The steps of a game. Each is kept as its line of JSON, and parsed only when it is needed."""

import json
import zlib
from collections.abc import Iterator
from functools import lru_cache

from attrs import frozen

from djinn_rules.core.facts import Fact
from djinn_rules.core.refusal import Refusal
from djinn_saves.changes import Changes
from djinn_saves.converter import read, write

GAP = b",\n"


@frozen
class Step:
    command: str
    round: int  # As the step began.
    facts: tuple[Fact, ...]
    changes: Changes


def dump(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


@lru_cache(maxsize=256)
def parse(line: bytes) -> Step:
    try:
        return read(json.loads(line), Step, "history")
    except (ValueError, RecursionError):
        raise Refusal("at history: a step is damaged.") from None


class Steps:
    """A stack of steps in one buffer, so that saving copies nothing and parses nothing."""

    def __init__(self, block: bytes | bytearray | memoryview = b"") -> None:
        self.block = bytearray(block)
        self.checksum = zlib.crc32(self.block)
        self.pops = 0  # While this stands still, the buffer only grows.

    def __bool__(self) -> bool:
        return bool(self.block)

    def __len__(self) -> int:
        return self.block.count(b"\n") + 1 if self.block else 0

    def __iter__(self) -> Iterator[Step]:
        return map(parse, bytes(self.block).split(GAP) if self.block else ())

    def before(self, end: int) -> tuple[int, Step]:
        """The step that ends at byte `end`, and where the one before it ends, or 0."""
        gap = self.block.rfind(GAP, 0, end)
        return max(gap, 0), parse(bytes(self.block[gap + len(GAP) if gap >= 0 else 0 : end]))

    def newest_first(self) -> Iterator[Step]:
        end = len(self.block)
        while end:
            end, step = self.before(end)
            yield step

    def push(self, step: Step) -> None:
        line = (GAP if self.block else b"") + dump(write(step))
        self.block += line
        self.checksum = zlib.crc32(line, self.checksum)

    def pop(self) -> None:
        self.pops += 1
        del self.block[max(self.block.rfind(GAP), 0) :]
        self.checksum = zlib.crc32(self.block)

    def split(self, size: int) -> tuple[bytes, "Steps"]:
        """At least `size` bytes of the oldest steps, and the steps that are left."""
        gap = self.block.find(GAP, size)
        if gap < 0:
            return bytes(self.block), Steps()
        return bytes(self.block[:gap]), Steps(self.block[gap + len(GAP) :])
