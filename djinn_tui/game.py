"""An open game: commands go in, and each is on disk before it is reported."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from djinn_rules import games
from djinn_rules.refusal import Refusal
from djinn_rules.table import Table
from djinn_rules.values import NAME_LETTERS, printable
from djinn_saves import disk
from djinn_saves.history import Step
from djinn_saves.save import Draft, Save
from djinn_saves.store import PATIENCE, SaveFile
from djinn_tui.language.run import Run

V = TypeVar("V")


class Done(NamedTuple):
    step: Step
    outcome: str | None = None
    travel: str = ""  # "undo" or "redo" if `step` was only revisited.


def fresh_seed(fixed: int | None) -> int:
    return int.from_bytes(os.urandom(4)) if fixed is None else fixed


def new_table(game: str, title: str, rules: Mapping[str, str], seed: int | None) -> Table[Any]:
    table = games.GAMES[game].table(title=printable(title)[:NAME_LETTERS], seed=fresh_seed(seed))
    ruled: Table[Any] = games.with_rules(table, rules)
    return ruled


class OpenGame:
    """Each step takes the lock, picks up what others wrote, and writes. So writers take turns.

    A `forgiving` game plays on in memory when the disk fails, and says why in `unsaved`.
    """

    def __init__(self, file: SaveFile, save: Save, forgiving: bool = False) -> None:
        self.file, self.save, self.forgiving = file, save, forgiving
        self.unsaved = ""
        self._notice = ""

    @classmethod
    def open(cls, path: Path, forgiving: bool = False) -> "OpenGame":
        file = SaveFile(path)
        return cls(file, file.read(), forgiving)

    @classmethod
    def create(cls, path: Path, save: Save, forgiving: bool = False) -> "OpenGame":
        file = SaveFile(path)
        file.create(save)
        return cls(file, save, forgiving)

    @property
    def table(self) -> Table[Any]:
        return self.save.table

    def do(self, line: str, drive: Callable[[Run], object] = Run.complete) -> Done:
        def work() -> Done:
            run = Run(self.table, line)
            drive(run)
            return self._record(run)

        return self._transact(work)

    def commit(self, run: Run) -> Done:
        """Keep a run that was played out on screen."""

        def work() -> Done:
            if self.table != run.before:
                raise Refusal("The save changed in another window meanwhile. Play that again.")
            return self._record(run)

        return self._transact(work)

    def take_notice(self) -> str:
        """News that is no part of the game, given once."""
        notice, self._notice = self._notice, ""
        return notice

    def set_draft(self, draft: Draft | None) -> None:
        self._transact(lambda: setattr(self.save, "draft", draft))

    def retry(self) -> None:
        self._transact(lambda: None)

    def move_to(self, path: Path) -> None:
        """Go on in a new file. The old one stays as it was."""
        file = SaveFile(path)
        file.create(self.save)
        self.file.close()
        self.file, self.unsaved = file, ""

    def refresh(self) -> bool:
        """Pick up what another writer or an editor did. True if there was anything."""
        if self.unsaved or not self.file.changed_elsewhere():
            return False
        save = self.file.read()
        if save.table.game != self.table.game:
            self.file.seen = None
            raise Refusal(f"{self.file.path} now holds another game. Open it afresh.")
        self.save = save
        return True

    def _record(self, run: Run) -> Done:
        if travel := run.call.travel:
            return Done(self.save.undo() if travel == "undo" else self.save.redo(), None, travel)
        run.close()
        return Done(self.save.record(run.text, run.play.facts, run.play.result()), run.play.outcome)

    def _transact(self, work: Callable[[], V]) -> V:
        results: list[V] = []
        try:
            with self.file.lock(1.5 if self.forgiving else PATIENCE):
                self._catch_up()
                results.append(work())
                self._notice = self.file.write(self.save, self.forgiving) or self._notice
                self.unsaved = ""
        except OSError as error:
            cause = disk.cause(error)
            if not self.forgiving or (isinstance(error, BlockingIOError) and not self.unsaved):
                self.file.seen = None if results else self.file.seen  # Memory is ahead of the disk.
                raise Refusal(f"Cannot write {self.file.path}: {cause}. Nothing changed.") from None
            results = results or [work()]
            self.unsaved = cause
        return results[0]

    def _catch_up(self) -> None:
        if self.unsaved and self.file.changed_elsewhere():
            raise OSError("another program changed the file")
        try:
            self.refresh()
        except Refusal:
            if not self.forgiving:
                raise
            raise OSError("the file was edited and cannot be read now") from None
