"""Keys at a person's pace, timed by what a terminal shows. It needs Linux, for /proc."""

import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from scripts.terminal import Terminal

PAUSES = (0.25, 0.8)  # Seconds between keys.


class Frame(NamedTuple):
    at: float
    rows: list[str]


class Film:
    """What the terminal showed and when. Drawing it waits, so as not to compete with the app."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.keys: list[float] = []
        self.chunks = [(time.perf_counter(), len(terminal.raw))]

    def press(self, key: str, pause: float) -> None:
        self.keys.append(time.perf_counter())
        self.terminal.send(key)
        while (left := self.keys[-1] + pause - time.perf_counter()) > 0:
            if self.terminal.read(left):
                self.chunks.append((time.perf_counter(), len(self.terminal.raw)))

    def tap(self, keys: str, seed: int) -> None:
        rng = Random(seed)
        for key in keys:
            self.press(key, rng.uniform(*PAUSES))

    def frames(self) -> list[Frame]:
        return [Frame(at, self.terminal.rows(upto)) for at, upto in self.chunks]


def repaints(keys: list[float], frames: list[Frame], skip: int) -> Iterator[float]:
    """Seconds from each key to the last change that it made below the first `skip` rows.

    A key with no change before the next one is charged until the first change that does come.
    """
    changes = [new.at for old, new in pairwise(frames) if old.rows[skip:] != new.rows[skip:]]
    for key, after in zip(keys, [*keys[1:], float("inf")], strict=True):
        later = [at for at in changes if at > key] or [frames[-1].at + PAUSES[1]]
        yield max((at for at in later if at < after), default=later[0]) - key


def first_showing(frames: list[Frame], since: float, text: str) -> float:
    showing = (f.at for f in frames if f.at >= since and any(text in row for row in f.rows))
    return next(showing, float("inf"))


def family(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(p for path in lists for c in path.read_text().split() for p in family(int(c)))]


def cpu_seconds(pid: int) -> float:
    """Of a process and all its children."""
    threads = (t for p in family(pid) for t in Path(f"/proc/{p}/task").glob("*/schedstat"))
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e9
