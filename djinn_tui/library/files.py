"""Reading a TOML file of ours, and then the Sultan's own of the same name."""

import re
import tomllib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.values import fold
from djinn_saves.converter import Json, read
from djinn_saves.storage import disk, folder
from djinn_saves.storage.decoding import decode

DATA = Path(__file__).parent / "data"
LARGEST = 5 * disk.MB
V = TypeVar("V")


def read_text(path: Path, limit: int = LARGEST) -> str:
    return decode(disk.read_bytes(path, limit), "utf-8" if path.parent == DATA else None).text


def parse_toml(path: Path) -> dict[str, Json]:
    return parse_text(read_text(path))


def parse_text(text: str) -> dict[str, Json]:
    """TOML as data. A refusal gives the line, and a hint if the slip is a usual one."""
    try:
        return tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        # Before Python 3.14, tomllib gives the line only in its message.
        place = re.search(r"at line (\d+)", str(error))
        lines = re.split(r"\r\n?|\n", text.rstrip())
        line = lines[min(int(place[1]), len(lines)) - 1] if place else lines[-1]
        cause = str(error).replace("at end of document", f"at line {len(lines)}")
        raise Refusal(f"{cause}. {hint_for(line)}".strip()) from None


def hint_for(line: str) -> str:
    """How to mend a line, if it has one of the usual slips of someone new to TOML."""
    if line.startswith("```"):
        return "Take out the ``` lines."
    if re.search(r"^\xa0|\xa0=|=\xa0", line):
        return "It has a no-break space. Type a plain one."
    if re.search(r"[=\[,]\s*[“”‘’]", line):
        return 'Use straight quotes ("), not curly ones.'
    if re.search(r"=\s*(True|False|TRUE|FALSE)\s*($|[,}#])", line):
        return "Write true or false in small letters."
    if re.search(r"^\s*[\w-]*[^\w\s\"'#.=\[-][^\"=]*=|^\s*[\w-]+ +\w[^\"=]*=", line):
        return 'Put double quotes around what stands before the =, as in "3 or less" = "Rain".'
    if re.search(r"^\s*\[[^\]\"']*(\w \w|[^\x00-\x7f])|=\s*(?!true|false)[^\W\d]", line):
        return "Put words in double quotes."
    if re.search(r'=\s*"[^"]+"\s*[^\s,}#"].*"', line):
        return 'A text that holds quotes needs three of its own at each end: """.'
    return ""


@lru_cache(maxsize=16)
def _parsed(path: Path, _version: tuple[int, int]) -> dict[str, Json]:
    return parse_toml(path)


def _current(path: Path) -> dict[str, Json]:
    facts = path.stat()
    return _parsed(path, (facts.st_mtime_ns, facts.st_size))


def gather(name: str, take: Callable[[dict[str, Json], bool], dict[str, V]]) -> dict[str, V]:
    """The entries of our file, overlaid by the Sultan's. `take` is told if it is the Sultan's."""
    found: dict[str, V] = {}
    for path in (DATA / name, folder.home() / name):
        if path.is_file():
            try:
                found |= take(_current(path), path.parent != DATA)
            except Refusal as error:
                raise Refusal(f"Cannot read {path}: {error}") from None
    return found


def pairs(value: Json, place: str) -> list[tuple[str, Json]]:
    """A TOML table's items, with their keys in small letters. So a key may come twice."""
    return [(fold(key), item) for key, item in read(value, dict[str, Json], place).items()]


def group(value: Json, place: str) -> dict[str, Json]:
    """A TOML table with its keys in small letters, refused if two of them are then alike."""
    found: dict[str, Json] = {}
    for key, item in pairs(value, place):
        if key in found:
            raise Refusal(f"at {place or 'the top'}: {quoted(key)} is given twice. Keep one.")
        found[key] = item
    return found
