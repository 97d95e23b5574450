"""Writing a long history ahead of time, so that a key need not wait for megabytes."""

import os
import threading
from contextlib import suppress
from pathlib import Path

from djinn_saves import disk
from djinn_saves.history import Steps

WORTHWHILE = 1 * disk.MB
CHUNK = 1 << 18
SLACK = 4096  # Room for the table to grow by the next step.
PAUSE = 0.03  # Lets the screen repaint first.


class Prewrite:
    """The next version of a save, with its history in place and a gap left for the table.

    It is a private file until it replaces the save, so writes stay atomic. Make it and finish
    it with the save's lock held, since every writer uses the same name.
    """

    def __init__(self, save: Path, head: int, history: Steps) -> None:
        self.path = disk.beside(save, "next")
        self.path.unlink(missing_ok=True)
        self.file = self.path.open("xb")
        self.gap = head + SLACK
        self.history, self.length, self.pops = history, len(history.block), history.pops
        self.filled = False
        self.wanted = threading.Event()
        self.thread = threading.Thread(target=self._fill, daemon=True)
        self.thread.start()

    def _fill(self) -> None:
        if self.wanted.wait(PAUSE):
            return
        with suppress(OSError):
            self.file.seek(self.gap)
            for at in range(0, self.length, CHUNK):  # Copies, since a key may grow the buffer.
                self.file.write(self.history.block[at : min(at + CHUNK, self.length)])
            self.file.flush()
            disk.sync(self.file.fileno())
            self.filled = True

    def _still_ours(self) -> bool:
        self.wanted.set()
        self.thread.join()
        return os.path.samestat(os.fstat(self.file.fileno()), self.path.stat())

    def finish(self, parts: list[bytes | bytearray]) -> Path | None:
        """The finished file, or None if this head start is of no use for these parts."""
        table, opening, history, *rest = parts
        spare = self.gap - len(table) - len(opening)
        only_grew = history is self.history.block and self.history.pops == self.pops
        with suppress(OSError), self.file as file:
            if self._still_ours() and self.filled and only_grew and spare >= 0:
                file.writelines([history[self.length :], *rest])
                file.seek(0)
                file.write(table + b" " * spare + opening)
                file.flush()
                disk.sync(file.fileno())
                return self.path
        return None

    def drop(self) -> None:
        with suppress(OSError):
            with self.file:
                ours = self._still_ours()
            if ours:
                self.path.unlink()
