"""A fight cut down to small integers, so that it can be played thousands of times a second."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from attrs import define, field

from djinn_rules.core import timers
from djinn_rules.core.combatant import STANDING, C_co
from djinn_rules.core.table import HEROES, Table

R = TypeVar("R")

# Long sums yield now and then, so that one that is no longer wanted can be dropped.
Work = Generator[None, None, R]
Share = Fraction | float  # A Fraction in exact sums, and a float in quick ones.
AsShare = Callable[[Fraction], Share]

DOWN, SLAIN, AWAITED = 0, -1, -2
NOBODY = -1


@define(eq=False, slots=False)
class State:
    """A fight between two rounds. Each list has an entry for every place in the sketch's cast."""

    left: list[int]  # The blows that each can still take, or else DOWN, SLAIN or AWAITED.
    away: list[int]  # 0 on the field, 1 in the round of leaving it, 2 in the next, and so on.
    retreated: list[bool]  # Nobody's temperament makes them run twice.
    targets: list[int]
    clock: int  # Rounds gone by. It stops counting once nothing depends on it.
    pursuing: bool  # The heroes could let the runners go and win, but have chosen not to.
    winner: str | None = field(default=None, kw_only=True)

    def is_fighting(self, place: int) -> bool:
        return self.left[place] > 0 and not self.away[place]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update({k: v[:] if type(v) is list else v for k, v in vars(self).items()})
        return twin

    def key(self) -> Hashable:
        """The same for two states from which the fight would go alike."""
        if self.winner:
            return self.winner, tuple(self.left)
        return tuple([tuple(v) if type(v) is list else v for v in vars(self).values()])


class Ending(NamedTuple):
    """One way for a fight to come out."""

    winner: str | None  # A side. None is a stalemate.
    left: tuple[int, ...]
    rounds: int


Endings = dict[Ending, float]  # Each with its chance.


class Decided(Exception):
    """Breaks off a round in which one side has won."""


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


class Chance:
    """Luck from a generator of its own, so that a forecast never touches a save's dice."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed).random

    def chance(self, p: Share) -> bool:
        return self.random() < p

    def die(self) -> int:
        return int(self.random() * 6) + 1


class Sketch(ABC, Generic[C_co]):
    """A fast model of one fight, which the odds branch or sample a round at a time.

    Everyone does what Space would have them do, so only the app's own characters heed their
    temperaments. A `pair` fight each other alone, and to the finish.
    """

    longest_away: ClassVar[int]  # Past this, the length of an absence makes no difference.
    first: State

    def __init__(
        self, table: Table[C_co], number: AsShare, pair: Sequence[C_co], unsettled: int
    ) -> None:
        """`unsettled` counts the rounds in which actions are already spent."""
        self.table, self.number = table, number
        self.duel = bool(pair)
        self.now = max(1, table.round)
        present = pair or [who for who in table.characters if who.status in STANDING]
        due = [] if pair else [(c, who) for c in table.countdowns for who in c.brings]
        self.cast: Sequence[C_co] = [*present, *(who for _, who in due)]
        self.present = len(present)
        self.everyone = range(len(self.cast))
        self.tempers = [who.temperament if who.auto and not pair else None for who in self.cast]
        self.limits = [who.limit for who in self.cast]
        self.arrives = [0] * len(present) + [self._clock_after(c.ends_after_round) for c, _ in due]
        self.sides = ["a", "b"] if pair else [who.side for who in self.cast]
        others = {
            own: [at for at in self.everyone if self.sides[at] != own] for own in {*self.sides}
        }
        self.foes = [others[side] for side in self.sides]
        objective = None if pair else table.objective
        self.rout_wins = bool(objective and not objective.needs_pursuit)
        leader = table.by_id.get(objective.leader) if objective else None
        self.leader = next((at for at, who in enumerate(present) if who is leader), None)
        self.leader_beaten = leader is not None and leader.status not in STANDING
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

    def first_targets(self) -> list[int]:
        if self.duel:
            return [1, 0]
        places = {who.id: index for index, who in enumerate(self.cast[: self.present])}
        held = [places.get(who.target or 0, NOBODY) for who in self.cast[: self.present]]
        return held + [NOBODY] * (len(self.cast) - self.present)

    def first_blows(self) -> list[int]:
        left = [max(1, self.limits[i] - self.cast[i].harm) for i in range(self.present)]
        return left + [AWAITED] * (len(self.cast) - self.present)

    def in_pursuit(self) -> Self:
        """The same fight, if the heroes go after foes who have all run."""
        self.first.pursuing = True
        return self

    def judge(self, state: State) -> str | None:
        """The side that has won, as `verdict` would have it but for the clock."""
        standing = {side for side, left in zip(self.sides, state.left, strict=True) if left > 0}
        if len(standing) == 1:
            return standing.pop()
        if HEROES not in standing:
            return None
        if self.leader_beaten or (self.leader is not None and state.left[self.leader] <= 0):
            return HEROES
        if self.rout_wins and any(state.away) and not state.pursuing:
            on_the_field = {self.sides[at] for at in self.everyone if state.is_fighting(at)}
            return HEROES if on_the_field == {HEROES} else None
        return None

    def _stop_if_won(self, state: State) -> None:
        state.winner = self.judge(state)
        if state.winner:
            raise Decided

    def _leave(self, state: State, place: int) -> None:
        """Clear their own target, and all targets on them (S14)."""
        state.targets[:] = [NOBODY if target == place else target for target in state.targets]
        state.targets[place] = NOBODY
        self._stop_if_won(state)

    def fall(self, state: State, place: int, mark: int) -> None:
        state.left[place] = mark
        self._leave(state, place)

    def go_away(self, state: State, place: int) -> None:
        state.away[place] = 1
        self._leave(state, place)

    def come_back(self, state: State, place: int) -> None:
        state.away[place] = 0
        if self.sides[place] != HEROES:
            state.pursuing = False
        self._stop_if_won(state)

    def play_round(self, state: State, luck: Luck) -> bool:
        """Play one round in place. False if the fight is over or can never move again."""
        try:
            live = self._play(state, luck)
        except Decided:
            return False
        if any(state.away):
            state.away[:] = [min(gone + 1, self.longest_away) if gone else 0 for gone in state.away]
            live = True
        if state.clock >= self.horizon:
            return live
        state.clock += 1
        for place in range(self.present, len(self.cast)):
            if self.arrives[place] == state.clock:
                state.left[place] = self.limits[place]
        return True

    @abstractmethod
    def warm_up(self) -> Iterator[None]:
        """Work out who would attack whom, a character at a time."""

    @abstractmethod
    def opening(self, luck: Luck) -> State: ...

    @abstractmethod
    def _play(self, state: State, luck: Luck) -> bool:
        """Make a round's moves. False if no die of it could have changed anything."""
