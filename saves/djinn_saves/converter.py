"""Strict cattrs hooks, and their errors in a Sultan's words."""

import operator
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.errors import BaseValidationError, ForbiddenExtraKeysError
from cattrs.gen import make_dict_unstructure_fn, override

from djinn_rules.core.facts import Roll
from djinn_rules.core.refusal import Refusal, quoted, way_out
from djinn_rules.core.table import TableRules
from djinn_rules.core.values import NOTE_LETTERS, Characteristic, Letters

V = TypeVar("V")
Json = Any  # As a file gives it: nothing is known of it until `read` has passed it.

OWN_HOOKS: dict[object, tuple[Callable[[Any, Any], Any], Callable[[Any], Any]]] = {}
ANY_TEXT = Letters(0, 10 * NOTE_LETTERS)
# Written even at their defaults, as the table rules are, since people open a save to change them.
OFTEN_EDITED = (
    *("story", "round", "characters", "rules", "seed", "status", "hits", "scratches"),
    *("weapon", "armour", *get_args(Characteristic)),
)


def shown(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a group of keys"
    return "null" if value is None else str(value).lower()[:30]


def _expect(value: Any, kind: type[V], words: str) -> V:
    if type(value) is not kind:
        raise Refusal(f"it must be {words}, not {shown(value)}.")
    return value


def _whole(value: Any, _: Any) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return _expect(value, int, "a whole number")


def _word(value: Any, hint: Any) -> str:
    word = _expect(value, str, "a word in quotes").lower()
    if word not in get_args(hint):
        raise Refusal(f"it cannot be {quoted(value)}. {way_out(word, get_args(hint))}")
    return word


def _ranged(hint: Any, made: Converter) -> Callable[[Any, Any], Any]:
    base, span = get_args(hint)
    hook = made.get_structure_hook(base)
    return lambda value, _: span.check(hook(value, base), "it")


def _within(place: str | int, hook: Callable[[Any, Any], Any], value: Any, hint: Any) -> Any:
    try:
        return hook(value, hint)
    except (Refusal, BaseValidationError) as error:
        raise Placed(place, error) from None


class Placed(Refusal):
    """A fault inside one item of a list or one value of a mapping."""

    def __init__(self, place: str | int, error: Exception) -> None:
        super().__init__(str(error))
        self.place, self.error = place, error


def _tuple(hint: Any, made: Converter) -> Callable[[Any, Any], Any]:
    """cattrs would also take a text or a mapping for a list."""
    parts = get_args(hint)
    endless = parts[-1] is ...
    hooks = [made.get_structure_hook(part) for part in parts if part is not ...]

    def hook(value: Any, _: Any) -> tuple[Any, ...]:
        items = _expect(value, list, "a list in square brackets")
        if not endless and len(items) != len(parts):
            raise Refusal(f"it must list {len(parts)} values, not {len(items)}.")
        return tuple(
            _within(place, hooks[0 if endless else place], item, parts[0 if endless else place])
            for place, item in enumerate(items)
        )

    return hook


def _mapping(hint: Any, made: Converter) -> Callable[[Any, Any], Any]:
    key_hint, value_hint = get_args(hint)
    key_hook, value_hook = map(made.get_structure_hook, (key_hint, value_hint))
    return lambda value, _: {
        key_hook(key, key_hint): _within(key, value_hook, item, value_hint)
        for key, item in _expect(value, dict, "a group of keys in braces").items()
    }


def _is(origin: object) -> Callable[[Any], bool]:
    return lambda hint: get_origin(hint) is origin


def _is_record(hint: Any) -> bool:
    return hint is not Roll and attrs.has(get_origin(hint) or hint)


def _record(hint: Any, made: Converter) -> Callable[[Any, Any], Any]:
    # Making a hook takes milliseconds, and most saves have no spell or countdown to need one.
    hook = cache(lambda: made.gen_structure_attrs_fromdict(hint))
    return lambda value, _: hook()(_expect(value, dict, "a group of keys in braces"), hint)


def _always_written(record: type) -> Iterable[str]:
    if TableRules in record.__bases__:
        return attrs.fields_dict(record)
    is_a_table = "seed" in attrs.fields_dict(record)
    return OFTEN_EDITED if is_a_table or record.__module__.startswith("djinn_rules") else ()


def _write_record(hint: Any) -> Callable[[Any], Any]:
    always = _always_written(get_origin(hint) or hint)
    keep: dict[str, Any] = {key: override(omit_if_default=False) for key in always}
    for key in attrs.fields(get_origin(hint) or hint):
        if isinstance(key.type, TypeVar):  # cattrs would write only the fields of its bound.
            keep[key.name] = override(unstruct_hook=write)
    return make_dict_unstructure_fn(hint, converter(), _cattrs_omit_if_default=True, **keep)


def _roll(value: Any, _: Any) -> Roll:
    """Rolls are most of a save's bulk, so each is a bare list, without its last defaults."""
    items = _expect(value, list, "a list in square brackets")
    keys = attrs.fields_dict(Roll).values()
    least = sum(key.default is attrs.NOTHING for key in keys)
    if not least <= len(items) <= len(keys):
        raise Refusal(f"a roll must list from {least} to {len(keys)} values.")
    pairs = zip(keys, items, strict=False)
    return Roll(*(_within(key.name, converter().structure, item, key.type) for key, item in pairs))


def _write_roll(roll: Roll) -> list[Any]:
    items: list[Any] = [roll.who, roll.stat, list(roll.faces), roll.how, roll.base]
    if roll.modifiers or roll.who_id:
        items += [[list(pair) for pair in roll.modifiers], roll.who_id]
    return items


@cache
def converter(explaining: bool = False) -> Converter:
    """Hooks that can explain a fault take three times as long to make, so they wait for one."""
    made = Converter(
        forbid_extra_keys=True,
        detailed_validation=explaining,
        unstruct_collection_overrides={tuple: list},
    )
    made.register_structure_hook(int, _whole)
    made.register_structure_hook(bool, lambda value, _: _expect(value, bool, "true or false"))
    made.register_structure_hook(
        str, lambda value, _: ANY_TEXT.check(_expect(value, str, "text in quotes"), "it")
    )
    made.register_structure_hook_func(_is(Literal), _word)
    made.register_structure_hook_factory(_is(Annotated), _ranged)
    made.register_structure_hook_factory(_is(tuple), _tuple)
    made.register_structure_hook_factory(_is(dict), _mapping)
    made.register_structure_hook_factory(_is_record, _record)
    made.register_unstructure_hook_factory(_is_record, _write_record)
    made.register_unstructure_hook_factory(
        _is(tuple), lambda _: lambda items: list(map(write, items))
    )
    made.register_structure_hook(Roll, _roll)
    made.register_unstructure_hook(Roll, _write_roll)
    for hint, (reader, writer) in OWN_HOOKS.items():
        made.register_structure_hook_func(partial(operator.eq, hint), reader)
        made.register_unstructure_hook_func(partial(operator.eq, hint), writer)
    return made


def register(hint: object, reader: Callable[[Any, Any], Any], writer: Callable[[Any], Any]) -> None:
    """For a type that is read or written in a way of its own."""
    OWN_HOOKS[hint] = reader, writer
    converter.cache_clear()


def read_part(data: Json, hint: type[V]) -> V:
    """For a hook, whose faults `read` will place."""
    try:
        return converter().structure(data, hint)
    except (Refusal, KeyError, ForbiddenExtraKeysError):
        return converter(explaining=True).structure(data, hint)


def write(value: object) -> Json:
    return converter().unstructure(value)


def read(data: Json, hint: type[V], place: str) -> V:
    """Structure `data`, or refuse with the place and the cause of its first fault."""
    try:
        return read_part(data, hint)
    except (Refusal, BaseValidationError) as error:
        raise Refusal(_explain(error, data, [place] if place else [])) from None


def _explain(error: BaseException, data: Any, path: list[str]) -> str:
    if isinstance(error, Placed):
        return _explain_at(error.place, error.error, data, path)
    if isinstance(error, BaseValidationError):
        # A misspelt key also shows up as a missing one, and the misspelling is the better clue.
        faults = sorted(error.exceptions, key=lambda e: not isinstance(e, ForbiddenExtraKeysError))
        key = next((getattr(n, "name", None) for n in getattr(faults[0], "__notes__", ())), None)
        if key is None:
            return _explain(faults[0], data, path)
        if not isinstance(faults[0], KeyError):
            return _explain_at(key, faults[0], data, path)
        cause = f'the key "{key}" is missing.'
    elif isinstance(error, ForbiddenExtraKeysError):
        key = min(error.extra_fields)
        known = attrs.fields_dict(get_origin(error.cl) or error.cl)
        cause = f"there is no key {quoted(key)}. {way_out(key, known)}"
    else:
        cause = str(error)
    return f"at {' > '.join(path) or 'the top'}: {cause}"


def _explain_at(key: str | int, error: BaseException, data: Any, path: list[str]) -> str:
    if isinstance(data, list) and isinstance(key, str):  # A roll's values have names but no keys.
        inner = data[list(attrs.fields_dict(Roll)).index(key)]
    else:
        inner = data[key]
    name = inner.get("name") if isinstance(inner, dict) else None
    step = key[:60] if isinstance(key, str) else f"item {key + 1}"
    return _explain(error, inner, [*path, quoted(name) if isinstance(name, str) else step])
