"""What the app remembers between runs. A slip in the file costs only the setting on its line."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, TypeVar

import tomlkit
from attrs import asdict, define, field

from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.values import fold, printable, read_fields, spell_out, with_fields
from djinn_saves.converter import Json
from djinn_saves.storage import disk, folder
from djinn_tui.library.files import hint_for, parse_text, read_text

V = TypeVar("V")
OddsLevel = Literal["quiet", "full", "off"]
NEXT_LEVEL: dict[OddsLevel, OddsLevel] = {"quiet": "full", "full": "off", "off": "quiet"}
SWITCHED_ODDS = {"yes": "quiet", "no": "off"}  # Files that hold true or false.
KEYS = ("theme", "odds", "ascii", "keyboard")
STATEMENT = re.compile(r"(?:[^\n#=]*= *\[(?:[^\]\"'#=]|\"[^\"\n]*\"|'[^'\n]*'|#.*+)*+\])?.*\n?")
LARGEST = disk.MB // 10
MOST_SLIPS = 100  # With more, it is some other file.


def _path() -> Path:
    return folder.home() / "settings.toml"


@define
class Settings:
    """The choices in settings.toml, beside the saves."""

    theme: Literal["night", "day"] = "night"
    odds: OddsLevel = "quiet"
    ascii: bool = False
    keyboard: Literal["auto", "azerty", "qwerty"] = "auto"
    keys: dict[str, list[str]] = field(factory=dict)  # By action, as typed. The app checks them.
    slips: str = field(default="", eq=False)  # What is wrong with the file, for the app to say.

    @classmethod
    def load(cls) -> "Settings":
        try:
            return cls._read(read_text(_path(), LARGEST) if _path().exists() else "")
        except Refusal as refusal:
            return cls(slips=f"Cannot read {_path()}: {refusal}")
        except OSError as error:
            return cls(slips=f"Cannot read {_path()}: {disk.cause(error)}.")

    @classmethod
    def _read(cls, text: str) -> "Settings":
        fields: dict[str, object] = {}
        keys: dict[str, list[str]] = {}
        slips: list[str] = []
        under_keys = False
        for number, line in _statements(text):
            try:
                found = _parsed(line)
                under_keys = under_keys or found == {"keys": {}}
                if under_keys or "keys" in found:
                    _take_once(keys, _read_keys(found.get("keys", found)))
                else:
                    _take_once(fields, _read_settings(found))
            except Refusal as refusal:
                slips.append(f"line {number}: {refusal}")
            if len(slips) > MOST_SLIPS:
                break
        said = f"{_path()}, {' Also '.join(slips[:3])}" if slips else ""
        return with_fields(cls(keys=keys, slips=printable(said)), fields)

    def keep(self) -> str:
        """Write the settings, and return why not if that fails.

        Comments stay, and a file with slips is left alone.
        """
        path, kept = _path(), self.load()
        if kept.slips:
            return f"This lasts only until you quit. {kept.slips}"
        try:
            text = read_text(path) if path.exists() else ""
            document = tomlkit.parse("".join(f"{line}\n" for line in text.splitlines()))
            spelling = {fold(key): key for key in document}
            for key, value in asdict(self).items():
                if key in KEYS and (key not in spelling or value != getattr(kept, key)):
                    document[spelling.get(key, key)] = value
            folder.made(path.parent)
            disk.write_new(path, tomlkit.dumps(document).encode(), replace=True)
        except Refusal as refusal:
            return f"This lasts only until you quit. {refusal}"
        return ""


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. A list may run over several."""
    number = 1
    for found in STATEMENT.finditer("\n".join(text.splitlines())):
        yield number, found[0].rstrip("\n")
        number += found[0].count("\n")


def _take_once(known: dict[str, V], found: dict[str, V]) -> None:
    for key, value in found.items():
        if key in known:
            raise Refusal(f"{key} is given twice. Keep one.")
        known[key] = value


def _parsed(line: str) -> dict[str, Json]:
    try:
        found = parse_text(line) if line.strip() else {}
    except Refusal:
        hint = hint_for(line) or 'A setting goes: odds = "off"'
        raise Refusal(f"{quoted(line.strip())} is not TOML. {hint}") from None
    return {fold(key): value for key, value in found.items()}


def _read_keys(found: Json) -> dict[str, list[str]]:
    """Each action has one key, or a list of them. An empty text is none."""
    if not isinstance(found, dict):
        raise Refusal('Keys go under a line [keys], such as: undo = "ctrl+z"')
    keys = {}
    for action, given in found.items():
        if action in KEYS:
            raise Refusal(f"{action} is no action. Move it above [keys].")
        typed = map(spell_out, given if isinstance(given, list) else [given])
        keys[fold(action).replace("_", "-")] = [printable(key) for key in typed if key]
    return keys


def _read_settings(found: dict[str, Json]) -> dict[str, object]:
    typed = {key: spell_out(value) for key, value in found.items()}
    if "odds" in typed:
        typed["odds"] = SWITCHED_ODDS.get(typed["odds"], typed["odds"])
    return read_fields(Settings, typed, KEYS)
