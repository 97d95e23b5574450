"""Writing a long history ahead of time, so that a key need not wait for megabytes."""

import os
import threading
from contextlib import suppress
from pathlib import Path

from djinn_saves import disk

WORTHWHILE = 1 * disk.MB
SLACK = 4096  # Room for the table to grow by the next step.
PAUSE = 0.03  # Lets the screen repaint first.


class HeadStart:
    """The next version of a save, with its history in place and a gap left for the table.

    It is a private file until it replaces the save, so writes stay atomic. Make it and finish
    it with the save's lock held, since every writer uses the same name.
    """

    def __init__(self, save: Path, head: int, history: bytes | bytearray) -> None:
        self.path = disk.beside(save, "next")
        self.path.unlink(missing_ok=True)
        self.file = self.path.open("xb")
        self.gap = head + SLACK
        self.history = b""
        self.filled = False
        self.wanted = threading.Event()
        self.thread = threading.Thread(target=self._fill, args=[history], daemon=True)
        self.thread.start()

    def _fill(self, history: bytes | bytearray) -> None:
        if self.wanted.wait(PAUSE):
            return
        self.history = bytes(history)
        with suppress(OSError):
            self.file.seek(self.gap)
            self.file.write(self.history)
            self.file.flush()
            os.fsync(self.file.fileno())
            self.filled = True

    def finish(self, parts: list[bytes | bytearray]) -> Path | None:
        """The finished file, or None if this head start is of no use for these parts."""
        table, opening, history, *rest = parts
        self.wanted.set()
        self.thread.join()
        spare, shared = self.gap - len(table) - len(opening), min(len(history), len(self.history))
        with suppress(OSError), self.file as file:
            ours = os.path.samestat(os.fstat(file.fileno()), self.path.stat())
            if (
                self.filled
                and ours
                and spare >= 0
                and history.startswith(memoryview(self.history)[:shared])
            ):
                file.seek(0)
                file.write(table + b" " * spare + opening)
                file.seek(self.gap + shared)
                file.writelines([history[shared:], *rest])
                file.truncate()
                file.flush()
                os.fsync(file.fileno())
                return self.path
        return None

    def drop(self) -> None:
        self.wanted.set()
        self.thread.join()
        with suppress(OSError), self.file as file:
            if os.path.samestat(os.fstat(file.fileno()), self.path.stat()):
                self.path.unlink()
