"""What is said over a hero who has died. It is made only of what happened."""

from collections.abc import Sequence

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import listing
from djinn_rules.core.table import Table
from djinn_rules.tales import casting, memory

MOST_MOURNERS = 3


def _mourners(table: Table) -> str:
    here = (e for e in memory.friends(table) if not casting.natures_of(table, e) & casting.ABSENT)
    names = [casting.name_in(entry) for entry in here][-MOST_MOURNERS:]
    if not names:
        return "Strangers dig the grave, and do it properly."
    if len(names) == 1:
        return f"{names[0]} pays for the stone, and does not haggle."
    return f"{listing(names)} share the cost of the stone, and quarrel over the wording."


def _enemy(table: Table, victor: str) -> str:
    others = (rival.who.name for rival in memory.open_rivals(table) if rival.who.name != victor)
    if not (name := next(others, "")):
        return ""
    return f"{name}, who had a score to settle, comes a long way to read it, and feels cheated."


def epitaph(table: Table, dead: Sequence[Combatant], words: str, victor: str) -> list[str]:
    """Its paragraphs. The `words` follow the names on the stone, as in "who held the door"."""
    verb = "lies" if len(dead) == 1 else "lie"
    stone = f"“Here {verb} {listing(who.name for who in dead)}, {words.rstrip('.')}.”"
    return list(filter(None, (f"{_mourners(table)} It says: {stone}", _enemy(table, victor))))
