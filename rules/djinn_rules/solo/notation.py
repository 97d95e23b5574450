"""Reading dice as people write them, such as 4d6dl1, (2d6+3)*5 or d20+4 climbing."""

import re
import unicodedata
from typing import Literal, NamedTuple

from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.values import Between, Letters

LENGTH = Letters(1, 100)  # With the label.
DICE = Between(1, 100)  # In the whole roll, before any explodes.
SIDES = Between(2, 1_000_000)
PLACES = {66: 2, 666: 3}  # These are so many six-sided dice, read as the digits of one number.

SIGNS = str.maketrans("−–×·÷", "--**/")
POOL = re.compile(r"(\d*)d(\d+|%)")
EXPLODING = re.compile(r"!")
KEEPING = re.compile(r"(k[hl]?|d[hl]|(?<! )d(?=\d))(\d*+)(?=\W|x *\d|$)")
NUMBER = re.compile(r"\d{1,9}(?!\d)")
ADDING = re.compile(r"[+-]")
SCALING = re.compile(r"[*/]|x(?= *(?:[\d(]|d\d))")
OPENING, CLOSING = re.compile(r"\("), re.compile(r"\)")
TAG = re.compile(r"\[[^\[\]]+\]")
# Words that may have been meant to change the roll, and must not pass for a mere label.
NO_LABEL = re.compile(
    r"^[\d+*/!<>=%.,)\[\]-]|^[a-z]{1,2}[<>=]?\d|^(keep|drop|reroll)\b"
    r"|(?<![^\W\d])(\d*d\d+|[+*-] *\d+)\b|^(with )?(dis|(dis)?adv(antage)?)$"
)

Extreme = Literal["highest", "lowest"]


class Pool(NamedTuple):
    """Some like dice, such as the 4d6dl1 of 4d6dl1+2."""

    dice: int
    sides: int
    explodes: bool = False
    way: Literal["keep", "drop"] = "drop"
    end: Extreme = "lowest"
    number: int = 0  # How many are kept or dropped, from that end.

    def kept_of(self, thrown: int) -> int:
        return self.number if self.way == "keep" else thrown - self.number

    @property
    def keeps_lowest(self) -> bool:
        return (self.way, self.end) in (("keep", "lowest"), ("drop", "highest"))


class Sum(NamedTuple):
    """Parts that are added or taken away, each with its sign."""

    parts: tuple[tuple[str, "Part"], ...]


class Scaled(NamedTuple):
    """One part multiplied or divided by another."""

    left: "Part"
    sign: str
    right: "Part"


Part = int | Pool | Sum | Scaled


class Notation(NamedTuple):
    """A whole roll."""

    text: str  # Tidied, with its labels as they were typed.
    sum: Sum


def _plain(letter: str) -> str:
    """Always one letter, so that a label can be cut from the typed text at the same place."""
    plain = unicodedata.normalize("NFKC", letter).lower().translate(SIGNS)
    return plain if len(plain) == 1 else letter


class _Reader:
    """Takes a roll apart from left to right."""

    def __init__(self, typed: str) -> None:
        self.typed, self.plain = typed, "".join(map(_plain, typed))
        self.at = self.dice = 0
        self.tidied = ""

    def refusal(self) -> Refusal:
        return Refusal(
            f"Dice are written like 2d6+1, d66, 4d6kh3, 3d6*10 or d6!, not {quoted(self.typed)}."
        )

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        start = len(self.plain) - len(self.plain[self.at :].lstrip())
        if found := pattern.match(self.plain, start):
            self.at = found.end()
            self.tidied += f" {self.typed[start : self.at]}" if pattern is TAG else found[0]
        return found

    def sum(self) -> Sum:
        sign = self.take(ADDING)
        parts = [(sign[0] if sign else "+", self.product())]
        while sign := self.take(ADDING):
            parts.append((sign[0], self.product()))
        return Sum(tuple(parts))

    def product(self) -> Part:
        part = self.factor()
        while sign := self.take(SCALING):
            part = Scaled(part, sign[0], self.factor())
        return part

    def factor(self) -> Part:
        part: Part
        if found := self.take(POOL):
            part = self.pool(found[1], found[2])
        elif found := self.take(NUMBER):
            part = int(found[0])
        elif self.take(OPENING):
            part = self.sum()
            if not self.take(CLOSING):
                raise self.refusal()
        else:
            raise self.refusal()
        self.take(TAG)
        return part

    def pool(self, count: str, sides: str) -> Pool:
        dice = DICE.check(int(count or 1), "The number of dice")
        self.dice = DICE.check(self.dice + dice, "The number of dice")
        faces = SIDES.check(100 if sides == "%" else int(sides), "A die's sides")
        explodes = self.take(EXPLODING)
        keeping = self.take(KEEPING)
        pool = Pool(dice, faces, bool(explodes or self.take(EXPLODING)))
        if not keeping:
            return pool
        word, number = keeping[1], int(keeping[2] or 1)
        end: Extreme
        if word.startswith("k"):
            Between(1, dice).check(number, "The number of dice kept")
            end = "lowest" if word == "kl" else "highest"
            return Pool(dice, faces, pool.explodes, "keep", end, number)
        Between(0, dice - 1).check(number, "The number of dice dropped")
        end = "highest" if word == "dh" else "lowest"
        return Pool(dice, faces, pool.explodes, "drop", end, number)

    def label(self) -> str:
        """All that follows the dice."""
        rest, label = self.plain[self.at :], self.typed[self.at :].strip()
        if not label or rest.lstrip().startswith("#"):
            return label
        if not rest[0].isspace():
            raise self.refusal()
        if NO_LABEL.search(rest.strip()):
            raise Refusal(f"{self.refusal()} If {quoted(label)} is only a label, put # before it.")
        return label


def read(typed: str) -> Notation:
    reader = _Reader(LENGTH.check(typed.strip(), "The dice"))
    whole = reader.sum()
    if not reader.dice:
        raise reader.refusal()
    return Notation(f"{reader.tidied} {reader.label()}".strip(), whole)
