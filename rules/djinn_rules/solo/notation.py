"""Reading dice as people write them, such as 4d6dl1, (2d6+3)*5 or d20+4 climbing."""

import re
import unicodedata
from fractions import Fraction
from typing import Literal, NamedTuple

from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.values import Between, Letters
from djinn_rules.solo import dice_words

LENGTH = Letters(1, 100)  # With the label.
DICE = Between(1, 100)  # In the whole roll, before any explodes.
SIDES = Between(2, 1_000_000)
PLACES = {66: 2, 666: 3}  # These are so many six-sided dice, read as the digits of one number.

SIGNS = str.maketrans("−–×·÷", "--**/")
POOL = re.compile(r"(\d*)d(\d+|%|f\b)")
EXPLODING = re.compile(r"!")
KEEPING = re.compile(r"(k[hl]?|d[hl]|(?<! )d(?=\d))(\d*+)(?=\W|x *\d|$)")
NUMBER = re.compile(r"(\d{1,9}(\.\d\d?)?|\.\d\d?)(?!\d)")  # 1.000 may be one or a thousand.
ADDING = re.compile(r"[+-]|(plus|minus)\b")
SCALING = re.compile(r"//|\*(?!\*)|[/%]|x(?= *(?:[\d(]|d\d))|(times|(multiplied|divided) by)\b")
POWER = re.compile(r"\^|\*\*")
FUNCTION = re.compile(r"(floor|ceil|round|abs|min|max)\(")
OPENING, COMMA, CLOSING = re.compile(r"\("), re.compile(","), re.compile(r"\)")
TAG = re.compile(r"\[[^\[\]]+\]")
REPEATED = re.compile(r"\d+x *\d*d[\d%f]")  # Such as 6x 4d6, for six stats.
SPELT = {"plus": "+", "minus": "-", "times": "*", "multiplied by": "*", "divided by": "/"}

Extreme = Literal["highest", "lowest"]


class Pool(NamedTuple):
    """Some like dice, such as the 4d6dl1 of 4d6dl1+2."""

    dice: int
    sides: int
    explodes: bool = False
    way: Literal["keep", "drop"] = "drop"
    end: Extreme = "lowest"
    number: int = 0  # How many are kept or dropped, from that end.
    fudge: bool = False  # Its three sides are -1, 0 and 1.

    def kept_of(self, thrown: int) -> int:
        return self.number if self.way == "keep" else thrown - self.number

    @property
    def keeps_lowest(self) -> bool:
        return (self.way, self.end) in (("keep", "lowest"), ("drop", "highest"))


class Sum(NamedTuple):
    """Parts that are added or taken away, each with its sign."""

    parts: tuple[tuple[str, "Part"], ...]


class Scaled(NamedTuple):
    """Two parts, with *, /, //, % or ^ between them."""

    left: "Part"
    sign: str
    right: "Part"


class Call(NamedTuple):
    """A function of some parts, such as ceil(d6/2)."""

    function: str
    parts: tuple["Part", ...]


Part = Fraction | Pool | Sum | Scaled | Call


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
        rest = self.typed[self.at :].strip() if self.dice else ""
        return Refusal(
            f"Dice are written like 2d6+1, d66, 4d6kh3, 3d6*10 or d6!, not {quoted(self.typed)}."
            + (f" Djinn cannot follow {quoted(rest)}." if rest else "")
        )

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.plain, len(self.plain) - len(self.plain[self.at :].lstrip()))

    def take(self, pattern: re.Pattern[str]) -> str:
        """The text that comes next, if it matches. A word for a sign is given as that sign."""
        if not (found := self.peek(pattern)):
            return ""
        self.at, text = found.end(), SPELT.get(found[0], found[0])
        self.tidied += f" {self.typed[found.start() : self.at]}" if pattern is TAG else text
        return text

    def sum(self) -> Sum:
        parts = [(self.take(ADDING) or "+", self.product())]
        while sign := self.take(ADDING):
            parts.append((sign, self.product()))
        return Sum(tuple(parts))

    def product(self) -> Part:
        part = self.power()
        while sign := self.take(SCALING):
            part = Scaled(part, "*" if sign == "x" else sign, self.power())
        return part

    def power(self) -> Part:
        if sign := self.take(ADDING):
            return Sum(((sign, self.power()),))
        part = self.factor()
        if (tag := self.peek(TAG)) and dice_words.may_change_a_roll(tag[0][1:-1].strip()):
            raise Refusal(f"{self.refusal()} If that is only a label, put # before it.")
        self.take(TAG)
        return Scaled(part, "^", self.power()) if self.take(POWER) else part

    def factor(self) -> Part:
        if self.peek(POOL):
            return self.pool()
        if digits := self.take(NUMBER):
            if self.plain.startswith("(", self.at):  # As in 2(d6+1).
                return Scaled(Fraction(digits), "*", self.power())
            return Fraction(digits)
        function = self.take(FUNCTION).removesuffix("(")
        if not function and not self.take(OPENING):
            raise self.refusal()
        parts = [self.sum()]
        while function in ("min", "max") and self.take(COMMA):
            parts.append(self.sum())
        if function in ("min", "max") and len(parts) == 1:
            raise Refusal(f"{function} takes two rolls or more, as in {function}(d6, d8).")
        if not self.take(CLOSING):
            raise self.refusal()
        return Call(function, tuple(parts)) if function else parts[0]

    def keeping(self) -> str:
        """Which dice count, in short, such as kh3."""
        if found := self.peek(dice_words.KEEPING):
            self.at, short = found.end(), dice_words.in_short(found)
            self.tidied += short
            return short
        return self.take(KEEPING)

    def pool(self) -> Pool:
        count, sides = self.take(POOL).split("d")
        dice = DICE.check(int(count or 1), "The number of dice")
        self.dice = DICE.check(self.dice + dice, "The number of dice")
        faces = SIDES.check({"%": 100, "f": 3}.get(sides) or int(sides), "A die's sides")
        explodes = self.take(EXPLODING)
        keeping = KEEPING.match(self.keeping())
        pool = Pool(dice, faces, bool(explodes or self.take(EXPLODING)), fudge=sides == "f")
        if not keeping:
            return pool
        word, number = keeping[1], int(keeping[2] or 1)
        if word.startswith("k"):
            Between(1, dice).check(number, "The number of dice kept")
            return pool._replace(
                way="keep", end="lowest" if word == "kl" else "highest", number=number
            )
        Between(0, dice - 1).check(number, "The number of dice dropped")
        return pool._replace(end="highest" if word == "dh" else "lowest", number=number)

    def label(self) -> str:
        """All that follows the dice."""
        rest, label = self.plain[self.at :], self.typed[self.at :].strip()
        if not label or rest.lstrip().startswith("#"):
            return label
        if not rest[0].isspace():
            raise self.refusal()
        if dice_words.may_change_a_roll(rest.strip()):
            raise Refusal(f"{self.refusal()} If that is only a label, put # before it.")
        return label


def read(typed: str) -> Notation:
    reader = _Reader(LENGTH.check(typed.strip(), "The dice"))
    if REPEATED.match(reader.plain):
        raise Refusal(f"{quoted(typed)} may mean several rolls. Roll each, or multiply with *.")
    whole = reader.sum()
    if not reader.dice:
        raise reader.refusal()
    return Notation(f"{reader.tidied} {reader.label()}".strip(), whole)
