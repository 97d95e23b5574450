"""A stunt, which is anything that a player thinks up (B8)."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.values import Stat

Prize = Literal["harm", "stall"]
PRIZES: tuple[Prize, ...] = ("harm", "stall")


class Stunt(NamedTuple):
    """The doer's stat, the foe's, and what success wins. With no prize, the story decides."""

    stat: Stat
    against: Stat
    prize: Prize | None = None

    def wear(self, who: Combatant) -> int:
        """What its first roll loses. Only a stunt with a prize is a trick (B9)."""
        return who.tricks if self.prize else 0


class Idea(NamedTuple):
    """A stunt that the app suggests, with a few words on how it might look."""

    title: str
    stunt: Stunt


DIALOGUE = "Pause for dialogue"


def suggested(
    stunts: Mapping[str, Stunt], dialogue: Stunt, chance: Callable[[Stunt], Fraction]
) -> list[Idea]:
    """The likeliest of a game's usual `stunts` first, and its pause for `dialogue` last."""
    ideas = [Idea(title, stunt) for title, stunt in stunts.items()]
    ideas.sort(key=lambda idea: chance(idea.stunt), reverse=True)
    return [*ideas, Idea(DIALOGUE, dialogue)]
