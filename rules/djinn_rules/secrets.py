"""What the players may see."""

from collections.abc import Iterable

from attrs import evolve

from djinn_rules.core.facts import Event, Fact
from djinn_rules.core.table import HEROES, Table
from djinn_rules.games import game_of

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


def public_table(table: Table) -> Table:
    """The table as it would be with no hidden character at it."""
    table = game_of(table).in_public(table)
    seen = {who.id for who in table.characters if not who.hidden}
    cast = tuple(
        who if who.target in seen else evolve(who, target=None)
        for who in table.characters
        if who.id in seen
    )
    countdowns = tuple(timer for timer in table.countdowns if not timer.hidden)
    return evolve(table, characters=cast, countdowns=countdowns, prepared=())


def public_facts(table: Table, facts: Iterable[Fact]) -> list[Fact]:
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
