"""Reading a TOML file of ours, and then the Sultan's own of the same name."""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.values import fold
from djinn_saves import disk, folder
from djinn_saves.converter import Json, read
from djinn_saves.decoding import decode

DATA = Path(__file__).parent / "data"
LARGEST = 5 * disk.MB
V = TypeVar("V")


def read_text(path: Path) -> str:
    return decode(disk.read_bytes(path, LARGEST), "utf-8" if path.parent == DATA else None).text


def parse_toml(path: Path) -> dict[str, Json]:
    return parse_text(read_text(path))


def parse_text(text: str) -> dict[str, Json]:
    import tomllib

    try:
        return tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        lines = re.split(r"\r\n?|\n", text.rstrip())
        line = lines[min(int(place[1]), len(lines)) - 1] if place else lines[-1]
        cause = str(error).replace("at end of document", f"at line {len(lines)}")
        raise Refusal(f"{cause}. {hint_for(line)}".strip()) from None


def hint_for(line: str) -> str:
    """The usual slips of one who has not met TOML."""
    if line.startswith("```"):
        return "Take out the ``` lines."
    if re.search(r"^\xa0|\xa0=|=\xa0", line):
        return "It has a no-break space. Type a plain one."
    if re.search(r"[=\[,]\s*[“”‘’]", line):
        return 'Use straight quotes ("), not curly ones.'
    if re.search(r"=\s*(True|False|TRUE|FALSE)\s*($|[,}#])", line):
        return "Write true or false in small letters."
    if re.search(r"^\s*\[[^\]\"']*(\w \w|[^\x00-\x7f])|=\s*(?!true|false)[^\W\d]", line):
        return "Put words in double quotes."
    if re.search(r'=\s*"[^"]+"\s*[^\s,}#"].*"', line):
        return 'A text that holds quotes needs three of its own at each end: """.'
    return ""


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


def pairs(value: Json, place: str) -> list[tuple[str, Json]]:
    """Letter case does not matter to Djinn. It does to TOML, so a key may come twice."""
    return [(fold(key), item) for key, item in read(value, dict[str, Json], place).items()]


def group(value: Json, place: str) -> dict[str, Json]:
    found: dict[str, Json] = {}
    for key, item in pairs(value, place):
        if key in found:
            raise Refusal(f"at {place or 'the top'}: {quoted(key)} is given twice. Keep one.")
        found[key] = item
    return found
