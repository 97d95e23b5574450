"""The spells of Arabian Nights."""

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.spell import Spell
from djinn_rules.core.values import fold, read_word
from djinn_saves.converter import Json, read
from djinn_tui.library.files import gather, group


def _spell(name: str, fields: Json) -> Spell:
    if "," in name:
        raise Refusal(f"at {name}: a spell's name cannot hold a comma.")
    return read(group(fields, name) | {"name": name.strip().capitalize()}, Spell, name)


def grimoire() -> dict[str, Spell]:
    def take(data: dict[str, Json], _own: bool) -> dict[str, Spell]:
        group(data, "")  # Refuses two spells of one name.
        return {fold(name): _spell(name, fields) for name, fields in data.items()}

    return gather("grimoire.toml", take)


def spell(name: str) -> Spell:
    try:
        spells = grimoire()
        return spells[read_word(name, spells, "spell")]
    except Refusal as error:
        raise Refusal(str(error), "spells") from None
