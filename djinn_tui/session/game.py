"""An open game: commands go in, and each is on disk before it is reported."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from djinn_rules import games
from djinn_rules.core.play import Outcomes
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.core.values import NAME_LETTERS, printable
from djinn_saves.format.descent import gist, supersedes
from djinn_saves.format.history import Step
from djinn_saves.format.save import Draft, Save
from djinn_saves.storage import copies, disk
from djinn_saves.storage.store import PATIENCE, SaveFile
from djinn_tui.commands.amending.past import rewound
from djinn_tui.commands.amending.retelling import Retelling
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import ROLL, Digits
from djinn_tui.commands.run import Result, Run, parse
from djinn_tui.commands.verbs.amend import Amend
from djinn_tui.commands.verbs.journal import OnANote

V = TypeVar("V")
CHANGED = "The table has just changed in another window, so nothing was done. Look, and try again."


class Done(NamedTuple):
    """A step that has been kept, and how it came out."""

    step: Step
    outcome: str | Outcomes | None = None
    travel: str = ""  # "undo" or "redo" if `step` was only revisited.


Carry = Callable[[Done], Draft | None]


def fresh_seed(fixed: int | None) -> int:
    return int.from_bytes(os.urandom(4)) if fixed is None else fixed


def new_table(game: str, title: str, rules: Mapping[str, str], seed: int | None) -> Table:
    title = printable(title)[:NAME_LETTERS]
    table = games.GAMES[game].table(title=title, seed=fresh_seed(seed), flavour=None)
    return games.with_rules(table, rules)


class OpenGame:
    """A save and its file, through which every command is carried out.

    Each step takes the lock, picks up what others wrote, and writes, so writers take turns. A
    `forgiving` game plays on in memory when the disk fails, says why in `unsaved`, and keeps its
    steps in a `rescue` file meanwhile.
    """

    def __init__(self, file: SaveFile, save: Save, forgiving: bool = False) -> None:
        self.file, self.save, self.forgiving = file, save, forgiving
        self.unsaved = ""
        self.rescue = copies.Rescue()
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
    def table(self) -> Table:
        return self.save.table

    def do(self, command: Command, digits: Digits = ROLL) -> Done:
        return self._transact(lambda: self._play(command, digits, Run.finish))

    def do_as_seen(self, command: Command, digits: Digits, carry: Carry) -> Done:
        """Do a command that is meant for the table as last read. It can ask for dice.

        What `carry` makes of the step is written with it, as the roll that then waits.
        """
        seen = self.save

        def work() -> Done:
            if self.save is not seen:
                raise Refusal(CHANGED)
            done = self._play(command, digits, Run.finish, asking=True)
            self.save.draft = carry(done)
            return done

        return self._transact(work)

    def do_line(self, line: str, drive: Callable[[Run], Result] = Run.finish) -> Done:
        """Do a typed line, which is read against the table as other writers have left it."""
        return self._transact(lambda: self._play(*parse(self.table, line), drive))

    def commit(self, result: Result) -> Done:
        """Keep a step that was played out without the lock."""

        def work() -> Done:
            if self.table != result.before:
                raise Refusal("The save changed in another window meanwhile. Play that again.")
            return self._record(result)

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
        file.create(self.save, after=self.file)
        self.file, self.unsaved = file, ""
        self.rescue.discard()

    def refresh(self, read_only: bool = False) -> bool:
        """Pick up what another writer or an editor did. True if there was anything.

        If the file has lost steps, memory has their only copy, and that is written somewhere first.
        """
        if self.unsaved or not self.file.changed_elsewhere():
            return False
        held = self.file.held
        try:
            found = self.file.read()
            if found.table.game != self.table.game:
                raise Refusal(f"{self.file.path} now holds another game. Open it afresh.")
            if not (read_only or gist(found) == held or supersedes(found, self.save)):
                self._tell_of_conflict(copies.keep_conflict(self.file, self.save)[0])
        except Refusal:
            self.file.seen, self.file.held = None, held
            if self.forgiving and not read_only:
                self.rescue.keep(self.file, self.save)
            raise
        self.save = found
        self.rescue.discard()
        return True

    def _tell_of_conflict(self, kept: Path) -> None:
        self._notice = (
            f"{self.file.path.name} was replaced by a version that lacks some of its steps, as a "
            f"sync tool may do. Play goes on from that one. The other is kept as {kept}"
        )

    def _play(
        self, command: Command, digits: Digits, drive: Callable[[Run], Result], asking: bool = False
    ) -> Done:
        if travel := command.travel:
            return Done(self.save.undo() if travel == "undo" else self.save.redo(), None, travel)
        if isinstance(command, Amend):
            past = rewound(self.save, command.back)
            amendment = Retelling(past, command, digits, asking).amendment()
            return self._record(amendment.result, amendment.step)
        if isinstance(command, OnANote):
            facts = [command.fact(self.save.history.told_back())]
            table = self.table
            return self._record(
                Result(table, str(command), facts, table, None, command.order(table))
            )
        return self._record(drive(Run(self.table, command, digits)))

    def _record(self, result: Result, step: Step | None = None) -> Done:
        """The only place where a step touches anything outside the save."""
        for effect in result.effects:
            effect.carry_out()
        return Done(self.save.record(step or result.step, result.after), result.outcome)

    def _transact(self, work: Callable[[], V]) -> V:
        results: list[V] = []
        try:
            with self.file.lock(1.5 if self.forgiving else PATIENCE):
                self._catch_up()
                if kept := copies.spare_backup(self.file, self.save):
                    self._tell_of_conflict(kept)
                results.append(work())
                self._notice = self.file.write(self.save) or self._notice
                self.unsaved = ""
                self.rescue.discard()
        except OSError as error:
            cause = disk.cause(error)
            if not self.forgiving or (isinstance(error, BlockingIOError) and not self.unsaved):
                self.file.seen = None if results else self.file.seen  # Memory is ahead of the disk.
                raise Refusal(f"Cannot write {self.file.path}: {cause}. Nothing changed.") from None
            results = results or [work()]
            self.unsaved = cause
            self.rescue.keep(self.file, self.save)
        return results[0]

    def _catch_up(self) -> None:
        if self.unsaved:
            self.file.make_way_for(self.save)
        try:
            self.refresh()
        except Refusal:
            if not self.forgiving:
                raise
            raise OSError("the file was edited and cannot be read now") from None
