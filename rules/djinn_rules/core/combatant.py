"""What a character is in either game. Each game adds its own numbers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from attrs import evolve, field, frozen
from typing_extensions import TypeVar

from djinn_rules.core.values import (
    ABOUT,
    HEROES,
    Between,
    Count,
    Limit,
    Name,
    Stat,
    Temperament,
    Title,
)

Status = Literal["fighting", "away", "yielded", "out", "defeated", "slain", "wounded", "disarmed"]


STANDING: tuple[Status, ...] = ("fighting", "away")  # Their side has not lost.


UNBEATEN: tuple[Status, ...] = ("fighting", "away", "yielded")  # They could yet fight on.


Until = Literal["encounter", "story", "lifted"]


@frozen
class Condition:
    """A named state of a character, which may shift stats and may wear off (B1)."""

    name: Name
    shifts: dict[Stat, Annotated[int, Between(-6, 6)]] = field(factory=dict)
    ends_after_round: Count | None = None
    until: Until = "encounter"
    turn_of: Count | None = None  # It ends earlier in its last round, as this one's turn begins.
    counts_from: Count = 0  # Its first full round, if it was set in the middle of the one before.


BONUS = Between(-3, 3)


@frozen
class Bonus:
    """What the Sultan adds to one roll: the next of any stat, or the next of `stat` (B7)."""

    amount: Annotated[int, BONUS]
    stat: Stat | None = None


@frozen(kw_only=True, eq=False, repr=False)  # Each game's own class makes those.
class Combatant(ABC):
    """What the characters of both games have. Each game narrows `kind` and `status`."""

    id: Count
    name: Name
    kind: str
    side: Name
    limit: Limit
    status: Status = "fighting"
    target: Count | None = None
    conditions: tuple[Condition, ...] = ()
    bonus: Bonus | None = None
    hidden: bool = False
    alias: Title = ""  # What the Sultan would have the players call them.
    seen_as: Title = ""  # What the players have called a foe since they first saw them.
    on_stage: bool = False  # They have been in a fight or an open roll, or were revealed.
    auto: bool = False
    temperament: Temperament = "bold"
    retreated_in: Count = 0
    tricks: Count = 0  # Tried in this encounter (B9).
    about: Annotated[str, ABOUT] = ""  # The Sultan's private note.
    benched: bool = False  # Of the story, but not of this encounter (B5). Only `roster` moves them.
    recurring: bool = False  # They came on from the bench, and no ending clears them away.
    watching: bool = False  # They are on the bench for this encounter only.
    own_side: Title = ""  # Their side once this contest among friends is over.

    @property
    @abstractmethod
    def harm(self) -> int:
        """The Hits or scratches taken."""

    @property
    @abstractmethod
    def stats(self) -> dict[Stat, int]: ...

    @property
    def state(self) -> str:
        """The status in this kind's own words."""
        return self.status

    @property
    def is_hero(self) -> bool:
        """Whether they are of the players' party, even while they race another of it."""
        return (self.own_side or self.side) == HEROES

    @property
    def lies_low(self) -> bool:
        return self.status == "away" or self.hidden

    def serving_as(self, stat: Stat) -> Stat:
        """The stat that this kind rolls when `stat` is called for."""
        return stat

    def bonus_on(self, stat: Stat) -> int:
        """What the bonus would add to a contest or a test of `stat`."""
        if self.bonus is None:
            return 0
        named = self.bonus.stat or stat
        return self.bonus.amount if self.serving_as(named) == self.serving_as(stat) else 0

    def after_rolling(self, stat: Stat) -> Self:
        """Without the bonus, if a contest or a test of `stat` would spend it."""
        return self.without_bonus() if self.bonus_on(stat) else self

    def without_bonus(self) -> Self:
        return evolve(self, bonus=None) if self.bonus else self

    def value_of(self, key: str) -> object:
        """A field by its name, where a stat is the one that this kind rolls."""
        for stat, value in self.stats.items():
            if stat == key:
                return value
        return getattr(self, key)


C = TypeVar("C", bound=Combatant)


C_co = TypeVar("C_co", bound=Combatant, covariant=True, default=Combatant)


def in_places(cast: Iterable[C]) -> tuple[C, ...]:
    """A cast in the order in which a table keeps it, with the bench last."""
    return tuple(sorted(cast, key=lambda who: who.benched))


def shifted(base: int, stat: Stat, conditions: Iterable[Condition], top: int) -> int:
    """A stat as its conditions shift it, within 1 and the game's top (B1)."""
    return max(1, min(top, base + sum(held.shifts.get(stat, 0) for held in conditions)))
