"""One save file: its lock, its backup, and the overflow of its history."""

import errno
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from zlib import crc32

from filelock import FileLock, SoftFileLock, Timeout

from djinn_rules.core.refusal import Refusal, listing
from djinn_saves import jsontext
from djinn_saves.converter import read
from djinn_saves.format import codec
from djinn_saves.format.descent import Gist, gist, leads_to
from djinn_saves.format.history import GAP, Step, Steps
from djinn_saves.format.save import Save
from djinn_saves.legacy.migrations import FORMAT, TooNew
from djinn_saves.storage import disk

LARGEST = 100 * disk.MB
# From a network folder that has no locks. There, a marker file stands in for one.
NO_LOCKS = (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)
PATIENCE = 10.0  # Seconds to wait for another writer, who holds the lock for one step.

HEAD = 64_000  # The first bytes of a save, which hold its revision, its table and its checksums.

Mark = tuple[int, int, int] | None


def _mark_of(path: Path) -> Mark:
    """Tells versions of a file apart, even if they agree in their time and their size."""
    try:
        with path.open("rb", buffering=0) as file:
            facts = os.fstat(file.fileno())
            return facts.st_mtime_ns, facts.st_size, crc32(file.read(HEAD))
    except (OSError, ValueError):
        return None


class Unreadable(Refusal):
    def __init__(self, path: Path, cause: str, has_backup: bool) -> None:
        super().__init__(f"Cannot open {path}: {cause}")
        self.cause, self.has_backup = cause, has_backup


def is_taken(path: Path) -> bool:
    """A backup keeps its name taken, since it may be the last copy of a game."""
    return os.path.lexists(path) or os.path.lexists(f"{path}.bak")


def numbered(folder: Path, stem: str, number: int, ending: str = ".json") -> Path:
    return folder / (f"{stem}-{number}{ending}" if number > 1 else f"{stem}{ending}")


def unused_path(folder: Path, stem: str, ending: str = ".json") -> Path:
    paths = (numbered(folder, stem, number, ending) for number in count(1))
    return next(path for path in paths if not is_taken(path))


class SaveFile:
    """Reads, locks and writes one save on disk, with its backup and its older history."""

    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))  # So that two routes to one save share a lock.
        self.backup = self.path.parent / f"{self.path.name}.bak"
        self.encoder = codec.Encoder()
        self.seen: Mark = None
        self._before: Mark = None  # The version that was `seen` before that one.
        self.held: Gist | None = None  # What the file held when it was `seen`.
        self.clash: tuple[Mark, str] = None, ""  # A version that must not be written over, and why.
        self.unread: list[Path] = []  # History files that were wanted and could not be read.

    def _mark(self) -> Mark:
        return _mark_of(self.path)

    def has_strange_backup(self) -> bool:
        """Whether the backup is anything but the version that this one was seen to follow."""
        return self.backup.is_file() and _mark_of(self.backup) != self._before

    def changed_elsewhere(self) -> bool:
        return self.path.is_file() and self._mark() != self.seen

    def ignore_this_version(self) -> None:
        self.seen = self._mark()

    def read(self) -> Save:
        # Marked first: a write in between then only costs one needless reload.
        mark = self._mark() if os.path.isfile(self.path) else None  # noqa: PTH113 (never raises)
        try:
            save = codec.decode(disk.read_bytes(self.path, LARGEST))
        except Refusal as error:
            has_backup = not isinstance(error, TooNew) and os.path.lexists(self.backup)
            raise Unreadable(self.path, str(error), has_backup) from None
        self._before, self.seen, self.held = self.seen, mark, gist(save)
        return save

    def make_way_for(self, save: Save) -> None:
        """Before unsaved steps are written. Raises OSError if that would cost someone's work."""
        if not self.changed_elsewhere():
            return
        mark = self._mark()
        if mark is None or mark != self.clash[0]:
            try:
                found = SaveFile(self.path).read()
                if gist(found) == self.held or leads_to(found, save):
                    self.seen, save.revision = mark, max(save.revision, found.revision)
                    return
                self.clash = mark, "another program changed the file"
            except Refusal:
                self.clash = mark, "the file was edited and cannot be read now"
        raise OSError(self.clash[1])

    @contextmanager
    def lock(self, patience: float = PATIENCE) -> Iterator[None]:
        """The system frees this lock when its holder dies. Raises OSError if the disk fails."""

        if not self.path.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, "its folder is missing")
        holder = disk.beside(self.path, "holder")
        with ExitStack() as held:
            try:
                try:
                    lock = FileLock(disk.beside(self.path, "lock"))
                    held.enter_context(lock.acquire(patience, poll_interval=0.002))
                except OSError as error:
                    if error.errno not in NO_LOCKS:
                        raise
                    marker = SoftFileLock(disk.beside(self.path, "marker"))
                    held.enter_context(marker.acquire(patience, poll_interval=0.002))
            except Timeout:
                who = "another program"
                with suppress(OSError, ValueError):
                    who = f"another Djinn (process {int(holder.read_bytes())})"
                raise BlockingIOError(errno.EAGAIN, f"{who} has the save") from None
            with suppress(OSError):
                holder.write_bytes(b"%d" % os.getpid())
            try:
                yield
            finally:
                with suppress(OSError):  # On Windows a waiting writer may be reading it.
                    holder.unlink()

    def write(self, save: Save) -> str:
        """Call with the lock held. Returns a notice if old history had to move out."""
        save.revision += 1
        parts, notice = self.encoder.encode(save), ""
        while sum(map(len, parts)) > LARGEST * 0.95:
            notice = self._move_out_oldest(save)
            parts = self.encoder.encode(save)
        disk.write_atomically(self.path, parts, self.backup)
        # Marked by what was written, since a sync tool may have replaced the file already.
        head, found = b"".join(part[:HEAD] for part in parts)[:HEAD], self._mark()
        written = found and (found[0], sum(map(len, parts)), crc32(head))
        self._before, self.seen, self.held = self.seen, written, gist(save)
        return notice

    def create(self, save: Save, after: "SaveFile | None" = None) -> None:
        """`after` is the file in which the game was kept so far. Its history files come along."""
        try:
            with self.lock():
                if os.path.lexists(self.path):
                    raise Refusal(f"{self.path} already exists. Choose another name.")
                if is_taken(self.path):
                    raise Refusal(
                        f"{self.backup} is all that is left of another game. Bring that back with "
                        "djinn restore, or choose another name."
                    )
                if after:
                    self.take_archives(after, save)
                self.write(save)
        except OSError as error:
            raise Refusal(f"Cannot write {self.path}: {disk.cause(error)}.") from None

    def archive(self, number: int) -> Path:
        return self.path.with_name(f"{self.path.name}.history-{number}")

    def _archived(self, save: Save) -> Iterator[tuple[int, bytes]]:
        self.unread = []
        for number in range(1, min(save.archives, 1000) + 1):
            try:
                yield number, disk.read_bytes(self.archive(number), 2 * LARGEST)
            except Refusal:
                self.unread.append(self.archive(number))

    def take_archives(self, source: "SaveFile", save: Save) -> None:
        for number, raw in source._archived(save):
            copy = self.archive(number)
            if copy.exists() and copy.read_bytes() != raw:
                raise Refusal(f"{copy} already exists. Choose another name.")
            disk.write_atomically(copy, [raw])
        self.unread = source.unread

    def whole_history(self, save: Save) -> Steps:
        """With the steps that were moved out, as far as they can be read. See `gaps`."""
        earlier = Steps()
        for step in self._archived_steps(save):
            earlier.push(step)
        if not earlier:
            return save.history
        return Steps(GAP.join(filter(None, (earlier.block, save.history.block))))

    def _archived_steps(self, save: Save) -> Iterator[Step]:
        for number, raw in self._archived(save):
            try:
                data = jsontext.parse(raw)
                steps = data.get("history", []) if isinstance(data, dict) else None
                yield from read(steps, tuple[Step, ...], "history")
            except Refusal:
                self.unread.append(self.archive(number))

    @property
    def gaps(self) -> str:
        """A warning, if the last reading or copying of the history files missed any."""
        files = listing(map(str, self.unread), most=3)
        return files and f"The oldest history is left out, since {files} cannot be read."

    def _move_out_oldest(self, save: Save) -> str:
        name = "history" if save.history else "future"
        if not getattr(save, name):
            raise OSError(errno.EFBIG, "the table alone is larger than a save may be")
        oldest, rest = getattr(save, name).split(LARGEST // 2)
        number = save.archives + 1
        while self.archive(number).exists() and not self._holds(number, oldest):
            number += 1
        head = b'{"format": %d, "%s": [\n' % (FORMAT, name.encode())
        disk.write_atomically(self.archive(number), [head, oldest, codec.END])
        save.give_up_history()
        setattr(save, name, rest)
        save.archives = number
        return f"The save was nearly full, so its oldest history moved to {self.archive(number)}."

    def _holds(self, number: int, steps: bytes) -> bool:
        """Whether a crash left this very archive behind."""
        return steps in self.archive(number).read_bytes()

    def restore_backup(self) -> Path | None:
        """Put the backup in the save's place. Returns where the file it replaced was kept."""
        save, kept = SaveFile(self.backup).read(), None
        try:
            with self.lock():
                if self.path.exists():
                    kept = unused_path(self.path.parent, self.path.name, ".damaged")
                    disk.move(self.path, kept)
                self.write(save)
        except OSError as error:
            raise Refusal(f"Cannot restore {self.path}: {disk.cause(error)}.") from None
        return kept
