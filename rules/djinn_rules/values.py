"""The ranges of fields, stated once for commands, imports and saves alike."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

import attrs

from djinn_rules.refusal import Refusal, quoted, way_out

MOST_CHARACTERS = 500
NAME_LETTERS = 60
NOTE_LETTERS = 10_000

# Control codes, line separators, direction overrides and half surrogates.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Between(NamedTuple):
    low: int
    high: int

    def check(self, number: int, key: str) -> int:
        if not self.low <= number <= self.high:
            raise Refusal(f"{key} must be from {self.low} to {self.high}, not {number}.", key)
        return number


class Letters(NamedTuple):
    least: int
    most: int

    def check(self, text: str, key: str) -> str:
        if found := UNPRINTABLE.search(text):
            code = f"U+{ord(found[0]):04X}"
            raise Refusal(f"{key} holds an unprintable character ({code}). Take it out.", key)
        if len(text.strip()) < self.least:
            raise Refusal(f"{key} cannot be empty.", key)
        if len(text) > self.most:
            raise Refusal(f"{key} has {len(text):,} letters, and {self.most:,} is the most.", key)
        return text


NAME = Letters(1, NAME_LETTERS)
NOTE = Letters(1, NOTE_LETTERS)

Name = Annotated[str, NAME]
Title = Annotated[str, Letters(0, NAME_LETTERS)]
Note = Annotated[str, NOTE]
Count = Annotated[int, Between(0, 2**63)]
Limit = Annotated[int, Between(1, 999)]
Temperament = Literal["bold", "wary", "craven", "impious"]

YES = ("yes", "true", "on", "y", "1", "x")
NO = ("no", "false", "off", "n", "0")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("?", text)


def fold(word: str) -> str:
    """The form in which words are compared."""
    return unicodedata.normalize("NFKC", word).strip().casefold().replace("armor", "armour")


def read_word(text: str, options: Iterable[str], what: str) -> str:
    known = list(options)
    if fold(text) in known:
        return fold(text)
    raise Refusal(f"There is no {what} {quoted(text)}. {way_out(text, known)}", what)


def read_number(text: str, key: str, span: Between) -> int:
    whole = re.fullmatch(
        r"([+-]?\d{1,18})(?:[.,]0{1,2})?(?:[eE]\+?00?)?", text.strip().replace("−", "-")
    )
    if not whole:
        raise Refusal(
            f"{key} must be a whole number from {span.low} to {span.high}, not {quoted(text)}.", key
        )
    return span.check(int(whole[1]), key)


def read_flag(text: str, key: str) -> bool:
    if fold(text) not in YES + NO:
        raise Refusal(f"{key} must be yes or no, not {quoted(text)}.", key)
    return fold(text) in YES


def read_fields(model: type, values: Mapping[str, str], keys: Iterable[str]) -> dict[str, Any]:
    """Turn typed KEY=VALUE pairs into fields of `model`, by the ranges it declares."""
    known, hints = list(keys), attrs.fields_dict(model)
    fields: dict[str, Any] = {}
    for typed, text in values.items():
        key = read_word(typed, known, "key")
        name = key.replace("-", "_")
        hint = hints[name].type
        if hint is bool:
            fields[name] = read_flag(text, key)
        elif get_origin(hint) is Literal:
            fields[name] = read_word(text, get_args(hint), key)
        elif isinstance(span := get_args(hint)[1], Between):
            fields[name] = read_number(text, key, span)
        else:
            fields[name] = span.check((text.lower() if key == "side" else text).strip(), key)
    return fields


def choices(model: type, key: str) -> tuple[str, ...]:
    return get_args(attrs.fields_dict(model)[key.replace("-", "_")].type)


def spell_out(value: object) -> str:
    """A field as one would type it."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
