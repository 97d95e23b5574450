"""Commands for keeping a journal."""

from collections.abc import Iterable
from typing import Annotated, Literal

from djinn_rules.core.facts import Fact
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, plural
from djinn_rules.core.table import Table
from djinn_rules.core.values import NOTE, Between, Letters
from djinn_rules.solo import free_dice, lists
from djinn_saves.format.history import Step
from djinn_saves.story import notes
from djinn_tui.commands.language.args import OneOf, Rest, Whole
from djinn_tui.commands.language.command import Command, command

NotesBack = Annotated[int, Whole("how many notes back", Between(1, 10**9))]


class Aside(Command):
    """It is the journal's business, so it can be done at any moment of a fight."""

    aside = True

    def may_precede_fate(self, table: Table) -> bool:
        return True


@command("roll DICE", "Roll free dice, such as 2d6+1, d66 or 4d6kh3, with any label after them.")
class RollDice(Aside):
    dice: Annotated[str, Rest("the dice", Letters(1, 100))]

    def run(self, play: Play) -> None:
        free_dice.roll(play, self.dice)


@command("thread add|close TEXT", "Open a thread of the story, or close one.")
class Thread(Aside):
    way: Annotated[Literal["add", "close"], OneOf("word", ("add", "close"))]
    text: Annotated[str, Rest("the thread", Letters(1, NOTE.most))]

    def run(self, play: Play) -> None:
        _change(play, "thread", self.text, adding=self.way == "add")


@command("person add|drop NAME", "Put someone on the journal's list of people, or take them off.")
class ListPerson(Aside):
    way: Annotated[Literal["add", "drop"], OneOf("word", ("add", "drop"))]
    text: Annotated[str, Rest("the person", Letters(1, NOTE.most))]

    def run(self, play: Play) -> None:
        _change(play, "person", self.text, adding=self.way == "add")


def _change(play: Play, sort: lists.Sort, text: str, adding: bool) -> None:
    """A tale may have put a longer entry on the list than a player can, and it must come off."""
    if adding:
        lists.add(play, sort, lists.ENTRY.check(text, f"The {sort}"))
    else:
        lists.strike(play, sort, text)


class OnANote(Aside):
    """It needs the history, so the open game carries it out."""

    def fact(self, newest_first: Iterable[Step]) -> Fact:
        raise NotImplementedError

    def run(self, play: Play) -> None:
        raise Refusal(f"{self.verb} cannot be part of another command.")


def _note(newest_first: Iterable[Step], back: int) -> notes.Written:
    count = 0
    for count, note in enumerate(notes.written(newest_first), 1):
        if count == back:
            return note
    raise Refusal(f"This save holds {plural(count, 'note')}, so there is none {back} back.")


@command("reword BACK TEXT", "Give an old note new words. BACK counts notes, and 1 is the last.")
class Reword(OnANote):
    back: NotesBack
    text: Annotated[str, Rest("a note", NOTE)]

    def fact(self, newest_first: Iterable[Step]) -> Fact:
        return _note(newest_first, self.back).reworded(self.text)


@command("strike BACK", "Strike an old note out of the log and the chronicle.")
class Strike(OnANote):
    back: NotesBack

    def fact(self, newest_first: Iterable[Step]) -> Fact:
        return _note(newest_first, self.back).reworded("")
