"""Dice of any size, for the player's own purposes. Like the oracle's, they are not a fight's."""

import math
from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import NamedTuple

from djinn_rules.core.dice import Dice
from djinn_rules.core.facts import Roll
from djinn_rules.core.play import Play, Total
from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.core.values import Between
from djinn_rules.solo import notation
from djinn_rules.solo.notation import PLACES, Call, Part, Pool, Scaled, Sum
from djinn_rules.solo.oracle import generator

MOST_EXPLOSIONS = 1000  # Of like dice. The app's own come nowhere near it.
LARGEST = 10**15  # A browser holds a whole number exactly up to here.
EXPONENT = Between(0, 50)
ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),  # Python's own gives 2 for 2.5.
}


class Worked(NamedTuple):
    """A part of a roll: its value, and the terms that add up to it, each with its sign."""

    value: Fraction
    terms: tuple[str, ...]

    @property
    def working(self) -> str:
        return "".join(self.terms).removeprefix("+")

    @property
    def bracketed(self) -> str:
        bare = len(self.terms) == 1 and self.terms[0].startswith("+")
        return self.working if bare else f"({self.working})"

    def negated(self) -> "Worked":
        flipped = (("-" if term[0] == "+" else "+") + term[1:] for term in self.terms)
        return Worked(-self.value, tuple(flipped))


class Thrower:
    """Throws dice. The digits of `real` serve for six-sided ones, and `rng` for all the rest."""

    def __init__(self, rng: Random, real: Dice | None = None) -> None:
        self.rng, self.real = rng, real
        self.rolls: list[Roll] = []  # The six-sided dice, which an amendment can retype.
        self.left_out: list[int] = []
        self.has_rounded_down = False

    @property
    def has_digits(self) -> bool:
        return bool(self.real and self.real.unused)

    def die(self, sides: int) -> int:
        if sides in PLACES:
            return int("".join(str(self.die(6)) for _ in range(PLACES[sides])))
        if sides != 6:
            return self.rng.randint(1, sides)
        face = self.real.die("a d6") if self.real and self.has_digits else self.rng.randint(1, 6)
        self.rolls.append(Roll("", "", (face,), "up-to", 6))
        return face

    def total(self, dice: Sum) -> int:
        return self.rounded_down(self.work_out(dice).value)

    def rounded_down(self, value: Fraction) -> int:
        self.has_rounded_down |= value.denominator != 1
        return math.floor(value)

    def work_out(self, part: Part, exact: bool = False) -> Worked:
        """With `exact`, a quotient keeps its fraction, since a function round it will round it."""
        match part:
            case Pool():
                return self._pool(part)
            case Sum():
                return self._sum(part, exact)
            case Scaled():
                return self._scaled(part, exact)
            case Call():
                return self._call(part, exact)
        return Worked(part, (f"{float(part):+.12g}",))

    def _pool(self, pool: Pool) -> Worked:
        faces: list[int] = []
        owed = pool.dice
        while len(faces) < owed:
            faces.append(self.die(pool.sides))
            if pool.explodes and faces[-1] == pool.sides:
                owed += 1
            if owed > pool.dice + MOST_EXPLOSIONS:
                raise Refusal(f"Dice can explode {MOST_EXPLOSIONS:,} times at most.")
        if pool.fudge:
            faces = [face - 2 for face in faces]
        for face in sorted(faces, reverse=not pool.keeps_lowest)[pool.kept_of(len(faces)) :]:
            faces.remove(face)
            self.left_out.append(face)
        return Worked(Fraction(sum(faces)), tuple(f"{face:+}" for face in faces))

    def _sum(self, whole: Sum, exact: bool) -> Worked:
        value, terms = Fraction(0), list[str]()
        for sign, part in whole.parts:
            worked = self.work_out(part, exact)
            if sign == "-":
                worked = worked.negated()
            value += worked.value
            terms += worked.terms
        return Worked(value, tuple(terms))

    def _scaled(self, scaled: Scaled, exact: bool) -> Worked:
        left, right = self.work_out(scaled.left, exact), self.work_out(scaled.right, exact)
        if scaled.sign == "*":
            value = left.value * right.value
        elif scaled.sign == "^":
            value = left.value ** EXPONENT.check(self.rounded_down(right.value), "A power")
        elif not right.value:
            raise Refusal("Dice cannot be divided by 0.")
        elif scaled.sign == "%":
            value = left.value % right.value
        elif scaled.sign == "/" and exact:
            value = left.value / right.value
        else:
            value = Fraction(self.rounded_down(left.value / right.value))
        if max(abs(value.numerator), value.denominator) > LARGEST:
            raise Refusal(f"Dice can be multiplied up to {LARGEST:,} at most.")
        is_base = scaled.sign == "^" and isinstance(scaled.left, Sum)
        first = f"({left.working})" if is_base else left.bracketed
        second = f"({right.working})" if isinstance(scaled.right, Sum) else right.bracketed
        return Worked(value, (f"+{first}{scaled.sign}{second}",))

    def _call(self, call: Call, exact: bool) -> Worked:
        parts = [self.work_out(part, exact or call.function in ROUNDINGS) for part in call.parts]
        values = [part.value for part in parts]
        if call.function in ROUNDINGS:
            value = Fraction(ROUNDINGS[call.function](values[0]))
        elif call.function == "abs":
            value = abs(values[0])
        else:
            value = min(values) if call.function == "min" else max(values)
        return Worked(value, (f"+{call.function}({', '.join(part.working for part in parts)})",))


def roll(play: Play, typed: str) -> None:
    """Roll dice such as 2d6+1. Typed digits serve for six-sided ones, and the app rolls others."""
    dice = notation.read(typed)
    thrower = Thrower(generator(play, "free dice"), play.dice)
    worked = thrower.work_out(dice.sum)
    total = thrower.rounded_down(worked.value)
    told = str(total)
    play.outcome = Total(told)
    if worked.working != told:
        told = f"{worked.working} = {told}"
    if thrower.has_rounded_down:
        told += ", rounded down"
    if left_out := thrower.left_out:
        told += f", leaving out {listing(map(str, left_out), most=len(left_out))}"
    play.say("roll", text=dice.text, number=total, detail=told, rolls=thrower.rolls)
