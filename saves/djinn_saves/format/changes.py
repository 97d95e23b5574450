"""The difference between two tables, which is all that a step of history stores.

A step keeps only the values that lie on its far side. Undo puts them in and keeps what it took
out, so an edit made by hand to any other value survives undo and redo alike.
"""

from collections.abc import Iterable
from functools import cache
from typing import TypeVar, get_args

import attrs
from attrs import evolve, field, frozen

from djinn_rules.core.combatant import Combatant, in_places
from djinn_rules.core.refusal import Refusal, quoted, way_out
from djinn_rules.core.table import Table
from djinn_rules.core.values import Count, with_fields
from djinn_rules.games import game_of
from djinn_saves.converter import Json, read, write
from djinn_saves.format import layout, soundness

V = TypeVar("V")
JsonObject = dict[str, Json]
SHORT = 3  # A list of plain values up to this length is stored whole.
APART = ("id", *layout.CAST)  # Characters are changed by id, which never changes itself.


@frozen
class Changes:
    table: JsonObject = field(factory=dict)
    characters: dict[str, JsonObject] = field(factory=dict)  # By id.
    remove: tuple[int, ...] = ()
    insert: tuple[tuple[int, JsonObject], ...] = ()  # Each with their place in the cast.
    order: tuple[int, ...] = ()  # Every id in its place, if any who stay have changed places.


@frozen
class Splice:
    """A change to part of a list: `drop` items at a place and `put` others, or `edit` one."""

    at: Count
    drop: Count = 0
    put: tuple[Json, ...] = ()
    edit: JsonObject | None = None


def _differing(now: attrs.AttrsInstance, then: object, apart: tuple[str, ...] = ()) -> JsonObject:
    keys = (key.name for key in attrs.fields(type(now)) if key.name not in apart)
    pairs = ((key, getattr(now, key), getattr(then, key)) for key in keys)
    return {key: _change(old, new) for key, old, new in pairs if old is not new and old != new}


def _change(now: object, then: object) -> Json:
    if not isinstance(now, tuple) or not isinstance(then, tuple):
        return write(then)
    shared = min(len(now), len(then))
    at = next((n for n in range(shared) if now[n] != then[n]), shared)
    tail = next((n for n in range(shared - at) if now[~n] != then[~n]), shared - at)
    old, new = now[at : len(now) - tail], then[at : len(then) - tail]
    if len(old) == len(new) == 1 and attrs.has(type(old[0])):
        return {"at": at, "edit": _differing(old[0], new[0])}
    if len(new) == len(then) or (not attrs.has(type(then[0])) and len(then) <= SHORT):
        return list(map(write, then))
    return write(Splice(at, len(old), tuple(map(write, new))))


def between(now: Table, then: Table) -> Changes:
    """The changes that turn `now` into `then`."""
    here, there = ({who.id: who for who in table.everyone} for table in (now, then))
    reordered = [key for key in here if key in there] != [key for key in there if key in here]
    pairs = ((here.get(who.id), who) for who in then.everyone)
    return Changes(
        _differing(layout.laid_out(now), layout.laid_out(then), APART),
        {str(a.id): _differing(a, b, APART) for a, b in pairs if a and a is not b and a != b},
        tuple(who.id for who in now.everyone if who.id not in there),
        tuple((i, write(who)) for i, who in enumerate(then.everyone) if who.id not in here),
        tuple(there) if reordered else (),
    )


@cache
def _hints(model: type, character: type) -> dict[str, Json]:
    fields = attrs.fields_dict(model)
    return {key: layout.for_game(field.type, character) for key, field in fields.items()}


def _changed(record: V, fields: JsonObject, character: type, place: str) -> V:
    model: type = type(record)
    hints = _hints(model, character)
    for key in fields.keys() - hints.keys():
        raise Refusal(f"at {place}: there is no key {quoted(key)}. {way_out(key, hints)}")
    values = {}
    for key, data in fields.items():
        hint, within = hints[key], f"{place} > {key}"
        if isinstance(data, dict) and get_args(hint)[-1:] == (...,):
            splice = read(data, Splice, within)
            values[key] = _spliced(getattr(record, key), splice, hint, character, within)
        else:
            values[key] = read(data, hint, within)
    return with_fields(record, values)


def _spliced(
    items: tuple[object, ...], splice: Splice, hint: Json, character: type, place: str
) -> tuple[object, ...]:
    """An item that was deleted by hand is past editing, and that is no fault."""
    at, put, drop = splice.at, read(list(splice.put), hint, place), splice.drop
    if splice.edit and at < len(items) and attrs.has(type(items[at])):
        put, drop = (_changed(items[at], splice.edit, character, place),), 1
    return (*items[:at], *put, *items[at + drop :])


def _recast(
    old: Iterable[Combatant], changes: Changes, model: type[Combatant], place: str
) -> tuple[Combatant, ...]:
    edits = changes.characters
    cast = [
        _changed(who, edits[str(who.id)], model, place) if str(who.id) in edits else who
        for who in old
        if who.id not in changes.remove
    ]
    for index, data in changes.insert:
        who = read(data, model, place)
        if twin := next((other for other in cast if other.id == who.id), None):
            raise Refusal(
                f"That step brings back {who.name}, whose id {who.id} was given to {twin.name} "
                f"by hand. In the save, give {twin.name} a high id, such as 900."
            )
        cast.insert(min(index, len(cast)), who)
    places = {number: at for at, number in enumerate(changes.order)}
    return in_places(sorted(cast, key=lambda who: places.get(who.id, len(places))))


def apply(table: Table, changes: Changes, place: str) -> Table:
    """Raises a Refusal that names `place` if the changes were damaged by hand."""
    for fields in (changes.table, *changes.characters.values()):
        for key in fields.keys() & {"id", "characters"}:
            raise Refusal(f"at {place}: there is no key {quoted(key)} to change.")
    model = game_of(table).character
    if "bench" in changes.table:  # Formats 2 and 3 changed the bench as a list, and not by id.
        at_the_table = _recast(table.characters, changes, model, place)
        saved = with_fields(layout.laid_out(table), {"characters": at_the_table})
    else:
        table = evolve(table, everyone=_recast(table.everyone, changes, model, place))
        saved = layout.laid_out(table)
    return layout.gathered(table.game, _changed(saved, changes.table, model, place))


def sound(table: Table) -> Table:
    return soundness.checked(soundness.mended(table))


def swap(table: Table, changes: Changes, place: str) -> tuple[Table, Changes]:
    """The table on the far side of a step, and the changes that lead back."""
    other = sound(apply(table, changes, place))
    return other, between(other, table)
