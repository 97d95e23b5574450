"""Where rolls come from: the table's own dice, typed as digits, or the save's seed."""

from collections import deque
from collections.abc import Iterable, Mapping
from fractions import Fraction
from hashlib import blake2b
from typing import Literal, NamedTuple

from djinn_rules.core.facts import Roll
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Combatant

Throw = Literal["d6", "low", "sum"]
Chances = Mapping[str, Fraction]  # Of a roll's outcomes, each by its name.


def seeded(seed: int, stream: str, index: int) -> int:
    """The index-th random number of a stream. It has no state, so undo cannot re-roll."""
    return int.from_bytes(blake2b(f"{seed}/{stream}/{index}".encode(), digest_size=8).digest())


class Owed(NamedTuple):
    who: Combatant
    throw: Throw


class DieNeeded(Refusal):
    """The typed digits ran out. A screen asks for one more and runs the command again."""

    def __init__(self, roll: str) -> None:
        super().__init__(
            f"Too few dice: the next is {roll}. Add a digit, or end with + to have the rest rolled."
        )
        self.roll = roll
        self.owed: Owed | None = None  # Set if the die is a character's.
        self.chances: Chances = {}  # Set if they are no longer those of the command as a whole.


class Dice:
    """Serves `digits` in order. With `roll_rest`, the seed takes over when they run out."""

    def __init__(self, seed: int, rolled: int, digits: str = "", roll_rest: bool = True) -> None:
        self.seed = seed
        self.rolled = rolled
        self.unused = digits
        self.roll_rest = roll_rest

    def roll(self, who: Combatant, why: str, throw: Throw = "d6") -> tuple[int, ...]:
        """One whole roll. The app always rolls for a character who was handed to it."""
        if who.auto:
            return tuple(self._draw() for _ in range(1 if throw == "d6" else 2))
        try:
            return self._by_hand(who, why, throw)
        except DieNeeded as needed:
            needed.owed = Owed(who, throw)
            raise

    def _by_hand(self, who: Combatant, why: str, throw: Throw) -> tuple[int, ...]:
        if throw == "sum":
            return tuple(
                self.die(f"{who.name}'s {nth} die for {why}") for nth in ("first", "second")
            )
        if throw == "d6":
            return (self.die(f"{who.name}'s {why}"),)
        if self.unused or not self.roll_rest:
            return (self.die(f"{who.name}'s lower die for {why}"),)
        return self._draw(), self._draw()

    def die(self, roll: str, otherwise: int | None = None) -> int:
        """The next digit. `otherwise` stands in for the seed, for dice outside the fight."""
        if self.unused:
            face, self.unused = int(self.unused[0]), self.unused[1:]
            return face
        if not self.roll_rest:
            raise DieNeeded(roll)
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

    def roll(self, who: Combatant, why: str, throw: Throw = "d6") -> tuple[int, ...]:
        old = self.had.popleft() if self.had else None
        if old is None or (self.retyped and not who.auto) or (old.how == "sum") != (throw == "sum"):
            return super().roll(who, why, throw)
        return (old.die,) if throw == "d6" else old.faces
