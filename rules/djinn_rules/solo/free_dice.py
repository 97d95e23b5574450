"""Dice of any size, for the player's own purposes. Like the oracle's, they are not a fight's."""

import re
from typing import NamedTuple

from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.values import Between, fold
from djinn_rules.solo.oracle import generator

DICE = Between(1, 100)  # In the whole roll.
SIDES = Between(2, 1_000_000)
TERM = re.compile(r"([+-])(?:(\d*)d(\d+|%)(?:k([hl]?)(\d+))?|(\d{1,9}))(?=[+-]|$)")


class Throw(NamedTuple):
    sign: str
    dice: int
    sides: int
    keep: int
    lowest: bool


def _read(notation: str) -> tuple[list[Throw], int]:
    """The dice, and the sum of the plain numbers."""
    rest, throws, bonus = notation if notation[:1] in ("+", "-") else f"+{notation}", [], 0
    while found := TERM.match(rest):
        sign, count, sides, end, keep, number = found.groups()
        rest = rest[found.end() :]
        if number:
            bonus += int(sign + number)
            continue
        dice = DICE.check(int(count or 1), "The number of dice")
        faces = SIDES.check(100 if sides == "%" else int(sides), "A die's sides")
        kept = Between(1, dice).check(int(keep or dice), "The number of dice kept")
        throws.append(Throw(sign, dice, faces, kept, end == "l"))
    if rest or not throws:
        raise Refusal(f"Dice are written like 2d6+1, d100 or 4d6kh3, not {quoted(notation)}.")
    DICE.check(sum(throw.dice for throw in throws), "The number of dice")
    return throws, bonus


def roll(play: Play, typed: str) -> None:
    """Typed digits serve for six-sided dice, and the rest are rolled at once."""
    notation = re.sub(r" *([+-]) *", r"\1", fold(typed).replace("−", "-"))
    throws, bonus = _read(notation)
    rng, total, working = generator(play, "free dice"), bonus, ""
    for throw in throws:
        real = throw.sides == 6
        faces = [
            play.dice.die("a d6") if real and play.dice.unused else rng.randint(1, throw.sides)
            for _ in range(throw.dice)
        ]
        counted = sorted(faces, reverse=not throw.lowest)[: throw.keep]
        total += sum(counted) * (-1 if throw.sign == "-" else 1)
        if throw.keep < throw.dice:
            working += f"{throw.sign}{_sum(counted, throw)} (of {', '.join(map(str, faces))})"
        else:
            working += throw.sign + _sum(faces, throw)
    working = working.removeprefix("+") + (f"{bonus:+}" if bonus else "")
    play.outcome = str(total)
    play.say("roll", text=notation, number=total, outcome="" if working == str(total) else working)


def _sum(faces: list[int], throw: Throw) -> str:
    return throw.sign.join(map(str, faces))
