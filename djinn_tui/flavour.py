"""Words drawn from the tables. They never touch the dice."""

from typing import Any

from djinn_rules import oracle
from djinn_rules.facts import Fact
from djinn_rules.play import Play
from djinn_rules.refusal import Refusal
from djinn_tui import library


def draw(play: Play[Any], table: str, who: str = "") -> str:
    return oracle.draw(play, table, library.tables()[table]).replace("{who}", who or "someone")


def _table_for(play: Play[Any], fact: Fact) -> str:
    if fact.event == "wish" and fact.outcome == "back-handed":
        return "twist"
    if fact.event == "scratch" and play.table.battle:
        cast = play.table.characters
        return (
            "scratch" if any(c.name == fact.who and c.kind in ("hero", "foe") for c in cast) else ""
        )
    if fact.event == "fate" and fact.outcome == "spectacular":
        return {"slain": "slay", "wounded": "wound", "disarmed": "disarm"}.get(fact.text, "")
    return ""


def season(play: Play[Any]) -> None:
    """Follow each scratch, spectacular defeat and back-handed wish with a line about it."""
    if not play.table.flavour:
        return
    seasoned = []
    try:
        for fact in play.facts:
            seasoned.append(fact)
            if table := _table_for(play, fact):
                seasoned.append(Fact("flavour", text=draw(play, table, fact.who), secret=True))
    except Refusal as error:  # A slip in the Sultan's own tables must not cost a move.
        play.say("warning", text=str(error))
    else:
        play.facts = seasoned
