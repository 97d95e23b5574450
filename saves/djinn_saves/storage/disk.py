"""Reading within a limit, and writing so that a crash leaves the old file or the new one."""

import os
import shutil
import stat
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from djinn_rules.core.refusal import Refusal

if sys.platform != "win32":
    import fcntl

MB = 1_000_000


def cause(error: OSError) -> str:
    """The system's reason, worded to follow a colon."""
    return (error.strerror or str(error)).lower().rstrip(".")


def beside(path: Path, ending: str) -> Path:
    """A hidden working file next to `path`."""
    return path.with_name(f".{path.name}.{ending}")


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's bytes. One over the limit is refused by its size, unread."""
    too_big = f"it is larger than the limit of {limit / MB:g} MB."
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise Refusal("it is a folder or a device, not a file.")
        if facts.st_size > limit:
            raise Refusal(too_big)
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"{cause(error)}.") from None
    except ValueError:
        raise Refusal("that is no file name.") from None


def write_atomically(
    path: Path,
    parts: Iterable[bytes | bytearray],
    backup: Path | None = None,
) -> None:
    """Replace a file whole or not at all. On return its bytes are on disk.

    The old file becomes `backup`.
    """
    temporary = beside(path, "tmp")
    replacing = path.exists()
    if replacing and not os.access(path, os.W_OK):
        raise PermissionError(13, "the file is read-only")
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            file.writelines(parts)
            file.flush()
            sync(file.fileno())
        if replacing:
            with suppress(OSError):  # Some file systems have no modes.
                shutil.copymode(path, temporary)
            if backup:
                _keep(path, backup)
        move(temporary, path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(path.parent)


def write_new(path: Path, data: bytes, replace: bool = False, way_out: str = "") -> None:
    """Write a file that the user named, refusing in their words."""
    try:
        if not path.parent.is_dir():
            raise OSError("its folder is missing")
        if path.exists() and not path.is_file():
            raise OSError("it is a folder or a device, not a file")
        if os.path.lexists(path) and not replace:
            raise Refusal(f"{path} already exists. Choose another name{way_out}.", "file")
        write_atomically(path.resolve(), [data])
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {cause(error)}.", "file") from None


def _keep(path: Path, backup: Path) -> None:
    """Make the backup. This never fails, since a missing one is no reason to lose a move."""
    staged = beside(backup, "tmp")
    with suppress(OSError):
        staged.unlink(missing_ok=True)
        try:
            os.link(path, staged)
        except OSError:
            shutil.copyfile(path, staged)
            with suppress(OSError):
                shutil.copystat(path, staged)
        move(staged, backup)


def move(source: Path, target: Path) -> None:
    """Rename a file. Windows refuses while a watcher or a scanner has it open, so wait a little."""
    if sys.platform == "win32":
        for _ in range(40):
            with suppress(PermissionError):
                source.replace(target)
                return
            time.sleep(0.025)
    source.replace(target)


def sync(handle: int) -> None:
    """Push a file's bytes to the disk. On macOS, plain fsync stops at the drive's cache."""
    if sys.platform == "darwin":
        with suppress(OSError):  # Network drives have no such thing.
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _sync_folder(folder: Path) -> None:
    """Makes the rename survive a power cut, where folders can be synced."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            sync(handle)
        finally:
            os.close(handle)
