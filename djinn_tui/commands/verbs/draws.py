"""What a player can draw when the story needs a push."""

from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.solo import lists, oracle
from djinn_rules.solo.tables import Drawing
from djinn_tui.commands.verbs import flavour
from djinn_tui.library.tables import tables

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
# The app draws these itself, and their lines make little sense alone.
# fmt: off
BACKSTAGE = {
    "action", "theme", "thread-event", "person-event", "battle", "riddle", "race", "scratch", "hit",
    "slay", "wound", "disarm", "victory", "setback", "outdone", "elegy", "tale-hit", "tale-scratch",
    "quest-thread", "quest-clue", "quest-beaten", "quest-overrun", "quest-ran", "back-spared",
    "back-fled", "back-won", "peace-made", "peace-refused", "settled",
}
# fmt: on


def names() -> list[str]:
    """All that can be drawn."""
    return list(dict.fromkeys((*OFFERED, *tables())))


def offered(table: Table) -> list[str]:
    """What is meant for the player, their own tables included."""
    empty = {sort for sort in lists.TITLES if not lists.entries(table, sort)} - tables().keys()
    return [name for name in names() if name not in BACKSTAGE and name not in empty]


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
    if name in tables() and (name != "event" or total is not None or not tables()[name].dealt):
        _from_table(play, name, total)
        return
    if total is not None:
        raise Refusal(f"{name.capitalize()} is not drawn by number.")
    if name == "event":
        text = _event(play)
    elif name == "idea":
        text = f"{flavour.draw(play, 'action')} / {flavour.draw(play, 'theme')}"
    else:
        text = _from_list(play, "thread" if name == "thread" else "person")
    play.say("draw", text=text, detail=name)


def surprise(play: Play) -> None:
    try:
        draw(play, "event")
    except Refusal as error:  # A slip in the player's own tables must not cost the answer.
        play.say("warning", text=str(error))
