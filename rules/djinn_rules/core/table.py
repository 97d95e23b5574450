"""What lies on the table in either game. Each game adds its own characters and turns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Generic, Literal, overload

from attrs import field, frozen
from typing_extensions import TypeVar

from djinn_rules.core.combatant import (
    STANDING,
    UNBEATEN,
    C_co,
    Combatant,
    Condition,
)
from djinn_rules.core.objective import Deadline, Objective
from djinn_rules.core.plan import Adventure, Countdown, Prepared
from djinn_rules.core.scene import Recital
from djinn_rules.core.values import FOES as FOES
from djinn_rules.core.values import HEROES as HEROES
from djinn_rules.core.values import (
    Between,
    Count,
    Title,
)

Manner = Literal["battle", "race", "debate", "contest"]


V = TypeVar("V")


def replaced(items: Iterable[V], old: V, new: V) -> tuple[V, ...]:
    return tuple([new if item is old else item for item in items])


class Storyline(ABC):
    """What tales and quests keep at a table. The games ask it only these questions."""

    __slots__ = ()

    @property
    @abstractmethod
    def in_tale(self) -> bool: ...

    @property
    @abstractmethod
    def self_played(self) -> bool:
        """Whether a fight plays itself from one decision to the next."""

    @abstractmethod
    def objective(self, table: "Table") -> Objective | None: ...

    @abstractmethod
    def past_deadline(self, missed: bool, escaped: bool) -> "Storyline": ...

    @abstractmethod
    def after_fight(self) -> "Storyline | None":
        """Without all that belonged to the present fight."""


class TableRules:
    """The choices that a table has made. Each game has its own."""

    __slots__ = ()


@frozen(kw_only=True, eq=False, repr=False)  # Each game's own class makes those.
class Table(Generic[C_co]):
    """The whole state of a game at one moment. Every step makes a new one."""

    game: ClassVar[str]

    rules: TableRules = field(factory=TableRules)
    title: Title = ""
    scene: Title = ""
    story: Annotated[int, Between(1, 2**63)] = 1
    round: Count = 0
    everyone: tuple[C_co, ...] = ()  # The whole cast: those at the table, and then the bench.
    threads: tuple[str, ...] = ()  # The journal's two lists, which the oracle can draw from.
    people: tuple[str, ...] = ()
    countdowns: tuple[Countdown[C_co], ...] = ()
    prepared: tuple[Prepared[C_co], ...] = ()
    adventures: tuple[Adventure[C_co], ...] = ()  # The one imported last comes last.
    present: Title = ""  # The prepared encounter that was brought last in this story.
    recital: Recital | None = None
    storyline: Storyline | None = None
    encounters: Count = 0  # Ended in this story.
    difficulty: Literal["", "easy", "fair", "deadly"] = ""  # Set in solo play.
    flavour: bool | None = True  # With None, it is on in solo play only.
    seed: int = 0
    rolled: Count = 0
    last_id: Count = 0
    numbered: dict[str, Count] = field(factory=dict)  # The last number given to each name.
    numbers_seen: dict[str, Count] = field(factory=dict)  # The same, as the players count.
    drawn: dict[str, Count] = field(factory=dict)  # Draws made from each table of flavour.

    @cached_property
    def by_id(self) -> Mapping[int | None, C_co]:
        return {who.id: who for who in self.everyone}

    @cached_property
    def characters(self) -> tuple[C_co, ...]:
        """Those who are at the table."""
        return tuple([who for who in self.everyone if not who.benched])

    @cached_property
    def bench(self) -> tuple[C_co, ...]:
        return self.everyone[len(self.characters) :]

    def benched(self, who: Combatant) -> bool:
        """Whether `who` is on the bench now, however old that copy of them is."""
        return who.id in self.by_id and self.by_id[who.id].benched

    @property
    def in_tale(self) -> bool:
        return self.storyline is not None and self.storyline.in_tale

    @property
    def self_played(self) -> bool:
        return self.storyline is not None and self.storyline.self_played

    @cached_property
    def objective(self) -> Objective | None:
        return self.storyline.objective(self) if self.storyline else None

    @property
    def deadline(self) -> Deadline | None:
        return self.objective.deadline if self.objective else None

    @property
    def clock(self) -> Countdown[C_co] | None:
        """The deadline's countdown, while it runs."""
        name = self.deadline.countdown if self.deadline else None
        return next((timer for timer in self.countdowns if timer.name == name), None)

    @property
    def running(self) -> bool:
        return self.round > 0

    @property
    def manner(self) -> Manner:
        return "battle"

    @property
    def battle(self) -> bool:
        """False in a race or a debate, where gear is idle and nobody is slain."""
        return self.manner == "battle"

    @property
    def is_solo(self) -> bool:
        return bool(self.difficulty)

    @property
    def has_flavour(self) -> bool:
        return self.is_solo if self.flavour is None else self.flavour

    @property
    def listed(self) -> Sequence[C_co]:
        """The characters as a list shows them: in their order, but with the fallen last."""
        return sorted(self.in_order, key=self.has_fallen)

    @property
    def in_order(self) -> Sequence[C_co]:
        """The characters side by side, from the heroes. A game with turns goes by those."""
        sides = list(dict.fromkeys([HEROES, *(who.side for who in self.characters)]))
        return sorted(self.characters, key=lambda who: sides.index(who.side))

    def has_fallen(self, who: Combatant) -> bool:
        """Whether they are out of the present encounter for good, with no fate still owed."""
        return self.running and who.status not in UNBEATEN and who.status != "defeated"

    @property
    def actor(self) -> C_co | None:
        """Whose turn it is, in a game that has turns."""
        return None

    @property
    def defeated(self) -> C_co | None:
        """Whose fate is owed, in a game that has fates."""
        return None

    def rounds_to_recover(self, who: Combatant) -> int | None:
        """The quiet rounds still needed, in a game where harm fades (S17)."""
        return None

    def has_acted(self, who: Combatant) -> bool:
        """Whether their attack or, in a game with turns, their turn is spent this round."""
        return False

    def is_up(self, who: Combatant) -> bool:
        """Whether it is their turn or, in a game with no turns, their attack is still to come."""
        return who is self.actor

    @property
    def mid_round(self) -> bool:
        """Whether anybody has acted in this round, so that it is no longer a full one (B1)."""
        return any(map(self.has_acted, self.everyone))

    def rounds_left(self, last_round: int) -> int:
        """The rounds up to the end of that one, counting the present one."""
        return max(1, last_round + 1 - max(1, self.round))

    @overload
    def left_on(self, timer: Countdown[Combatant]) -> int: ...
    @overload
    def left_on(self, timer: Condition) -> int | None: ...
    def left_on(self, timer: Condition | Countdown[Combatant]) -> int | None:
        """The full rounds that a timer has left, which is the number that every screen shows."""
        if timer.ends_after_round is None:
            return None
        return max(1, timer.ends_after_round + 1 - max(1, self.round, timer.counts_from))

    @cached_property
    def standing_sides(self) -> list[str]:
        return list(dict.fromkeys(who.side for who in self.characters if who.status in STANDING))


T = TypeVar("T", bound=Table)
T_co = TypeVar("T_co", bound=Table, covariant=True, default=Table)
