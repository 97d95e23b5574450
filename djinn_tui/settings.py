"""What the app remembers between runs. A bad or unwritable file only costs the defaults."""

from contextlib import suppress
from typing import Literal

from attrs import asdict, define

from djinn_rules.refusal import Refusal
from djinn_saves import disk, folder
from djinn_tui.library import parse_toml

THEMES = ("night", "day")


@define
class Settings:
    theme: Literal["night", "day"] = "night"
    odds: bool = True
    ascii: bool = False

    @classmethod
    def load(cls) -> "Settings":
        settings, path = cls(), folder.home() / "settings.toml"
        with suppress(Refusal, OSError):
            for key, value in (parse_toml(path) if path.exists() else {}).items():
                value = value.strip().lower() if isinstance(value, str) else value
                switch = key in ("odds", "ascii") and isinstance(value, bool)
                if switch or (key == "theme" and value in THEMES):
                    setattr(settings, key, value)
        return settings

    def keep(self) -> None:
        import tomlkit

        with suppress(Refusal, OSError):
            path = folder.made(folder.home()) / "settings.toml"
            disk.write_atomically(path, [tomlkit.dumps(asdict(self)).encode()])
