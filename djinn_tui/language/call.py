"""One command being carried out, and the register of all commands."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from djinn_rules import roster
from djinn_rules.games import GAMES, game_of
from djinn_rules.play import Play
from djinn_rules.refusal import Refusal, listing, quoted, way_out
from djinn_rules.values import Between, fold, read_number, read_word
from djinn_tui.language.words import Words

Chances = Mapping[str, Fraction]
Handler = Callable[["Call"], Iterator[None] | None]


class Command(NamedTuple):
    usage: str
    about: str
    game: str | None
    handler: Handler

    @property
    def name(self) -> str:
        return self.usage.split()[0]


COMMANDS: list[Command] = []


def command(usage: str, about: str, game: str | None = None) -> Callable[[Handler], Handler]:
    """Register a table command. Help, completion and the manual all read this register."""

    def register(handler: Handler) -> Handler:
        COMMANDS.append(Command(usage, about, game, handler))
        return handler

    return register


def commands_of(game: str) -> dict[str, Command]:
    return {entry.name: entry for entry in COMMANDS if entry.game in (None, game)}


class Call:
    def __init__(self, play: Play[Any], text: str) -> None:
        self.play = play
        self.game = game_of(play.table)
        self.words = Words(text)
        self.command = self._command(fold(self.words.take()))
        self.chances: Callable[[], Chances] = dict  # Set before the first roll, for the prompt.
        self.travel = ""  # "undo" or "redo", which the save carries out.

    def _command(self, name: str) -> Command:
        known = commands_of(self.game.name)
        if name in known:
            return known[name]
        if name == "help":
            raise Refusal(f"The commands are {listing(known, most=99)}.")
        if not name:
            raise Refusal("The command is empty. Try one such as: next.")
        for other in COMMANDS:
            if other.name == name and other.game:
                owner = GAMES[other.game].title
                raise Refusal(f"{name} belongs to {owner}, and this game is {self.game.title}.")
        raise Refusal(f"There is no command {quoted(name)}. {way_out(name, known)}")

    @property
    def table(self) -> Any:
        return self.play.table

    def word(self, what: str) -> str:
        if not self.words:
            raise Refusal(f"{self.command.name} needs {what}. It goes: {self.command.usage}")
        return self.words.take()

    def choice(self, options: Iterable[str], what: str) -> str:
        return read_word(self.word(f"the {what}"), options, what)

    def maybe(self, options: Iterable[str], default: str = "") -> str:
        """The next word if it is one of `options`."""
        first = fold(self.words.rest.split(maxsplit=1)[0]) if self.words else ""
        return fold(self.words.take()) if first and first in options else default

    def number(self, what: str, span: Between) -> int:
        return read_number(self.word(what), what.capitalize(), span)

    def name(self) -> str:
        """A character's name. "Guard 2" is understood without its quotes."""
        name = self.word("a character's name")
        number = self.words.rest.split(maxsplit=1)[0] if self.words else ""
        whole = roster.name_key(f"{name} {number}")
        if number.isdigit() and any(
            roster.name_key(c.name) == whole for c in self.table.characters
        ):
            return f"{name} {self.words.take()}"
        return name

    def who(self) -> Any:
        return roster.find(self.table.characters, self.name())

    def whom(self, otherwise: Callable[[], Any]) -> Any:
        """A second character, who may be left out if there is an obvious one."""
        return (None if self.words else otherwise()) or self.who()

    def stat(self) -> str:
        what = "element" if self.game.name == "djinn" else "characteristic"
        return self.choice(self.game.stats, what)

    def options(self, *keys: str) -> dict[str, str]:
        return {read_word(key, keys, "key"): value for key, value in self.words.pairs().items()}

    def stats(self, key: str, count: int) -> list[str] | None:
        """An option such as elements=glass,glass,sand."""
        text = self.options(key).get(key)
        if text is None:
            return None
        if len(text.split(",")) != count:
            example = ",".join(self.game.stats[1 : count + 1])
            raise Refusal(f"{key} takes {count} names, such as {key}={example}.")
        return [read_word(name, self.game.stats, key[:-1]) for name in text.split(",")]

    def finish(self) -> None:
        if self.words:
            raise Refusal(
                f"{quoted(self.words.rest)} is more than {self.command.name} takes. "
                f"It goes: {self.command.usage}, with double quotes around a name that has spaces."
            )
