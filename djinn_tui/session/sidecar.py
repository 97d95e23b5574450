"""What the app remembers about a save that is no part of the game: drafts, and its own exports.

They lie in a hidden file beside the save. If that fails, they last until the app is closed.
"""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from attrs import define, field, frozen

from djinn_rules.core.refusal import Refusal
from djinn_saves import jsontext
from djinn_saves.converter import read, write
from djinn_saves.format.history import dump
from djinn_saves.storage import disk

LARGEST = 2**24


@frozen
class Export:
    """A file that the app wrote, with enough to tell whether it has been edited since."""

    path: str
    size: int
    digest: str
    dice: bool = False

    @classmethod
    def of(cls, path: Path, data: bytes, dice: bool) -> "Export":
        return cls(str(path), len(data), hashlib.sha256(data).hexdigest(), dice)

    @property
    def edited(self) -> bool:
        """Whether anything but the app's own bytes would be lost by writing there again."""
        path = Path(self.path)
        try:
            if not path.is_file() or path.stat().st_size != self.size:
                return path.exists()
            return hashlib.sha256(path.read_bytes()).hexdigest() != self.digest
        except (OSError, ValueError):
            return True


@define
class Sidecar:
    """All that is remembered about one save."""

    drafts: dict[str, str] = field(factory=dict)
    exports: dict[str, Export] = field(factory=dict)  # By format, the latest last.


def _file(save: Path) -> Path:
    return disk.beside(save, "jottings")


@cache
def of(save: Path) -> Sidecar:
    with suppress(Refusal, OSError):
        return read(jsontext.parse(disk.read_bytes(_file(save), LARGEST)), Sidecar, "jottings")
    return Sidecar()


def _keep(save: Path) -> None:
    with suppress(OSError, UnicodeError):
        if of(save) == Sidecar():
            _file(save).unlink(missing_ok=True)
        else:
            disk.write_atomically(_file(save), [dump(write(of(save)))])


def keep_draft(save: Path, key: str, text: str) -> None:
    """Remember a note that is half written. An empty one is forgotten."""
    drafts = of(save).drafts
    old = drafts.pop(key, "")
    if text:
        drafts[key] = text
    if old or text:
        _keep(save)


def keep_export(save: Path, form: str, export: Export) -> None:
    others = {
        k: old for k, old in of(save).exports.items() if k != form and old.path != export.path
    }
    of(save).exports = others | {form: export}
    _keep(save)
