"""A spell, which the grimoire supplies to any game that has casters."""

from collections.abc import Callable
from typing import Annotated, Literal

from attrs import field, frozen

from djinn_rules.core.values import Between, Characteristic, Name

SpellEffect = Literal["scratch", "bind", "veil", "mend", "condition"]


@frozen
class Spell:
    """An entry of the grimoire (H7). A caster carries a copy, so that a save stands alone."""

    name: Name
    effect: SpellEffect
    friendly: bool = False
    once: bool = False
    shifts: dict[Characteristic, Annotated[int, Between(-6, 6)]] = field(factory=dict)
    rounds: Annotated[int, Between(0, 99)] = 3
    about: str = ""


Grimoire = Callable[[str], Spell]  # Finds a spell by its name.
