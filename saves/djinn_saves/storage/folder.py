"""The saves folder: names, the list of saves, the bin and the examples."""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from platformdirs import user_data_path

from djinn_rules.core.refusal import Refusal, listing, nearest, quoted
from djinn_rules.core.table import Table
from djinn_rules.core.values import UNPRINTABLE, fold
from djinn_saves.format import codec
from djinn_saves.storage import disk
from djinn_saves.storage.store import SaveFile, unused_path

# Names that Windows keeps for devices.
RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
HEAD = 64_000  # Bytes in which a save's table is sought before the whole file is read.


def home() -> Path:
    """The saves folder, which may not exist yet."""
    if chosen := os.environ.get("DJINN_HOME"):
        return Path(chosen).expanduser()
    return user_data_path("djinn", appauthor=False)


def made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the folder {folder}: {disk.cause(error)}.") from None
    return folder


def undragged(text: str) -> str:
    """The path of a file dragged onto a terminal, less its quotes, backslashes or file://."""
    if os.path.lexists(text):
        return text
    text = text.strip()
    if text.startswith("file://"):
        with suppress(ValueError, OSError):
            return url2pathname(urlsplit(text).path)
    if sys.platform == "win32":  # PowerShell puts & before its quotes.
        found = re.fullmatch(r"(?:& )?'(.*)'", text)
        return found[1].replace("''", "'") if found else text.strip('"')
    with suppress(ValueError):
        if re.search(r"^['\"]|\\\W", text) and len(words := shlex.split(text)) == 1:
            return words[0]
    return text


def typed_path(text: str) -> Path:
    """A path as a user types or drags it, refused if this system allows no such name."""
    if UNPRINTABLE.search(text.strip()):
        raise Refusal("A file's name cannot hold unprintable characters.", "file")
    path = Path(os.path.expanduser(undragged(text)))  # noqa: PTH111 (Path's raises on ~nobody)
    odd = RESERVED.fullmatch(path.name.rstrip()) or re.search(r'[:*?"<>|]', path.name)
    if odd and sys.platform == "win32":
        raise Refusal(f"Windows allows no file called {quoted(path.name)}.", "file")
    return path


def _is_path(name: str) -> bool:
    return "/" in name or os.sep in name or name.lower().endswith(".json")


def path_for(name: str) -> Path:
    """Where a save of that name goes. A bare name cannot lead out of the saves folder."""
    if UNPRINTABLE.search(name):
        raise Refusal("A save's name cannot hold unprintable characters.")
    if _is_path(undragged(name)):
        return typed_path(name)
    odd = re.search(r'[\\:*?"<>|]|^[.\s]|^$', name) or RESERVED.fullmatch(name)
    if odd or len(name.encode()) > 200:
        raise Refusal(f"{quoted(name)} cannot name a save. Use a short name of letters and digits.")
    return home() / f"{name}.json"


def find(name: str) -> Path:
    """An existing save, or one of which only the backup is left, or else a game of that title."""
    try:
        places = [path_for(name), Path(name)]
    except Refusal:
        if titled := _titled(name):
            return titled
        raise
    if Path(name).name == name:
        places.append(home() / name)
    for path in places:
        if os.path.lexists(path) or os.path.lexists(f"{path}.bak"):
            return path
    if titled := _titled(name):
        return titled
    close = nearest(Path(name).stem, (path.stem for path in saves()))
    hint = f"Did you mean {close}?" if close else "Make one with djinn new."
    raise Refusal(f"There is no save at {places[0]}. {hint}")


def _titled(title: str) -> Path | None:
    """The one save of that title, whatever its letter case and the shape of its apostrophes."""

    def words(text: str) -> list[str]:
        return re.sub("['’]", "", fold(text)).split()

    found = []
    for path in saves() if words(title) else ():
        with suppress(Refusal):
            if words(title) == words(path.stem) or words(title) == words(peek(path).title):
                found.append(path)
    if len(found) > 1:
        names = listing(sorted(path.stem for path in found), "or")
        raise Refusal(f"{len(found)} games are called {quoted(title)}. Give one's save: {names}.")
    return found[0] if found else None


def new_path(title: str) -> Path:
    """A path in the saves folder that no other game has."""
    stem = "-".join(re.findall(r"\w+", title.lower().replace("'", "")))[:40] or "game"
    return unused_path(made(home()), f"{stem}-game" if RESERVED.fullmatch(stem) else stem)


def _is_save(name: str) -> bool:
    """Whether a file may be a save. On a stick, macOS puts a ._ file beside each real one."""
    return name.endswith(".json") and not name.startswith("._")


def saves(folder: Path | None = None) -> list[Path]:
    """The saves in a folder, or in the saves folder, latest first."""
    found = []
    try:
        for entry in os.scandir(folder or home()):
            if _is_save(entry.name) and entry.is_file():
                found.append((entry.stat().st_mtime_ns, entry.path))
    except OSError:
        pass
    return [Path(path) for _, path in sorted(found, reverse=True)]


def peek(path: Path) -> Table:
    """A save's table, read without its history where that can be done."""
    try:
        with path.open("rb") as file:
            head = file.read(HEAD)
            file.seek(-len(codec.END), os.SEEK_END)
            if file.read() == codec.END and (save := codec.decode_head(head)):
                return save.table
    except OSError:
        pass
    return SaveFile(path).read().table


def bin_folder() -> Path:
    return home() / "deleted"


def _move(path: Path, folder: Path) -> Path:
    """Move a save with its backup and archives, replacing nothing."""
    target = unused_path(made(folder), path.stem)
    try:
        with SaveFile(path).lock():
            disk.move(path, target)
            for other in list(path.parent.iterdir()):
                ending = other.name.removeprefix(path.name)
                if ending != other.name and re.fullmatch(r"\.(bak|history-\d+)", ending):
                    disk.move(other, Path(f"{target}{ending}"))
    except OSError as error:
        raise Refusal(f"Cannot move {path}: {disk.cause(error)}.") from None
    return target


def delete(path: Path) -> Path:
    return _move(path, bin_folder())


def undelete(path: Path) -> Path:
    return _move(path, home())


def examples() -> list[Path]:
    """The example saves, which lie inside the package in a wheel and beside it in a checkout."""
    here = Path(__file__).parent.parent
    folder = here / "examples" if (here / "examples").is_dir() else here.parent / "examples"
    return sorted(path for path in folder.iterdir() if _is_save(path.name))
