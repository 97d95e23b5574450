"""Carrying a character into the other game (B3)."""

from djinn_rules.core.combatant import Combatant
from djinn_rules.djinn.model import HITS, TOP, Character
from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.swordplay.model import Fighter


def cross(who: Combatant) -> Combatant:
    """The same character in the other game, with no harm and no id yet."""
    if isinstance(who, Character):
        return Fighter(
            id=0,
            name=who.name,
            kind="monster",
            side=who.side,
            limit=KINDS["monster"].limit,
            strength=who.fire + 1,
            grace=who.sand + 1,
            skill=who.glass + 1,
            sorcery=who.wish + 1,
            hidden=who.hidden,
            alias=who.alias,
            temperament=who.temperament,
        )
    lowered = {stat: max(1, min(TOP, rank - 1)) for stat, rank in who.stats.items()}
    return Character(
        id=0,
        name=who.name,
        kind="man",
        side=who.side,
        limit=HITS["man"],
        fire=lowered["strength"],
        stone=lowered["strength"],
        sand=lowered["grace"],
        glass=lowered["skill"],
        hidden=who.hidden,
        alias=who.alias,
        temperament=who.temperament,
    )
