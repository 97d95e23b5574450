"""A fight cut down to small integers, so that it can be played thousands of times a second."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Sequence
from fractions import Fraction
from typing import Generic, Protocol, TypeVar

from djinn_rules.core import timers
from djinn_rules.core.table import STANDING, C_co, Table

R = TypeVar("R")
S = TypeVar("S", bound=Sequence[int])

# Long sums yield now and then, so that one that is no longer wanted can be dropped.
Work = Generator[None, None, R]
Share = Fraction | float  # A Fraction in exact sums, and a float in quick ones.
AsShare = Callable[[Fraction], Share]

# The first row holds the blows each character can still take, or one of the marks below.
# The last holds the clock: rounds gone by, which stops counting once nothing depends on it.
State = list[list[int]]
DOWN, SLAIN, AWAITED = 0, -1, -2
NOBODY = -1


def blows_left(state: Sequence[S]) -> S:
    return state[0]


def finish(work: Work[R]) -> R:
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: R = stop.value
            return result


class Luck(Protocol):
    """Decides each chance: at random in a simulation, or every way in an exact sum."""

    def chance(self, p: Share) -> bool: ...
    def die(self) -> int: ...


class Sketch(ABC, Generic[C_co]):
    """A fast model of one fight, which the odds branch or sample a round at a time.

    All but the craven fight to the finish. A `pair` fight each other alone.
    """

    def __init__(
        self, table: Table[C_co], number: AsShare, pair: Sequence[C_co], unsettled: int
    ) -> None:
        """`unsettled` counts the rounds in which actions are already spent."""
        self.number = number
        self.duel = bool(pair)
        self.now = max(1, table.round)
        present = pair or [who for who in table.characters if who.status in STANDING]
        due = [] if pair else [(c, who) for c in table.countdowns for who in c.brings]
        self.cast: Sequence[C_co] = [*present, *(who for _, who in due)]
        self.present = len(present)
        # In a duel both fight on. Otherwise the craven yield one blow early.
        self.craven = [not pair and c.temperament == "craven" and c.limit > 1 for c in self.cast]
        self.limits = [
            who.limit - 1 if craven else who.limit
            for who, craven in zip(self.cast, self.craven, strict=True)
        ]
        self.arrives = [0] * len(present) + [self._clock_after(c.ends_after_round) for c, _ in due]
        self.sides = ["a", "b"] if pair else [who.side for who in self.cast]
        held = [h for who in self.cast for h in who.conditions if h.shifts]
        ends = [h.ends_after_round for h in held if h.ends_after_round is not None]
        ends += [h.ends_after_round - 1 for h in held if h.turn_of and h.ends_after_round]
        self.changes = sorted({0, *self.arrives, *map(self._clock_after, ends)})
        self.horizon = max(self.changes[-1], unsettled)
        self.phases = [
            max(c for c in self.changes if c <= clock) for clock in range(self.horizon + 1)
        ]

    def _clock_after(self, last_round: int) -> int:
        return max(1, min(last_round + 1 - self.now, 200))

    def at(self, index: int, phase: int) -> C_co:
        who = self.cast[index]
        return timers.in_round(who, self.now + phase) if phase else who

    def foes_of(self, index: int) -> list[int]:
        return [other for other, side in enumerate(self.sides) if side != self.sides[index]]

    def first_targets(self) -> list[int]:
        if self.duel:
            return [1, 0]
        places = {who.id: index for index, who in enumerate(self.cast[: self.present])}
        held = [places.get(who.target or 0, NOBODY) for who in self.cast[: self.present]]
        return held + [NOBODY] * (len(self.cast) - self.present)

    def first_blows(self) -> list[int]:
        left = [max(1, self.limits[i] - self.cast[i].harm) for i in range(self.present)]
        return left + [AWAITED] * (len(self.cast) - self.present)

    def standing(self, left: Sequence[int]) -> set[str]:
        return {side for side, blows in zip(self.sides, left, strict=True) if blows > 0}

    def tick(self, state: State) -> bool:
        """End a round. True while time alone can still change the fight."""
        left, *_, clock_row = state
        (clock,) = clock_row
        if clock >= self.horizon:
            return False
        clock_row[0] = clock + 1
        for index in range(self.present, len(self.cast)):
            if self.arrives[index] == clock + 1:
                left[index] = self.limits[index]
        return True

    @abstractmethod
    def warm_up(self) -> Iterator[None]:
        """Work out who would attack whom, a character at a time."""

    @abstractmethod
    def opening(self, luck: Luck) -> State: ...

    @abstractmethod
    def play_round(self, state: State, luck: Luck) -> bool:
        """Play one round in place. False if the fight is over or can never move again."""
