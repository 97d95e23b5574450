"""Reading a TOML file of ours, and then the Sultan's own of the same name."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import fold
from djinn_saves import disk, folder, spreadsheet
from djinn_saves.converter import Json, read

DATA = Path(__file__).parent / "data"
V = TypeVar("V")


def parse_toml(path: Path) -> dict[str, Json]:
    import tomllib

    text = spreadsheet.decode(disk.read_bytes(path, 5 * disk.MB))
    try:
        return tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{error}.") from None


@lru_cache(maxsize=16)
def _parsed(path: Path, _version: tuple[int, int]) -> dict[str, Json]:
    return parse_toml(path)


def gather(name: str, take: Callable[[dict[str, Json], bool], dict[str, V]]) -> dict[str, V]:
    """`take` is told whether the file is the Sultan's own."""
    found: dict[str, V] = {}
    for path in (DATA / name, folder.home() / name):
        if path.is_file():
            facts = path.stat()
            try:
                data = _parsed(path, (facts.st_mtime_ns, facts.st_size))
                found |= take(data, path.parent != DATA)
            except Refusal as error:
                raise Refusal(f"Cannot read {path}: {error}") from None
    return found


def group(value: Json, place: str) -> dict[str, Json]:
    return {fold(key): item for key, item in read(value, dict[str, Json], place).items()}
