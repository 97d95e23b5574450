"""What a player can draw when the story needs a push."""

import re

from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.core.values import loosely, read_word
from djinn_rules.solo import lists, oracle
from djinn_rules.solo.tables import Drawing
from djinn_tui.commands.language.args import Word
from djinn_tui.commands.language.words import Words
from djinn_tui.commands.verbs import flavour
from djinn_tui.library.tables import BACKSTAGE, FLAVOUR, own_tables, tables

# In the order of the menu.
OFFERED = {
    "idea": "An action and a theme, to read as you will.",
    "motive": "What a person wants.",
    "event": "Something unexpected, which may touch your threads or people.",
    "thread": "One of your open threads.",
    "person": "One of your people.",
    "scene": "A place.",
    "complication": "Something goes wrong.",
    "name": "A name for someone new.",
    "twist": "How a back-handed wish turns out.",
}


def names() -> list[str]:
    """All that can be drawn."""
    return list(dict.fromkeys((*OFFERED, *tables())))


def offered(table: Table) -> list[str]:
    """What is meant for the player, their own tables included."""
    empty = {sort for sort in lists.TITLES if not lists.entries(table, sort)} - tables().keys()
    hidden = empty | (BACKSTAGE | {"action", "theme"}) - own_tables().tables.keys()
    hidden |= {FLAVOUR + name for name in BACKSTAGE}
    return [name for name in names() if name not in hidden]


def _spoken(name: str) -> str:
    return " ".join(re.split(r"[\s_-]+", loosely(name)))


def named(typed: str) -> str:
    """The table that a player means. Salt Marsh finds salt-marsh too."""
    alike = [name for name in names() if _spoken(name) == _spoken(typed)]
    try:
        return alike[0] if len(alike) == 1 else read_word(typed, names(), "table")
    except Refusal as error:
        raise Refusal(" ".join((*own_tables().unread, str(error))), error.key) from None


class TableName(Word):
    """All the words before the total. A number that ends a table's name belongs to the name."""

    def take(self, words: Words, table: Table) -> object:
        if words.rest.startswith('"'):
            return words.take()
        name = words.text()
        total = re.search(r"\s+([-+−]?\d+)$", name)
        if total and _spoken(name) not in map(_spoken, names()):
            name, words.rest = name[: total.start()], total[1]
        return name


def _from_list(play: Play, sort: lists.Sort) -> str:
    if not (entries := lists.entries(play.table, sort)):
        raise Refusal(f"That list is empty. Begin it with: {sort} add …")
    return oracle.draw(play, sort, entries)


def _event(play: Play) -> str:
    sorts = [sort for sort in lists.TITLES if lists.entries(play.table, sort)]
    if sort := oracle.generator(play, "event's subject").choice([None, *sorts]):
        return flavour.draw(play, f"{sort}-event", _from_list(play, sort))
    return flavour.draw(play, "event")


def _from_table(play: Play, name: str, total: int | None) -> None:
    drawing = Drawing(play, tables(), real=True)
    text = flavour.about(drawing.text(name, total), "the wisher" if name == "twist" else "")
    rolls = [roll for thrower in drawing.throwers for roll in thrower.rolls]
    play.say("draw", text=text, detail=name, number=drawing.totals.get(name, 0), rolls=rolls)


def draw(play: Play, name: str, total: int | None = None) -> None:
    """A table of the player's own comes before anything else of its name."""
    for fault in own_tables().unread:  # That file may have had a table of this name.
        play.say("warning", text=fault)
    if name in tables() and (name != "event" or total is not None or not tables()[name].dealt):
        _from_table(play, name, total)
        return
    if total is not None:
        raise Refusal(f"{name.capitalize()} is not drawn by number.")
    if name == "event":
        text = _event(play)
    elif name == "idea":
        text = " / ".join(map(Drawing(play, tables()).text, ("action", "theme")))
    else:
        text = _from_list(play, "thread" if name == "thread" else "person")
    play.say("draw", text=text, detail=name)


def surprise(play: Play) -> None:
    try:
        draw(play, "event")
    except Refusal as error:  # A slip in the player's own tables must not cost the answer.
        play.say("warning", text=str(error))
