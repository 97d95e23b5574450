"""What rides on a fight of a tale or a quest, and what a quest leaves behind."""

from typing import Literal

from attrs import frozen

from djinn_rules.core.values import Count, Name
from djinn_rules.tales.model import Brief, Clock, Prose, WrittenStunt

FightResult = Literal["won", "beaten", "ran", "too late"]
EpisodeEnding = Literal[
    FightResult, "overrun"
]  # The last is to be beaten by a fallen leader's band.
RivalParting = Literal["spared", "fled", "won"]


@frozen
class Stakes:
    """The present fight's clock, and the stunts that are still to be tried."""

    leader: Count  # The id of the foe on whom stunts are tried.
    led: bool  # Whether beating that one wins the fight.
    clock: Clock | None = None
    stunts: tuple[WrittenStunt, ...] = ()
    late: bool = False  # The clock ran out on the heroes.
    escaped: bool = False  # It ran out after the foes had run, so they are gone for good.
    clinched: bool = False  # A stunt made the foes yield.


@frozen
class Episode:
    """A set piece that is being played, with its words for each way of ending."""

    title: Name
    goal: Brief
    foe: Name
    endings: dict[EpisodeEnding, Prose]
    solo: bool = True  # False if a Sultan has brought it, and plays its foes.
    settled: str = ""  # For a rival who has come back, what is told when the score is settled.
