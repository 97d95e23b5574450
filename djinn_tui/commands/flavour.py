"""Words drawn from the tables. They never touch the dice."""

from djinn_rules.core.facts import Fact
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES
from djinn_rules.solo import oracle
from djinn_tui.library.tables import tables


def draw(play: Play, table: str, who: str = "") -> str:
    return oracle.draw(play, table, tables()[table]).replace("{who}", who or "someone")


def _table_for(play: Play, fact: Fact) -> str:
    if fact.event == "wish" and fact.outcome == "back-handed":
        return "twist"
    if fact.event in ("hit", "scratch") and play.table.battle:
        # Torn sleeves are for people.
        beasts = (c.name for c in play.table.characters if c.kind in ("monster", "army", "ship"))
        return "hit" if fact.event == "hit" or fact.who in beasts else "scratch"
    if fact.event == "end" and fact.outcome and play.table.difficulty:
        return "victory" if fact.text == HEROES else "setback"
    if fact.event == "fate" and fact.outcome == "spectacular":
        return {"slain": "slay", "wounded": "wound", "disarmed": "disarm"}.get(fact.text, "")
    return ""


def season(play: Play) -> None:
    """Add a line after each blow, spectacular defeat, back-handed wish and solo ending."""
    if not play.table.seasoned:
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
