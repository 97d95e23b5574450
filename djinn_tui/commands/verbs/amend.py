"""The command that amends a past step (B6). The package `amending` carries it out."""

from typing import Annotated, Literal

from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.core.values import Between
from djinn_tui.commands.language.args import Maybe, Whole, Word
from djinn_tui.commands.language.command import Command, command
from djinn_tui.commands.language.words import Words

AmendWay = Literal["dice", "replace", "drop", "insert"]


class LaterCommand(Word):
    """Read later, against the table as it was then."""

    def take(self, words: Words, table: Table) -> object:
        text, words.rest = words.rest, ""
        return text

    def write(self, value: object) -> str:
        return str(value)


@command(
    "amend BACK [skipping] [drop|COMMAND|insert COMMAND]",
    "Give a past step other dice, drop it, replace it, or put one before it.",
)
class Amend(Command):
    """It needs the history, so the open game carries it out."""

    back: Annotated[int, Whole("how many steps back", Between(1, 10**9))]
    skipping: Annotated[Literal["skipping"] | None, Maybe("word", ["skipping"])] = None
    way: Annotated[Literal["drop", "insert"] | None, Maybe("word", ["drop", "insert"])] = None
    line: Annotated[str, LaterCommand("a command")] = ""

    def run(self, play: Play) -> None:
        raise Refusal("amend cannot be part of another command.")
