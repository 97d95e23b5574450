"""What rides on a fight of a tale or a quest, and what a quest leaves behind."""

from typing import Literal

from attrs import frozen

from djinn_rules.core.values import Count, Name, Title
from djinn_rules.tales.model import Brief, Clock, Prose, WrittenStunt

FightResult = Literal["won", "beaten", "ran", "too late"]
EpisodeEnding = Literal[
    FightResult, "overrun"
]  # The last is to be beaten by a fallen leader's band.
# The rival lost in one of four ways, or won: by blows, as the heroes left, on time, or in a tale.
RivalParting = Literal["spared", "beaten", "wounded", "fled", "won", "left", "late", "prevailed"]


@frozen
class Stakes:
    """The present fight's clock, and its stunts."""

    leader: Count  # The id of the foe on whom stunts are tried.
    led: bool  # Whether beating that one wins the fight.
    clock: Clock | None = None
    stunts: tuple[WrittenStunt, ...] = ()
    late: bool = False  # The clock ran out on the heroes.
    escaped: bool = False  # It ran out after the foes had run, so they are gone for good.
    clinched: bool = False  # A stunt made the foes yield.
    tried: tuple[Count, ...] = ()  # The numbers of the stunts that are spent, from 1.
    band_fate: str = ""  # What the player has chosen for a defeated follower.


@frozen
class Episode:
    """A set piece that is being played, with its words for each way of ending."""

    title: Name
    goal: Brief
    foe: Name
    endings: dict[EpisodeEnding, Prose]
    solo: bool = True  # False if a Sultan has brought it, and plays its foes.
    settled: str = ""  # For a rival who has come back, what is told when the score is settled.
    nature: Title = ""  # The foe's.
    forfeit: str = ""  # The entry of a friend who is gone from the story, if this is lost.
    epitaph: str = ""  # What would follow a hero's name on the stone.
    buried: tuple[Count, ...] = ()  # The ids of those who were dead before it began.
