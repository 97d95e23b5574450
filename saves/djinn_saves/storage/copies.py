"""Copies of a game that would otherwise be in no file. Each is an ordinary save."""

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from attrs import evolve

from djinn_rules.core.refusal import Refusal
from djinn_saves.format import codec, descent
from djinn_saves.format.save import Draft, Save
from djinn_saves.legacy.migrations import TooNew
from djinn_saves.storage import disk, folder
from djinn_saves.storage.store import LARGEST, SaveFile, is_taken, numbered, unused_path


def _spare_folders() -> Iterator[Path]:
    yield folder.home()
    with suppress(RuntimeError):  # The user has none.
        yield Path.home()
    with suppress(OSError):
        yield Path(tempfile.gettempdir())


def _keep_in(place: Path, file: SaveFile, save: Save) -> tuple[Path, bool]:
    """Two windows may come here at once, and the lock lets the second find the first's copy."""
    copies = (SaveFile(numbered(place, f"{file.path.stem}-conflict", n)) for n in count(1))
    while True:
        copy = next(copies)
        with copy.lock():
            if not is_taken(copy.path):
                copy.take_archives(file, save)
                copy.write(evolve(save))
                return copy.path, True
            with suppress(Refusal):
                if descent.contains(copy.read(), save):
                    return copy.path, False


def keep_conflict(file: SaveFile, save: Save) -> tuple[Path, bool]:
    """Keep a version that `file` has lost. Returns where it is, and whether that file is new."""
    for place in (file.path.parent, *_spare_folders()):
        with suppress(OSError, Refusal):
            return _keep_in(place, file, save)
    raise Refusal(f"{file.path} was replaced, and no folder will take the version that it held.")


def spare_backup(file: SaveFile, save: Save) -> Path | None:
    """Before a write, which replaces the backup. Keeps that if it has steps that `save` lacks.

    That is so when another version was put over the save while no Djinn had it open.
    """
    if not file.has_strange_backup():
        return None
    try:
        backup = codec.decode(disk.read_bytes(file.backup, LARGEST))
    except TooNew:
        kept = unused_path(file.path.parent, f"{file.path.stem}-conflict")
        disk.move(file.backup, kept)
        return kept
    except Refusal:
        return None
    if descent.supersedes(save, backup) or descent.is_one_undo_on(save, backup):
        return None
    try:
        kept, is_new = keep_conflict(file, backup)
    except Refusal:
        raise OSError("its backup has steps that it lacks, and no folder will take them") from None
    return kept if is_new else None


class Rescue:
    """The copy of a game whose own file has failed. It lasts until that file has its steps."""

    def __init__(self) -> None:
        self._copy: SaveFile | None = None
        self._held: tuple[descent.Gist, Draft | None] | None = None
        self.path: Path | None = None  # None unless the copy has the latest step.

    def keep(self, file: SaveFile, save: Save) -> None:
        state = descent.gist(save), save.draft
        if state == self._held and self.path and self._is_ours():
            return
        if self._rewritten(save) or self._made(file, save):
            assert self._copy
            self._held, self.path = state, self._copy.path
        else:
            self.path = None

    def _is_ours(self) -> bool:
        """Someone may have opened the copy and played on in it, which makes it theirs."""
        return bool(self._copy and self._copy.path.exists() and not self._copy.changed_elsewhere())

    def _rewritten(self, save: Save) -> bool:
        if self._copy:
            with suppress(OSError), self._copy.lock(0):
                if self._is_ours():
                    self._copy.write(evolve(save))
                    return True
        return False

    def _made(self, file: SaveFile, save: Save) -> bool:
        for place in _spare_folders():
            with suppress(Refusal):
                copy = SaveFile(unused_path(place, f"{file.path.stem}-rescued"))
                copy.create(evolve(save), after=file)
                self.discard()
                self._copy = copy
                return True
        return False

    def discard(self) -> None:
        """Call when its steps are safe elsewhere."""
        with suppress(OSError, Refusal):
            if (copy := self._copy) and self._is_ours():
                archives = map(copy.archive, range(1, copy.read().archives + 1))
                for path in (copy.path, copy.backup, *archives, disk.beside(copy.path, "lock")):
                    path.unlink(missing_ok=True)
        self._copy = self._held = self.path = None
