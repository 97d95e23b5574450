"""The ranges of fields, stated once for commands, imports and saves alike."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple, TypeVar, get_args, get_origin

import attrs

from djinn_rules.core.refusal import Refusal, quoted, way_out

V = TypeVar("V")
W = TypeVar("W", bound=str)

Typed = Mapping[str, str]  # KEY=VALUE pairs, as yet unchecked.
Fields = dict[str, object]  # By name, as `read_fields` has checked them.

HEROES = "heroes"
FOES = "foes"
# All that people call the heroes' side (B10).
OUR_SIDE = re.compile(
    r"((the|our|my) )?(hero(e?s|ines?)?|party|pcs?|players?|player characters?|adventurers?"
    r"|good guys|all(y|ies|ied)|friend(s|ly|lies)?|companions?|comrades?)"
)

MOST_CHARACTERS = 500
NAME_LETTERS = 60
NOTE_LETTERS = 10_000
BREAK = "↵"  # Stands for a line break, so that every saved text is one line.

# Control codes, line separators, direction overrides and half surrogates.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Between(NamedTuple):
    """The range of a whole number, with both ends included."""

    low: int
    high: int

    def check(self, number: int, key: str) -> int:
        if not self.low <= number <= self.high:
            raise Refusal(f"{key} must be from {self.low} to {self.high}, not {number}.", key)
        return number


class Letters(NamedTuple):
    """The least and the most letters that a text may have."""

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
ABOUT = Letters(0, NOTE_LETTERS)

Name = Annotated[str, NAME]
Title = Annotated[str, Letters(0, NAME_LETTERS)]
Note = Annotated[str, NOTE]
Count = Annotated[int, Between(0, 2**63)]
Limit = Annotated[int, Between(1, 999)]
Element = Literal["fire", "sand", "stone", "glass", "wish"]
Characteristic = Literal["strength", "skill", "grace", "wisdom", "bearing", "sorcery"]
Stat = Literal[Element, Characteristic]  # Of either game.
Temperament = Literal["bold", "wary", "craven", "impious"]

LOOK_ALIKES = str.maketrans("’‘ʼʾʿ`´ıøłđ", "'" * 7 + "iold", "ـ")

COUNT = Between(1, MOST_CHARACTERS)  # Of like characters who arrive together.
YES = ("yes", "true", "on", "y", "1", "x")
NO = ("no", "false", "off", "n", "0")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("?", text)


def fold(word: str) -> str:
    """The form in which words are compared."""
    return unicodedata.normalize("NFKC", word).strip().casefold().replace("armor", "armour")


def side_named(text: str) -> str:
    """The side that a word means. Any but the words for the heroes' is a side of its own."""
    return HEROES if OUR_SIDE.fullmatch(fold(text)) else text.lower().strip()


def loosely(name: str) -> str:
    """As people type a name: without its accents, and with any apostrophe as the plain one."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(LOOK_ALIKES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).strip(" '")


def read_word(text: str, options: Iterable[W], what: str) -> W:
    known, word = list(options), fold(text)
    for option in known:
        if option == word:
            return option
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


def read_value(text: str, key: str, hint: object) -> str | int | bool:
    """A typed value, by the type and the range that its field declares."""
    if hint is bool:
        return read_flag(text, key)
    if get_origin(hint) is Literal:
        words: tuple[str, ...] = get_args(hint)
        return read_word(text, words, key)
    match get_args(hint):
        case _, Between() as span:
            return read_number(text, key, span)
        case _, Letters() as letters:
            return letters.check(side_named(text) if key == "side" else text.strip(), key)
    return text


def hint_of(model: type, key: str) -> object:
    return attrs.fields_dict(model)[key.replace("-", "_")].type


def read_fields(model: type, values: Mapping[str, str], keys: Iterable[str]) -> Fields:
    """Turn typed KEY=VALUE pairs into fields of `model`."""
    known = list(keys)
    named = ((read_word(typed, known, "key"), text) for typed, text in values.items())
    return {k.replace("-", "_"): read_value(text, k, hint_of(model, k)) for k, text in named}


def as_typed(numbers: Mapping[W, int]) -> dict[str, str]:
    """Numbers as the KEY=VALUE pairs that would give them."""
    return {key: str(number) for key, number in numbers.items()}


def with_fields(record: V, fields: Mapping[str, object]) -> V:
    """`attrs.evolve`, for fields that were named by the user and checked as they were read."""
    return attrs.evolve(record, **fields)  # type: ignore[misc]


def choices(model: type, key: str) -> tuple[str, ...]:
    """The words that a field may hold, if it is of that sort."""
    hint = hint_of(model, key)
    return get_args(hint) if get_origin(hint) is Literal else ()


def span_of(model: type, key: str) -> Between | None:
    return next((part for part in get_args(hint_of(model, key)) if isinstance(part, Between)), None)


def spell_out(value: object) -> str:
    """A field as one would type it."""
    if isinstance(value, list | tuple):
        return ",".join(getattr(item, "name", str(item)) for item in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).strip()
