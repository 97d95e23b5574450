"""Where rolls come from: the table's own dice, typed as digits, or the save's seed."""

from collections import deque
from collections.abc import Iterable, Mapping
from fractions import Fraction
from hashlib import blake2b
from typing import Literal, NamedTuple

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.facts import Roll
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Stat

Throw = Literal["d6", "low", "sum"]
DieColour = Literal["white", "red"]
# A die must come under a number, up to it or above it. Added to a stat, it must reach a number or
# outdo a foe's roll, or else it gives a place in the order or a row of the defeat table.
Goal = Literal["under", "up-to", "above", "reach", "outdo", "initiative", "defeat"]


class NamedOutcome(NamedTuple):
    """An outcome that is told of someone. The name stays apart, so that a screen can cut it."""

    name: str
    what: str


Chances = Mapping[str | NamedOutcome, Fraction]  # Of a roll's outcomes.


def seeded(seed: int, stream: str, index: int) -> int:
    """The index-th random number of a stream. It has no state, so undo cannot re-roll."""
    return int.from_bytes(blake2b(f"{seed}/{stream}/{index}".encode(), digest_size=8).digest())


class Need(NamedTuple):
    """What a roll is for, and what its die must do."""

    goal: Goal
    stat: Stat  # The thrower's own, but for a red die the foe's.
    throw: Throw = "d6"
    adds: int = 0  # The stat with its modifiers, where it is added to the die.
    number: int | None = None  # What it is held against. A foe's total is None until it is rolled.
    foe: Combatant | None = None
    foe_stat: Stat | None = None  # What the foe rolls in a contest.
    wear: int = 0  # What earlier tricks have taken from the stat (B9).


class Owed(NamedTuple):
    """A die that a character has yet to throw."""

    who: Combatant
    need: Need
    second: bool = False  # Of two that are summed.

    @property
    def colour(self) -> DieColour:
        return "red" if self.need.goal == "above" else "white"

    @property
    def die(self) -> str:
        """Which die it is, such as "lower die for Skill"."""
        stat = self.need.stat.title()
        match self.need.goal, self.need.throw:
            case "under" | "up-to", _:
                return "white die"
            case "above", _:
                return f"red die against {stat}"
            case "initiative", _:
                return "white die for initiative"
            case "defeat", _:
                return "lower die for the defeat table"
            case _, "low":
                return f"lower die for {stat}"
            case _, "sum":
                return f"{'second' if self.second else 'first'} die for {stat}"
        return f"die for {stat}"


class DieNeeded(Refusal):
    """The typed digits ran out. A screen asks for one more and runs the command again."""

    def __init__(self, roll: str, owed: Owed | None = None) -> None:
        super().__init__(
            f"Too few dice: the next is {roll}. Add a digit, or end with + to have the rest rolled."
        )
        self.roll = roll
        self.owed = owed  # Set if the die is a character's.
        self.chances: Chances = {}  # Set if they are no longer those of the command as a whole.


class Dice:
    """Serves `digits` in order. With `roll_rest`, the seed takes over when they run out."""

    def __init__(self, seed: int, rolled: int, digits: str = "", roll_rest: bool = True) -> None:
        self.seed = seed
        self.rolled = rolled
        self.unused = digits
        self.roll_rest = roll_rest

    def roll(self, who: Combatant, need: Need) -> tuple[int, ...]:
        """One whole roll. The app always rolls for a character who was handed to it."""
        if who.auto or (self.roll_rest and not self.unused):
            return tuple(self._draw() for _ in range(1 if need.throw == "d6" else 2))
        if need.throw == "sum":
            return self._thrown(Owed(who, need)), self._thrown(Owed(who, need, second=True))
        return (self._thrown(Owed(who, need)),)  # Of two dice, only the lower is typed.

    def _thrown(self, owed: Owed) -> int:
        return self.die(f"{owed.who.name}'s {owed.die}", owed=owed)

    def die(self, roll: str, otherwise: int | None = None, owed: Owed | None = None) -> int:
        """The next digit. `otherwise` stands in for the seed, for dice outside the fight."""
        if self.unused:
            face, self.unused = int(self.unused[0]), self.unused[1:]
            return face
        if not self.roll_rest:
            raise DieNeeded(roll, owed)
        return otherwise or self._draw()

    def _draw(self) -> int:
        self.rolled += 1
        return seeded(self.seed, "dice", self.rolled) % 6 + 1


class Replayed(Dice):
    """B6: the rolls that a step had, in their order. Past them, it is any other dice.

    When they are `retyped`, only the app's own characters keep theirs.
    """

    def __init__(
        self,
        seed: int,
        rolled: int,
        digits: str,
        roll_rest: bool,
        had: Iterable[Roll],
        retyped: bool,
    ) -> None:
        super().__init__(seed, rolled, digits, roll_rest)
        self.had, self.retyped = deque(had), retyped

    def roll(self, who: Combatant, need: Need) -> tuple[int, ...]:
        throw = need.throw
        old = self.had.popleft() if self.had else None
        if old is None or (self.retyped and not who.auto) or (old.how == "sum") != (throw == "sum"):
            return super().roll(who, need)
        return (old.die,) if throw == "d6" else old.faces
