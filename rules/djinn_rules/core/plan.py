"""What is set up ahead of time: countdowns, prepared encounters and adventures."""

from typing import Generic, Literal

from attrs import frozen

from djinn_rules.core.combatant import C_co, Combatant
from djinn_rules.core.scene import Origin, Paragraph
from djinn_rules.core.values import (
    Count,
    Name,
    Note,
)

Quest = Literal["battle", "riddle", "race"]


Difficulty = Literal["easy", "fair", "deadly"]


@frozen
class Countdown(Generic[C_co]):
    """A named timer on the encounter, which may bring reinforcements (B2)."""

    name: Name
    ends_after_round: Count
    hidden: bool = False
    brings: tuple[C_co, ...] = ()
    counts_from: Count = 0  # As for a condition.


@frozen
class Cue:
    """One character, or a whole side, who comes on or sits out when a plan is brought."""

    name: Name  # The side, or else what the character was called when the plan was made.
    comes_on: bool
    who_id: Count = 0  # 0 for a side.
    hidden: bool = False

    def is_for(self, who: Combatant) -> bool:
        return who.id == self.who_id if self.who_id else who.side == self.name


@frozen
class Band:
    """Asks for as many like one of a plan's characters as make the fight that hard."""

    who_id: Count
    difficulty: Difficulty


@frozen
class Prepared(Generic[C_co]):
    """An encounter in the drawer. Its timers count from round 0."""

    name: Name
    characters: tuple[C_co, ...] = ()
    countdowns: tuple[Countdown[C_co], ...] = ()
    notes: tuple[Note, ...] = ()
    played: bool = False
    cues: tuple[Cue, ...] = ()
    sort: Quest = "battle"
    bands: tuple[Band, ...] = ()
    text: tuple[Paragraph, ...] = ()
    origin: Origin | None = None

    @property
    def brings_someone(self) -> bool:
        return bool(self.characters) or any(cue.comes_on for cue in self.cues)

    def band_of(self, who: Combatant) -> Difficulty | None:
        return next((band.difficulty for band in self.bands if band.who_id == who.id), None)

    def cue_for(self, who: Combatant) -> Cue | None:
        """One for the character by name overrules one for their side."""
        fitting = (cue for cue in self.cues if cue.is_for(who))
        return max(fitting, key=lambda cue: cue.who_id, default=None)


@frozen
class Adventure(Generic[C_co]):
    """What a game keeps of an adventure, besides the scenes."""

    opening: Prepared[C_co]  # Its title, its introduction and its cast, as the file has them.
    file: Note

    @property
    def title(self) -> str:
        return self.opening.name
