"""What the players may know: who is there, by what name, and which facts."""

from collections.abc import Mapping
from typing import get_args

from attrs import evolve

from djinn_rules.core.facts import Event, Fact, PublicEvent, Roll
from djinn_rules.core.roster import name_key, split_number
from djinn_rules.core.table import FOES, HEROES, Combatant, Table
from djinn_rules.games import game_of

PUBLIC: frozenset[Event] = frozenset(get_args(PublicEvent))
# What only the heroes do in the open.
FURTIVE: frozenset[Event] = frozenset({"test", "lie", "sneak", "study", "bonus"})


def _public_names(table: Table) -> dict[int, str]:
    """By id. Twins are numbered afresh, since a gap in their numbers would betray the hidden."""
    families: dict[str, list[Combatant]] = {}
    for who in table.characters:
        families.setdefault(name_key(split_number(who.name)[0]), []).append(who)
    names = {}
    for family in families.values():
        seen = sorted((c for c in family if not c.hidden), key=lambda c: split_number(c.name)[1])
        party = all(who.side == HEROES for who in seen)  # Players know their own names.
        for number, who in enumerate(seen, 1):
            stem = split_number(who.name)[0]
            names[who.id] = who.name if party else f"{stem} {number}" if len(seen) > 1 else stem
    return names


class InPublic:
    """The table as it would be with no hidden character at it, and facts as they are told there.

    `table` still holds the foes' numbers. It is for working things out, and never for sending.
    """

    def __init__(self, table: Table) -> None:
        # Passing a hidden turn may roll the next round's order, which must not foretell the dice.
        table = game_of(table).encounters.in_public(evolve(table, seed=0, rolled=0))
        names = _public_names(table)
        seen = [who for who in table.characters if who.id in names]
        cast = tuple(
            evolve(who, name=names[who.id], target=who.target if who.target in names else None)
            for who in seen
        )
        countdowns = tuple(timer for timer in table.countdowns if not timer.hidden)
        self.table = evolve(table, characters=cast, countdowns=countdowns, prepared=(), bench=())
        self.heroes = {who.name for who in cast if who.side == HEROES}
        self._names: Mapping[str, str] = {"": ""} | {who.name: names[who.id] for who in seen}

    def fact(self, fact: Fact) -> Fact | None:
        """One that comes back marked `secret` holds only a hero's own dice against the unseen."""
        names = self._names
        if fact.event not in PUBLIC:
            return None
        if fact.event in FURTIVE and names.get(fact.who) not in self.heroes:
            return None
        rolls = tuple(evolve(roll, who=names.get(roll.who, "")) for roll in fact.rolls)
        named = {fact.who, fact.whom, *(roll.who for roll in fact.rolls)}
        if fact.secret or not named <= names.keys():
            return self._own_dice(names.get(fact.who, ""), rolls) if fact.whom else None
        text = fact.text
        if fact.event == "end" and text not in ("", HEROES, FOES):
            text = "other side"  # They have been cleared away, and may never have been seen.
        return evolve(fact, who=names[fact.who], whom=names[fact.whom], text=text, rolls=rolls)

    def _own_dice(self, doer: str, rolls: tuple[Roll, ...]) -> Fact | None:
        def thrower(roll: Roll) -> str:
            return doer if roll.how == "above" else roll.who  # A red die names its target.

        hero = next((thrower(roll) for roll in rolls if thrower(roll) in self.heroes), None)
        own = tuple(roll for roll in rolls if thrower(roll) == hero)
        return Fact("contest", hero, rolls=own, secret=True) if hero else None
