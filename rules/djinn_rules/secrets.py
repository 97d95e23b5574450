"""What the players may see."""

from collections.abc import Iterable
from typing import Any

from djinn_rules.djinn import turns
from djinn_rules.djinn.model import DjinnTable
from djinn_rules.facts import Event, Fact
from djinn_rules.play import Play
from djinn_rules.table import HEROES, Table, changed

# Listed one by one, so that a new kind of fact is private until someone decides otherwise.
# fmt: off
PUBLIC: frozenset[Event] = frozenset({
    "start", "end", "end-story", "flee", "return", "yield", "condition-ends", "countdown-ends",
    "test", "contest", "attack", "hit", "out", "wish", "healed-hit", "exchange", "shot",
    "parting-blow", "scratch", "armour-damaged", "unhorsed", "defeat", "spectacular", "fate",
    "recover", "no-mercy", "mount", "dismount", "study", "hide", "sneak", "lie", "spell",
    "backlash", "bound", "mended", "add", "initiative",
})
# fmt: on

# What only the heroes do in the open.
FURTIVE: frozenset[Event] = frozenset({"test", "lie", "sneak", "study"})


def public_table(table: Table[Any]) -> Table[Any]:
    """The table as it would be with no hidden character at it."""
    if isinstance(table, DjinnTable):
        table = _past_hidden_turns(table)
    seen = {who.id for who in table.characters if not who.hidden}
    cast = tuple(
        who if who.target in seen else changed(who, target=None)
        for who in table.characters
        if who.id in seen
    )
    countdowns = tuple(timer for timer in table.countdowns if not timer.hidden)
    return changed(table, characters=cast, countdowns=countdowns, prepared=())


def public_facts(table: Table[Any], facts: Iterable[Fact]) -> list[Fact]:
    seen = {"", *(who.name for who in table.characters if not who.hidden)}
    heroes = {who.name for who in table.characters if who.side == HEROES}
    return [
        fact
        for fact in facts
        if fact.event in PUBLIC
        and (fact.event not in FURTIVE or fact.who in heroes)
        and not fact.secret
        and seen.issuperset((fact.who, fact.whom, *(roll.who for roll in fact.rolls)))
    ]


def _past_hidden_turns(table: DjinnTable) -> DjinnTable:
    """Show the turn where it will be once the hidden have passed, so no pause betrays them."""
    if not any(who.status == "fighting" and not who.hidden for who in table.characters):
        return changed(table, turn=None)
    play = Play(table)
    while (actor := play.table.actor) and actor.hidden:
        turns.end_turn(play)
    return play.table
