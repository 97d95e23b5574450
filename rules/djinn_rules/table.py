"""What lies on the table in either game. Each game adds its own characters and turns."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Literal, Protocol, TypeVar

import attrs
from attrs import field, frozen

from djinn_rules.values import Between, Count, Name, Note, Temperament, Title

HEROES = "heroes"
FOES = "foes"
STANDING = ("fighting", "away")

Until = Literal["encounter", "story", "lifted"]


@frozen
class Condition:
    name: Name
    shifts: dict[str, Annotated[int, Between(-6, 6)]] = field(factory=dict)
    ends_after_round: Count | None = None
    until: Until = "encounter"


class Member(Protocol):
    """What shared code may know of a character in either game."""

    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def status(self) -> str: ...
    @property
    def limit(self) -> int: ...
    @property
    def harm(self) -> int: ...
    @property
    def stats(self) -> dict[str, int]: ...
    @property
    def target(self) -> int | None: ...
    @property
    def conditions(self) -> tuple[Condition, ...]: ...
    @property
    def hidden(self) -> bool: ...
    @property
    def auto(self) -> bool: ...
    @property
    def temperament(self) -> Temperament: ...


C = TypeVar("C", bound=Member)
V = TypeVar("V")


def changed(value: V, **fields: Any) -> V:
    """`attrs.evolve` for code that is generic in the game."""
    copy: V = attrs.evolve(value, **fields)  # type: ignore[misc]
    return copy


def shifted(base: int, stat: str, conditions: Iterable[Condition], top: int) -> int:
    """B1: conditions shift a number, within 1 and the game's top."""
    return max(1, min(top, base + sum(held.shifts.get(stat, 0) for held in conditions)))


@frozen
class Countdown(Generic[C]):
    name: Name
    ends_after_round: Count
    hidden: bool = False
    brings: tuple[C, ...] = ()


@frozen
class Prepared(Generic[C]):
    """An encounter in the drawer. Its timers count from round 0."""

    name: Name
    characters: tuple[C, ...] = ()
    countdowns: tuple[Countdown[C], ...] = ()
    notes: tuple[Note, ...] = ()


@frozen(kw_only=True)
class Table(Generic[C]):
    game: ClassVar[str]

    rules: Any = None  # Each game has its own.
    title: Title = ""
    scene: Title = ""
    story: Annotated[int, Between(1, 2**63)] = 1
    round: Count = 0
    characters: tuple[C, ...] = ()
    countdowns: tuple[Countdown[C], ...] = ()
    prepared: tuple[Prepared[C], ...] = ()
    encounters: Count = 0  # Ended in this story.
    difficulty: Literal["", "easy", "fair", "deadly"] = ""  # Set in solo play.
    flavour: bool = True
    seed: int = 0
    rolled: Count = 0
    last_id: Count = 0
    numbered: dict[str, Count] = field(factory=dict)  # The last number given to each name.
    drawn: dict[str, Count] = field(factory=dict)  # Draws made from each table of flavour.

    @cached_property
    def by_id(self) -> dict[int | None, C]:
        return {who.id: who for who in self.characters}

    @property
    def running(self) -> bool:
        return self.round > 0

    @property
    def listed(self) -> list[C]:
        """The characters as a list shows them."""
        return list(self.characters)

    @property
    def fate_owed(self) -> bool:
        return False

    @cached_property
    def standing_sides(self) -> list[str]:
        return list(dict.fromkeys(who.side for who in self.characters if who.status in STANDING))

    @property
    def winner(self) -> str | None:
        sides = self.standing_sides
        return sides[0] if self.running and len(sides) == 1 else None
