"""A command as data, and the register of all commands.

A command is a frozen record of its arguments. Each field's annotation names its sort from `args`,
and a keyword-only field is a KEY=VALUE option. Reading and writing a line both follow from that.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import ClassVar, Generic, Literal, Self, TypeVar, dataclass_transform, get_args

import attrs

from djinn_rules.core.combatant import C
from djinn_rules.core.dice import Chances, Owed
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.table import T_co, Table
from djinn_rules.core.values import read_word, with_fields
from djinn_saves.format.history import Order
from djinn_tui.commands.language.args import Word
from djinn_tui.commands.language.words import Words

ANY_TEST = "{who} tests {stat}"  # A seat's prompt that is filled in from the die alone.


class Command(Generic[T_co]):
    """Something that can be done at the table, whether by a key, a typed line or a phone."""

    verb: ClassVar[str]
    usage: ClassVar[str]
    about: ClassVar[str]
    prompt: ClassVar[str]  # How the prompt names it, with {field} for an argument.

    # The same for a player's phone. Every command that can want a character's die has one.
    seat_prompt: ClassVar[str] = ""
    game: ClassVar[str | None] = None
    travel: ClassVar[Literal["", "undo", "redo"]] = ""  # The save carries these out.
    paced: ClassVar[bool] = False  # It yields after each move, and can be stopped.
    aside: ClassVar[bool] = False  # No fight can change its result, so an amendment keeps it.
    slow: ClassVar[bool] = False  # It does long sums, which a screen must not wait for.

    @classmethod
    @cache
    def args(cls) -> list[tuple["attrs.Attribute[object]", Word]]:
        """Each field, with the sort of argument that its annotation names."""
        return [(field, get_args(field.type)[1]) for field in attrs.fields(cls)]  # type: ignore[arg-type]

    def __attrs_post_init__(self) -> None:
        for field, arg in self.args():
            try:
                arg.check(getattr(self, field.name))
            except Refusal as refusal:
                raise Refusal(str(refusal), field.name) from None

    def run(self, play: Play[T_co]) -> Iterator[None] | None:
        raise NotImplementedError

    def chances(self, play: Play[T_co]) -> Chances:
        """Of its roll, before any die."""
        return {}

    def spelled_out(self, play: Play[T_co]) -> "Command[T_co]":
        """The same command, with the target named that it would take if left to itself."""
        return self

    def seat_prompt_for(self, play: Play[T_co], owed: Owed) -> str:
        """`seat_prompt`, for one die. It may name that die's {thrower} and their {rival} too."""
        return self.seat_prompt

    def may_precede_fate(self, table: Table) -> bool:
        return bool(self.travel)

    def needed(self, who: C | None) -> C:
        """A character who may be left out only if there is an obvious one."""
        if who is None:
            raise Refusal(f"{self.verb} needs a character's name. It goes: {self.usage}")
        return who

    @classmethod
    def read(cls, words: Words, table: Table) -> Self:
        values: dict[str, object] = {}
        options = {field.name: arg for field, arg in cls.args() if field.kw_only}
        for field, arg in cls.args():
            if field.kw_only:
                continue
            if arg.offered(words):
                values[field.name] = arg.take(words, table)
            elif field.default is attrs.NOTHING:
                raise Refusal(f"{cls.verb} needs {arg.what}. It goes: {cls.usage}")
        for typed, text in words.pairs().items() if options else ():
            key = read_word(typed, options, "key")
            values[key] = options[key].read(text)
        if words:
            raise Refusal(
                f"{quoted(words.rest)} is more than {cls.verb} takes. "
                f"It goes: {cls.usage}, with double quotes around a name that has spaces."
            )
        return cls(**values)

    def __str__(self) -> str:
        """The line that reads back as this command."""
        words = [self.verb]
        for field, arg in self.args():
            if (value := getattr(self, field.name)) != field.default:
                word = arg.write(value)
                words.append(f"{field.name}={word}" if field.kw_only else word)
        return " ".join(filter(None, words))

    def order(self, table: Table) -> Order:
        """This command as a save keeps it, which no later rename or namesake can confuse."""
        args = {}
        for field, arg in self.args():
            if (value := getattr(self, field.name)) != field.default:
                args[field.name] = arg.to_data(value, table)
        return Order(self.verb, args)

    @classmethod
    def from_order(cls, order: Order, table: Table) -> Self:
        values = {}
        for field, arg in cls.args():
            if field.name in order.args:
                values[field.name] = arg.from_data(order.args[field.name], table)
            elif field.default is attrs.NOTHING:
                raise Refusal(f"The saved order {cls.verb} lacks {arg.what}.")
        return cls(**values)

    @property
    def arguments(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field, _ in self.args()}

    def at(self, table: Table) -> Self:
        """The same command, with its characters as they now are."""
        given = ((field.name, arg, getattr(self, field.name)) for field, arg in self.args())
        now = {key: arg.at(value, table) for key, arg, value in given if value}
        return (
            self if all(getattr(self, k) is v for k, v in now.items()) else with_fields(self, now)
        )


K = TypeVar("K", bound=Command)
COMMANDS: list[type[Command]] = []


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def command(usage: str, about: str, prompt: str = "") -> Callable[[type[K]], type[K]]:
    """Register a table command. Help, completion and the manual all read this register."""

    def register(cls: type[K]) -> type[K]:
        cls.verb, cls.usage, cls.about = usage.split()[0], usage, about
        cls.prompt = prompt or cls.verb.capitalize()
        attrs.frozen(cls, slots=False, eq=False, repr=False)  # In place, since it has no slots.
        COMMANDS.append(cls)
        return cls

    return register
