"""What the app remembers between runs. A bad or unwritable file only costs the defaults."""

from contextlib import suppress
from typing import Literal

from attrs import asdict, define

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import read_fields, spell_out, with_fields
from djinn_saves import disk, folder
from djinn_tui.library.files import parse_toml

OddsLevel = Literal["quiet", "full", "off"]
NEXT_LEVEL: dict[OddsLevel, OddsLevel] = {"quiet": "full", "full": "off", "off": "quiet"}
SWITCHED_ODDS = {"yes": "quiet", "no": "off"}  # Files that hold true or false.


@define
class Settings:
    theme: Literal["night", "day"] = "night"
    odds: OddsLevel = "quiet"
    ascii: bool = False

    @classmethod
    def load(cls) -> "Settings":
        settings, path = cls(), folder.home() / "settings.toml"
        with suppress(Refusal, OSError):
            for key, value in (parse_toml(path) if path.exists() else {}).items():
                text = spell_out(value)
                typed = {key: SWITCHED_ODDS.get(text, text) if key == "odds" else text}
                with suppress(Refusal):
                    settings = with_fields(settings, read_fields(cls, typed, asdict(settings)))
        return settings

    def keep(self) -> None:
        import tomlkit

        with suppress(Refusal, OSError):
            path = folder.made(folder.home()) / "settings.toml"
            disk.write_atomically(path, [tomlkit.dumps(asdict(self)).encode()])
