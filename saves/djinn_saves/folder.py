"""The saves folder: names, the list of saves, the bin and the examples."""

import os
import re
from pathlib import Path

from djinn_rules.core.refusal import Refusal, nearest, quoted
from djinn_rules.core.table import Table
from djinn_rules.core.values import UNPRINTABLE
from djinn_saves import codec, disk
from djinn_saves.store import SaveFile, unused_path

# Names that Windows keeps for devices.
RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
HEAD = 64_000


def home() -> Path:
    if chosen := os.environ.get("DJINN_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("djinn", appauthor=False)


def made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the folder {folder}: {disk.cause(error)}.") from None
    return folder


def typed_path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises on an unknown user)


def _is_path(name: str) -> bool:
    return "/" in name or os.sep in name or name.lower().endswith(".json")


def path_for(name: str) -> Path:
    """Where a save of that name goes. A bare name cannot lead out of the saves folder."""
    if UNPRINTABLE.search(name):
        raise Refusal("A save's name cannot hold unprintable characters.")
    if _is_path(name):
        return typed_path(name)
    odd = re.search(r'[\\:*?"<>|]|^[.\s]|^$', name) or RESERVED.fullmatch(name)
    if odd or len(name.encode()) > 200:
        raise Refusal(f"{quoted(name)} cannot name a save. Use a short name of letters and digits.")
    return home() / f"{name}.json"


def find(name: str) -> Path:
    """An existing save, or one of which only the backup is left."""
    places = [path_for(name), Path(name)]
    if Path(name).name == name:
        places.append(home() / name)
    for path in places:
        if os.path.lexists(path) or os.path.lexists(f"{path}.bak"):
            return path
    close = nearest(Path(name).stem, (path.stem for path in saves()))
    hint = f"Did you mean {close}?" if close else "Make one with djinn new."
    raise Refusal(f"There is no save at {places[0]}. {hint}")


def new_path(title: str) -> Path:
    """A path in the saves folder that no other game has."""
    stem = "-".join(re.findall(r"\w+", title.lower().replace("'", "")))[:40] or "game"
    return unused_path(made(home()), f"{stem}-game" if RESERVED.fullmatch(stem) else stem)


def saves(folder: Path | None = None) -> list[Path]:
    """Latest first."""
    found = []
    try:
        for entry in os.scandir(folder or home()):
            if entry.name.endswith(".json") and entry.is_file():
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
            path.rename(target)
            for other in list(path.parent.iterdir()):
                ending = other.name.removeprefix(path.name)
                if ending != other.name and re.fullmatch(r"\.(bak|history-\d+)", ending):
                    other.replace(f"{target}{ending}")
    except OSError as error:
        raise Refusal(f"Cannot move {path}: {disk.cause(error)}.") from None
    return target


def delete(path: Path) -> Path:
    return _move(path, bin_folder())


def undelete(path: Path) -> Path:
    return _move(path, home())


def examples() -> list[Path]:
    """They lie inside the package in a wheel, and beside it in a checkout."""
    here = Path(__file__).parent
    folder = here / "examples" if (here / "examples").is_dir() else here.parent / "examples"
    return sorted(folder.glob("*.json"))
