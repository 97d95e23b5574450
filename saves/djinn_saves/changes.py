"""The difference between two tables, which is all that a step of history stores.

A step keeps only the values that lie on its far side. Undo puts them in and keeps what it took
out, so an edit made by hand to any other value survives undo and redo alike.
"""

import attrs
from attrs import evolve, field, frozen

from djinn_rules.core.refusal import Refusal, quoted, way_out
from djinn_rules.core.table import Combatant, Table
from djinn_rules.core.values import with_fields
from djinn_rules.games import game_of
from djinn_saves import soundness
from djinn_saves.converter import Json, read, write

Fields = dict[str, Json]


@frozen
class Changes:
    table: Fields = field(factory=dict)
    characters: dict[str, Fields] = field(factory=dict)  # By id.
    remove: tuple[int, ...] = ()
    insert: tuple[tuple[int, Fields], ...] = ()  # Each with their place in the list.


def _differing(now: Table | Combatant, then: Table | Combatant) -> Fields:
    keys = (key.name for key in attrs.fields(type(now)) if key.name != "characters")
    return {key: _write_field(then, key) for key in keys if getattr(now, key) != getattr(then, key)}


def _write_field(record: Table | Combatant, key: str) -> Json:
    value = getattr(record, key)
    return list(map(write, value)) if isinstance(value, tuple) else write(value)


def between(now: Table, then: Table) -> Changes:
    """The changes that turn `now` into `then`."""
    pairs = ((now.by_id.get(who.id), who) for who in then.characters)
    return Changes(
        _differing(now, then),
        {str(a.id): _differing(a, b) for a, b in pairs if a and a is not b and a != b},
        tuple(who.id for who in now.characters if who.id not in then.by_id),
        tuple((i, write(who)) for i, who in enumerate(then.characters) if who.id not in now.by_id),
    )


def _hints(model: type, character: type) -> dict[str, Json]:
    hints: dict[str, Json] = {key: part.type for key, part in attrs.fields_dict(model).items()}
    if model is not character:
        hints |= {key: hints[key][character] for key in ("prepared", "countdowns")}
    return {key: hint for key, hint in hints.items() if key not in ("id", "characters")}


def _read_fields(hints: dict[str, Json], fields: Fields, place: str) -> Fields:
    for key in fields.keys() - hints.keys():
        raise Refusal(f"at {place}: there is no key {quoted(key)}. {way_out(key, hints)}")
    return {key: read(value, hints[key], f"{place} > {key}") for key, value in fields.items()}


def apply(table: Table, changes: Changes, place: str) -> Table:
    """Raises a Refusal that names `place` if the changes were damaged by hand."""
    model = game_of(table).character
    hints = _hints(model, model)
    edits = {key: _read_fields(hints, fields, place) for key, fields in changes.characters.items()}
    cast = [
        with_fields(who, edits[str(who.id)]) if str(who.id) in edits else who
        for who in table.characters
        if who.id not in changes.remove
    ]
    for index, data in changes.insert:
        who = read(data, model, place)
        if twin := next((other for other in cast if other.id == who.id), None):
            raise Refusal(
                f"That step brings back {who.name}, whose id {who.id} was given to {twin.name} "
                f"by hand. In the save, give {twin.name} a high id, such as 900."
            )
        cast.insert(index, who)
    fields = _read_fields(_hints(type(table), model), changes.table, place)
    return with_fields(evolve(table, characters=tuple(cast)), fields)


def swap(table: Table, changes: Changes, place: str) -> tuple[Table, Changes]:
    """The table on the far side of a step, and the changes that lead back."""
    other = soundness.checked(soundness.mended(apply(table, changes, place)))
    return other, between(other, table)
