"""Dice of any size, for the player's own purposes. Like the oracle's, they are not a fight's."""

import re
from typing import NamedTuple

from djinn_rules.core.play import Play, Total
from djinn_rules.core.refusal import Refusal, listing, quoted
from djinn_rules.core.values import Between, fold
from djinn_rules.solo.oracle import generator

DICE = Between(1, 100)  # In the whole roll.
SIDES = Between(2, 1_000_000)
TERM = re.compile(r"([+-])(?:(\d*)d(\d+|%)(?:k([hl]?)(\d+))?|(\d{1,9}))(?=[+-]|$)")


class DiceTerm(NamedTuple):
    """Some like dice in a roll, such as the 4d6kh3 of 4d6kh3+1."""

    sign: int
    dice: int
    sides: int
    keep: int
    lowest: bool


def _read(notation: str) -> tuple[list[DiceTerm], int]:
    """The dice, and the sum of the plain numbers."""
    rest = notation if notation[:1] in ("+", "-") else f"+{notation}"
    throws, added = [], 0
    while found := TERM.match(rest):
        sign, count, sides, end, keep, number = found.groups()
        rest = rest[found.end() :]
        if number:
            added += int(sign + number)
            continue
        dice = DICE.check(int(count or 1), "The number of dice")
        faces = SIDES.check(100 if sides == "%" else int(sides), "A die's sides")
        kept = Between(1, dice).check(int(keep or dice), "The number of dice kept")
        throws.append(DiceTerm(int(f"{sign}1"), dice, faces, kept, end == "l"))
    if rest or not throws:
        raise Refusal(f"Dice are written like 2d6+1, d100 or 4d6kh3, not {quoted(notation)}.")
    DICE.check(sum(throw.dice for throw in throws), "The number of dice")
    return throws, added


def roll(play: Play, typed: str) -> None:
    """Roll dice such as 2d6+1. Typed digits serve for six-sided ones, and the app rolls others."""
    notation = re.sub(r" *([+-]) *", r"\1", fold(typed).replace("−", "-"))
    throws, added = _read(notation)
    rng = generator(play, "free dice")
    terms: list[int] = []
    spare: list[int] = []
    for throw in throws:
        real = throw.sides == 6
        faces = [
            play.dice.die("a d6") if real and play.dice.unused else rng.randint(1, throw.sides)
            for _ in range(throw.dice)
        ]
        for face in sorted(faces, reverse=not throw.lowest)[throw.keep :]:
            faces.remove(face)
            spare.append(face)
        terms += [throw.sign * face for face in faces]
    if added:
        terms.append(added)
    told = str(sum(terms))
    play.outcome = Total(told)
    if len(terms) > 1:
        told = "".join(f"{term:+}" for term in terms).removeprefix("+") + f" = {told}"
    if spare:
        told += f", leaving out {listing(map(str, spare), most=len(spare))}"
    play.say("roll", text=notation, number=sum(terms), detail=told)
