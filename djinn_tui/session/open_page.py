"""Which page of a tale the app is on, left beside the save for the players' screens to follow."""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from djinn_saves.storage import disk

PATIENCE = 6.0  # Seconds in which a running app would have followed a change to the save.


class OpenPage(NamedTuple):
    """A stretch of one passage, counted in letters of its prose, so that it fits any width."""

    passage: str = ""  # Empty while the app is open at none.
    start: int = 0
    end: int = 0


def file_of(save: Path) -> Path:
    return disk.beside(save, "page")


def read(save: Path) -> OpenPage | None:
    """None if no app is turning the pages, so that a passage is there to be read whole."""
    with suppress(OSError, ValueError):
        note = file_of(save)
        left_by_a_crash = note.stat().st_mtime < save.stat().st_mtime < time.time() - PATIENCE
        if not left_by_a_crash:
            start, end, passage = note.read_text(encoding="ascii").split(" ")
            return OpenPage(passage, int(start), int(end))
    return None


class PageNote:
    """The app's side of the file."""

    def __init__(self) -> None:
        self.page = OpenPage()
        self._save: Path | None = None
        self._revision = 0

    def leave(self, save: Path, page: OpenPage, revision: int) -> None:
        """A new `revision` of the save renews the note, which shows that the app is still there."""
        if (save, page, revision) == (self._save, self.page, self._revision):
            return
        if save != self._save:
            self.remove()
        self._save, self.page, self._revision = save, page, revision
        draft = disk.beside(save, "page.tmp")
        with suppress(OSError):  # It is not synced, since a page is not worth a wait for the disk.
            draft.write_text(f"{page.start} {page.end} {page.passage}", encoding="ascii")
            disk.move(draft, file_of(save))

    def remove(self) -> None:
        if self._save:
            with suppress(OSError):
                file_of(self._save).unlink()
