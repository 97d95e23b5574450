"""Words drawn from the tables. They never touch the dice."""

from collections.abc import Collection, Sequence

from attrs import evolve

from djinn_rules.core.facts import Fact
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES, Table
from djinn_rules.solo.tables import Drawing
from djinn_rules.tales.state import tales_of
from djinn_tui.library.tables import sound_tables_for, tables_for

BLOWS = ("hit", "scratch")
HUSHED = ("start", "harry", "restart")


def draw(play: Play, table: str, who: str = "", sparing: Collection[str] = ()) -> str:
    """The blanks in `sparing` are left for the caller to fill, though tables have their names."""
    known = {name: each for name, each in sound_tables_for(table).items() if name not in sparing}
    return about(Drawing(play, known).text(table), who)


def about(text: str, who: str) -> str:
    return text.replace("{who}", who or "someone")


def fells(facts: Sequence[Fact], at: int) -> bool:
    """Whether the fact at that place is a blow after which its victim does not fight on."""
    blow = facts[at]
    for fact in facts[at + 1 : at + 6] if blow.event in BLOWS else ():
        if fact.event in ("out", "defeat", "fate"):
            return blow.who_id == (fact.whom_id if fact.event == "defeat" else fact.who_id)
        if fact.rolls or fact.event in BLOWS:
            break
    return False


def _ending(play: Play, fact: Fact) -> str:
    if any(f.event in ("tale-text", "tale-ending") or f.outcome == "epilogue" for f in play.facts):
        return ""  # The tale or the quest says what came of it.
    if fact.text == HEROES:
        return "victory"
    if fact.manner != "battle":
        return "outdone"
    heroes = (who for who in play.table.characters if who.side == HEROES)
    return "elegy" if all(who.status == "slain" for who in heroes) else "setback"


def _has_a_setting(table: Table) -> bool:
    return table.self_played or tales_of(table).episode is not None


def _table_for(play: Play, at: int) -> str:
    fact = play.facts[at]
    if fact.event == "wish" and fact.outcome == "back-handed":
        return "twist"
    if fact.event == "end" and fact.outcome and play.table.is_solo:
        return _ending(play, fact)
    # Torn sleeves and last couplets are for people.
    beasts = [c.id for c in play.table.characters if c.kind in ("monster", "army", "ship")]
    if fact.event in BLOWS and play.table.battle and not fells(play.facts, at):
        blow = "hit" if fact.event == "hit" or fact.who_id in beasts else "scratch"
        return f"tale-{blow}" if _has_a_setting(play.table) else blow
    if _has_a_setting(play.table):
        return ""  # It has no awnings or chandeliers to fall through, unless it says so itself.
    if fact.event == "fate" and fact.outcome == "spectacular" and fact.who_id not in beasts:
        return {"slain": "slay", "wounded": "wound", "disarmed": "disarm"}.get(fact.text, "")
    return ""


def hush(play: Play, before: Table) -> None:
    """Keep a Sultan's bookkeeping out of a solo player's log."""
    if before.is_solo:
        play.facts[:] = (fact for fact in play.facts if fact.event != "cleared")
    if before.self_played or play.table.self_played:
        play.facts[:] = (evolve(f, outcome="tale") if f.event in HUSHED else f for f in play.facts)


def is_hushed(fact: Fact) -> bool:
    return fact.event in HUSHED and fact.outcome == "tale"


def add_lines(play: Play) -> None:
    """Add a line after each blow, spectacular defeat, back-handed wish and solo ending."""
    if play.table.flavour is False:
        return
    flavoured = []
    try:
        for at, fact in enumerate(play.facts):
            flavoured.append(fact)
            table = _table_for(play, at)
            # A twist is part of the wish (D17), so a Sultan gets it without asking for flavour.
            if table and (play.table.has_flavour or table == "twist"):
                text = Drawing(play, tables_for(table)).text(table)
                line = Fact("flavour", fact.who, who_id=fact.who_id, text=text, detail=table)
                flavoured.append(evolve(line, secret=True))
    except Refusal as error:  # A slip in the Sultan's own tables must not cost a move.
        play.say("warning", text=str(error))
    else:
        play.facts = flavoured
