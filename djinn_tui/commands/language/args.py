"""The sorts of argument. A command's field names one in its annotation."""

from collections.abc import Iterable, Mapping
from typing import Annotated, cast

from djinn_rules.core import roster
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.table import FOES, HEROES, Table
from djinn_rules.core.values import (
    NAME,
    Between,
    Letters,
    fold,
    loosely,
    read_flag,
    read_number,
    read_word,
    spell_out,
)
from djinn_rules.groups import Group
from djinn_saves.converter import Json, read
from djinn_tui.commands.language.words import Words, quote


class Gone(Refusal):
    """An order is about someone who is not at this table."""

    def __init__(self, number: int) -> None:
        super().__init__("Someone in that command is no longer at the table.")
        self.number = number


def _by_id(data: Json, table: Table) -> Combatant:
    number = read(data, int, "order")
    if number not in table.by_id:
        raise Gone(number)
    return table.by_id[number]


class Word:
    """One word, kept as text. The other sorts change how it is taken, read or written."""

    def __init__(self, what: str, letters: Letters | None = None) -> None:
        self.what, self.letters = what, letters

    def offered(self, words: Words) -> bool:
        return bool(words)

    def take(self, words: Words, table: Table) -> object:
        return self.read(words.take())

    def read(self, text: str) -> object:
        return text.strip() if self.letters else text

    def check(self, value: object) -> None:
        """A screen builds a command with nothing to read, so limits are held here."""
        if self.letters and isinstance(value, str):
            self.letters.check(value, self.what.capitalize())

    def at(self, value: object, table: Table) -> object:
        """The value as it now is, since a dialog or a die can keep a command waiting."""
        return value

    def write(self, value: object) -> str:
        return quote(value) if isinstance(value, str) else spell_out(value)

    def to_data(self, value: object, table: Table) -> Json:
        """The value as a saved order holds it. Any sort that names a character gives an id."""
        return spell_out(value)

    def from_data(self, data: Json, table: Table) -> object:
        return self.read(read(data, str, "order"))


class Rest(Word):
    """All the rest of the line."""

    def take(self, words: Words, table: Table) -> object:
        return words.text().strip()


class Named(Word):
    """A name, perhaps a character's. "Guard 2" is understood without its quotes."""

    before_number = False  # Whether the line's last word is the next argument.

    def take(self, words: Words, table: Table) -> object:
        name, number = words.take(), words.glance()
        if not number.isdigit() or (self.before_number and number == words.rest):
            return name
        known = loosely(f"{name} {number}") in (loosely(who.name) for who in table.everyone)
        return f"{name} {words.take()}" if known else name


class NameOrSide(Named):
    """One character or a whole side, left as text for `roster.one_or_a_side`."""

    def __init__(self) -> None:
        super().__init__("a character's name, or a side")

    def to_data(self, value: object, table: Table) -> Json:
        side = roster.side_called(table, str(value))
        return side or roster.one_or_a_side(table, str(value))[0].id

    def from_data(self, data: Json, table: Table) -> object:
        if not isinstance(data, str):
            return _by_id(data, table).name
        if not roster.side_called(table, data):
            raise Refusal(f"Nobody is on the side {quoted(data)}.")
        return data


class Someone(Named):
    """A character, found by name as the line is read."""

    def __init__(self, on_bench_too: bool = False, before_number: bool = False) -> None:
        super().__init__("a character's name")
        self.on_bench_too, self.before_number = on_bench_too, before_number

    def take(self, words: Words, table: Table) -> object:
        return self.at(roster.find(table.everyone, str(super().take(words, table))), table)

    def at(self, value: object, table: Table) -> object:
        who = cast(Combatant, value)
        now = table.by_id.get(who.id)
        if now is None or now.name != who.name:
            raise Refusal(f"{who.name} is no longer at the table.")
        if table.benched(now) and not self.on_bench_too:
            raise Refusal(f"{who.name} is on the bench. Bring them on with enter.")
        return now

    def write(self, value: object) -> str:
        return quote(cast(Combatant, value).name)

    def to_data(self, value: object, table: Table) -> Json:
        return cast(Combatant, value).id

    def from_data(self, data: Json, table: Table) -> object:
        return _by_id(data, table)


class SomeOf(Someone):
    """Any number of characters, up to the options. `sides` lets a word name a whole side."""

    def __init__(self, on_bench_too: bool = False, sides: bool = False) -> None:
        super().__init__(on_bench_too)
        self.sides = sides
        if sides:
            self.what = "a character's name, or a side"

    def offered(self, words: Words) -> bool:
        return bool(words) and not words.at_pair()

    def take(self, words: Words, table: Table) -> object:
        found = []
        while SomeOf.offered(self, words):
            found.append(self._find(str(Named.take(self, words, table)), table))
        return self.at(found, table)

    def _find(self, name: str, table: Table) -> Combatant | str:
        if not self.sides:
            return roster.find(table.everyone, name)
        side = roster.side_called(table, name, on_bench_too=True)
        if not side and fold(name) in (HEROES, FOES):  # A plan may be made before the party is.
            side = "" if any(fold(who.name) == fold(name) for who in table.everyone) else fold(name)
        return side or roster.find(table.everyone, name, "character or side")

    def at(self, value: object, table: Table) -> object:
        return tuple(
            named if isinstance(named, str) else Someone.at(self, named, table)
            for named in cast(Group, value)
        )

    def write(self, value: object) -> str:
        names = (named if isinstance(named, str) else named.name for named in cast(Group, value))
        return " ".join(map(quote, names))

    def to_data(self, value: object, table: Table) -> Json:
        return [named if isinstance(named, str) else named.id for named in cast(Group, value)]

    def from_data(self, data: Json, table: Table) -> object:
        return tuple(
            named if self.sides and isinstance(named, str) else _by_id(named, table)
            for named in read(data, tuple[Json, ...], "order")
        )


class Kept(SomeOf):
    """The word keep, and then any number of characters."""

    def offered(self, words: Words) -> bool:
        return fold(words.glance()) == "keep"

    def take(self, words: Words, table: Table) -> object:
        words.take()
        return super().take(words, table)

    def write(self, value: object) -> str:
        return f"keep {super().write(value)}"


class OneOf(Word):
    """One of a few fixed words."""

    def __init__(self, noun: str, options: Iterable[str]) -> None:
        super().__init__(f"the {noun}")
        self.noun, self.options = noun, tuple(options)

    def read(self, text: str) -> object:
        return read_word(text, self.options, self.noun)


class Maybe(OneOf):
    """Left for the next argument if it is none of the options."""

    def offered(self, words: Words) -> bool:
        return fold(words.glance()) in self.options


class Several(OneOf):
    """Such as elements=glass,glass,sand."""

    def __init__(self, noun: str, options: Iterable[str], count: int) -> None:
        super().__init__(noun, options)
        self.count = count

    def read(self, text: str) -> object:
        if len(names := text.split(",")) != self.count:
            example = ",".join(self.options[1 : self.count + 1])
            raise Refusal(f"{self.noun}s takes {self.count} names, such as {self.noun}s={example}.")
        return tuple(map(super().read, names))


class Whole(Word):
    """A whole number within a range."""

    def __init__(self, what: str, span: Between) -> None:
        super().__init__(what)
        self.span = span

    def read(self, text: str) -> object:
        return read_number(text, self.what.capitalize(), self.span)


class Flag(Word):
    """Yes or no."""

    def read(self, text: str) -> object:
        return read_flag(text, self.what)


class Pairs(Word):
    """KEY=VALUE words, for the rules to check. The value of the key `naming` is a character."""

    def __init__(self, what: str, naming: str = "") -> None:
        super().__init__(what)
        self.naming = naming

    def offered(self, words: Words) -> bool:
        return True

    def take(self, words: Words, table: Table) -> object:
        return words.pairs()

    def write(self, value: object) -> str:
        pairs = cast(Mapping[str, str], value).items()
        return " ".join(f"{key}={text if text.isdigit() else quote(text)}" for key, text in pairs)

    def to_data(self, value: object, table: Table) -> Json:
        pairs = dict(cast(Mapping[str, str], value))
        if name := pairs.get(self.naming):
            return pairs | {self.naming: roster.find(table.characters, name).id}
        return pairs

    def from_data(self, data: Json, table: Table) -> object:
        pairs = read(data, dict[str, Json], "order")
        if pairs.get(self.naming):
            pairs[self.naming] = _by_id(pairs[self.naming], table).name
        return read(pairs, dict[str, str], "order")


SOMEONE, ANYONE = Someone(), Someone(on_bench_too=True)

Who = Annotated[Combatant, SOMEONE]
Anyone = Annotated[Combatant, ANYONE]
NamesOrSides = Annotated[Group, SomeOf(on_bench_too=True, sides=True)]
OneOrASide = Annotated[str, NameOrSide()]
NewName = Annotated[str, Word("a name", NAME)]
Values = Annotated[Mapping[str, str], Pairs("its keys")]
