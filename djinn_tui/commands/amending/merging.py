"""Joining two sets of changes to one table, value by value."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import TypeVar, cast

import attrs

from djinn_rules.core.combatant import Combatant, Condition
from djinn_rules.core.plan import Countdown, Prepared
from djinn_rules.core.values import with_fields

V = TypeVar("V")
ABSENT = object()


def _keyed(items: tuple[object, ...]) -> dict[Hashable, object]:
    """Each item by what makes it itself, and by its place among any namesakes."""
    seen: Counter[Hashable] = Counter()
    keyed: dict[Hashable, object] = {}
    for item in items:
        key: Hashable = item
        if isinstance(item, Combatant):
            key = item.id
        elif isinstance(item, Condition | Countdown | Prepared):
            key = item.name
        seen[key] += 1
        keyed[key, seen[key]] = item
    return keyed


class Merge:
    """Makes the changes from `base` to `ours` and from `base` to `theirs` at once.

    Where both change one value, ours stands unless `yielding`, and `clashed` says so.
    """

    def __init__(self, yielding: bool = False) -> None:
        self.yielding, self.clashed = yielding, False

    def __call__(self, base: V, ours: V, theirs: V) -> V:
        return cast(V, self._value(base, ours, theirs))

    def _value(self, base: object, ours: object, theirs: object) -> object:
        if theirs in (base, ours):
            return ours
        if ours == base:
            return theirs
        if isinstance(base, dict) and isinstance(ours, dict) and isinstance(theirs, dict):
            return self._mapping(base, ours, theirs)
        if attrs.has(model := type(base)) and type(ours) is model and type(theirs) is model:
            keys = attrs.fields_dict(model)
            return with_fields(ours, {key: self._field(key, base, ours, theirs) for key in keys})
        self.clashed = True
        return theirs if self.yielding else ours

    def _field(self, key: str, *records: object) -> object:
        values = [getattr(record, key) for record in records]
        lists = (
            "everyone",
            "characters",
            "conditions",
            "countdowns",
            "prepared",
            "threads",
            "people",
        )
        if key in lists and values[0] not in values[1:]:
            return tuple(self._mapping(*map(_keyed, values)).values())
        return self._value(*values)

    def _mapping(
        self,
        base: Mapping[Hashable, object],
        ours: Mapping[Hashable, object],
        theirs: Mapping[Hashable, object],
    ) -> dict[Hashable, object]:
        merged = {
            key: self._value(*(each.get(key, ABSENT) for each in (base, ours, theirs)))
            for key in {**ours, **theirs}
        }
        return {key: value for key, value in merged.items() if value is not ABSENT}
