"""A table as a save lays it out, which suits someone who edits the file.

The bench is a list of its own, and the keys of tales and quests stand beside the table's.
"""

from functools import cache
from typing import Protocol, TypeVar

import attrs

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.table import Table
from djinn_rules.games import GAMES
from djinn_rules.tales.state import Tales, tales_of, with_tales
from djinn_saves.converter import Json

CAST = ("characters", "bench")
# Each key of tales and quests, and the field that holds it.
TALE_KEYS = {
    "wings" if field.name == "tale_foes" else field.name: field for field in attrs.fields(Tales)
}


class LaidOut(attrs.AttrsInstance, Protocol):
    """A record with the keys of a save's `table`. Each game has its own class of them."""

    @property
    def characters(self) -> tuple[Combatant, ...]: ...

    @property
    def bench(self) -> tuple[Combatant, ...]: ...


def for_game(hint: Json, character: type) -> Json:
    """A type, with one game's own characters in the place of any game's."""
    if isinstance(hint, TypeVar):
        return character
    return hint[character] if getattr(hint, "__parameters__", ()) else hint


@cache
def _own_keys(game: str) -> list[str]:
    """The keys that are fields of the table itself."""
    fields = attrs.fields_dict(GAMES[game].table)
    return [key for key in fields if key not in ("everyone", "storyline")]


@cache
def model(game: str) -> type[LaidOut]:
    fields: dict[str, attrs.Attribute[object]] = {}
    for field in attrs.fields(GAMES[game].table):
        stand_ins = {"everyone": dict.fromkeys(CAST, field), "storyline": TALE_KEYS}
        fields |= stand_ins.get(field.name, {field.name: field})
    made = {
        key: attrs.field(default=field.default, type=for_game(field.type, GAMES[game].character))
        for key, field in fields.items()
    }
    return attrs.make_class("SavedTable", made, frozen=True, slots=True, kw_only=True)


def laid_out(table: Table) -> LaidOut:
    values = {key: getattr(table, key) for key in (*_own_keys(table.game), *CAST)}
    values |= {key: getattr(tales_of(table), field.name) for key, field in TALE_KEYS.items()}
    return model(table.game)(**values)


def _placed(cast: tuple[Combatant, ...], benched: bool) -> list[Combatant]:
    return [who if who.benched == benched else attrs.evolve(who, benched=benched) for who in cast]


def gathered(game: str, saved: LaidOut) -> Table:
    """The table that was laid out. The list that a character stands in decides their place."""
    values = {key: getattr(saved, key) for key in _own_keys(game)}
    everyone = (*_placed(saved.characters, False), *_placed(saved.bench, True))
    tales = Tales(**{field.name: getattr(saved, key) for key, field in TALE_KEYS.items()})
    return with_tales(GAMES[game].table(everyone=everyone, **values), tales)
