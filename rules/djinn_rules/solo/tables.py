"""Tables to draw from: lists, weights and ranges, whose entries may draw on other tables."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from random import Random

from attrs import frozen

from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.values import Between, Letters, fold
from djinn_rules.solo import notation, oracle
from djinn_rules.solo.free_dice import Thrower
from djinn_rules.solo.notation import PLACES, Notation, Pool

DEEPEST = 10  # Tables in a chain, each drawing on the next.
MOST_DRAWS = 100  # For one entry, with all that it draws in turn.

BLANK = re.compile(r"\{([^{}]+)\}")
PEOPLE = ("who", "whom")  # These blanks are filled when the entry is told.
DICE_BLANK = re.compile(r"(.*[(*×x+-] *)?\d*d([\d%]|f\b).*")
ENDLESS = 10**9  # The far end of a range such as 10+.
ENTRY = Letters(1, 500)
WEIGHT = Between(1, 1_000_000)
TOTAL = Between(-ENDLESS, ENDLESS)


@frozen(slots=False)
class DrawTable:
    """Entries, each with the highest total that gives it. A plain list counts from 1."""

    entries: tuple[str, ...]
    tops: Sequence[int]
    dice: Notation | None = None  # Only a table of ranges has them.
    dealt: bool = False  # Like cards, so that nothing repeats until it is used up.
    deck: str = ""  # What the save calls its deck, if not by the table's name.
    open_below: bool = False  # Its first entry also takes any total below the dice.
    fault: str = ""  # Why it could not be read. It is told to whoever draws on the table.

    @cached_property
    def blanks(self) -> list[tuple[str, ...]]:
        """What each entry has in braces, without repeats."""
        found = (tuple(map(fold, BLANK.findall(entry))) for entry in self.entries if "{" in entry)
        return list(dict.fromkeys(found))

    @property
    def totals(self) -> Sequence[int]:
        return totals_of(self.dice) if self.dice else range(1, self.tops[-1] + 1)

    def total_meant(self, typed: int) -> int | None:
        """A player's own total, which a modifier may have carried past an open end."""
        total = face_meant(self.dice, typed) if self.dice else typed
        above = self.totals[-1] < total <= self.tops[-1]
        below = self.open_below and total < self.totals[0]
        return total if above or below or total in self.totals else None

    def entry_for(self, total: int) -> str:
        return self.entries[bisect_left(self.tops, total)]

    def throw(self, thrower: Thrower) -> int:
        """A total. Real dice fit a table without dice of its own if it counts to 6 or to 36."""
        if self.dice:
            return thrower.total(self.dice.sum)
        if self.tops[-1] == 36:
            return 6 * (thrower.die(6) - 1) + thrower.die(6)
        return thrower.die(6) if self.tops[-1] == 6 else thrower.rng.randint(1, self.tops[-1])


Tables = Mapping[str, DrawTable]


def listed(entries: tuple[str, ...]) -> DrawTable:
    return DrawTable(entries, range(1, len(entries) + 1), dealt=True)


def face_meant(dice: Notation, number: int) -> int:
    """A d10 shows 0 for its highest face, and percentile dice show 00."""
    match dice.sum.parts:
        case [("+", Pool(dice=1, sides=10 | 100 | 1000 as sides))] if number == 0:
            return sides
    return number


def totals_of(dice: Notation) -> Sequence[int]:
    """All that a table's dice can show, in order."""
    low = high = 0
    for sign, part in dice.sum.parts:
        match part:
            case Fraction(denominator=1):
                least = most = int(part)
            case Pool(explodes=False, fudge=True):
                most = part.kept_of(part.dice)
                least = -most
            case Pool(dice=1, explodes=False) if part.sides in PLACES and len(dice.sum.parts) == 1:
                return [int("".join(f)) for f in product("123456", repeat=PLACES[part.sides])]
            case Pool(explodes=False) if part.sides not in PLACES:
                least = part.kept_of(part.dice)
                most = least * part.sides
            case _:
                raise Refusal(
                    f"A table's dice are d66, or a sum such as 2d6+1, not {quoted(dice.text)}."
                )
        low, high = (low + least, high + most) if sign == "+" else (low - most, high - least)
    return range(low, high + 1)


def _check_dice(tables: Tables, name: str) -> None:
    for blank in {blank for blanks in tables[name].blanks for blank in blanks}:
        if blank not in tables and DICE_BLANK.fullmatch(blank):
            try:
                notation.read(blank)
            except Refusal as error:
                raise Refusal(f"In the {name} table: {error}") from None


def check(tables: Tables, first: str) -> None:
    """Refuse a table that could fail or draw without end, whichever entry would come up now."""
    draws: dict[tuple[str, int], int] = {}

    def most_draws(chain: tuple[str, ...]) -> int:
        name, path = chain[-1], " → ".join(chain)
        if name not in tables or (name in PEOPLE and len(chain) > 1):
            return 0
        if tables[name].fault:
            raise Refusal(tables[name].fault)
        if name in chain[:-1]:
            raise Refusal(f"Tables draw on each other in a circle: {path}. Take one link out.")
        if len(chain) > DEEPEST:
            raise Refusal(f"Tables can draw on each other {DEEPEST} deep at most, unlike {path}.")
        if (name, len(chain)) not in draws:
            _check_dice(tables, name)
            each = (sum(most_draws((*chain, b)) for b in blanks) for blanks in tables[name].blanks)
            draws[name, len(chain)] = 1 + max(each, default=0)
        return draws[name, len(chain)]

    if most_draws((first,)) > MOST_DRAWS:
        raise Refusal(f"An entry of {first} could take over {MOST_DRAWS} draws, which is the most.")


def _filled(
    entry: str, tables: Tables, entry_of: Callable[[str], str], roll: Callable[[Notation], int]
) -> str:
    """An entry with its tables drawn and its dice rolled. Any other braces are only text."""

    def fill(blank: re.Match[str]) -> str:
        name = fold(blank[1])
        if name in tables and name not in PEOPLE:
            return _filled(entry_of(name), tables, entry_of, roll)
        if DICE_BLANK.fullmatch(name):
            return str(roll(notation.read(name)))
        return blank[0]

    return BLANK.sub(fill, entry)


class Drawing:
    """One draw in a game. With `real`, it takes typed digits for its six-sided dice."""

    def __init__(self, play: Play, tables: Tables, real: bool = False) -> None:
        self.play, self.tables, self.real = play, tables, real
        self.totals: dict[str, int] = {}  # The first that each table was read at, but for a deal.
        self.throwers: list[Thrower] = []

    def _thrower(self) -> Thrower:
        """Made only when dice are thrown, since each moves the save's count on."""
        rng = oracle.generator(self.play, "tables' dice")
        self.throwers.append(Thrower(rng, self.play.dice if self.real else None))
        return self.throwers[-1]

    def _entry(self, name: str) -> str:
        table = self.tables[name]
        by_hand = self.real and self.play.dice.unused and len(table.entries) in (6, 36)
        if table.dealt and not by_hand:
            return oracle.draw(self.play, table.deck or name, table.entries)
        total = table.throw(self._thrower())
        if table.dice or by_hand:
            self.totals.setdefault(name, total)
        return table.entry_for(total)

    def _entry_at(self, name: str, typed: int) -> str:
        totals = self.tables[name].totals
        if (total := self.tables[name].total_meant(typed)) is None:
            span = f"from {totals[0]} to {totals[-1]}"
            raise Refusal(f"The {name} table goes {span}, and has no {typed}.", "total")
        self.totals[name] = total
        return self.tables[name].entry_for(total)

    def text(self, name: str, total: int | None = None) -> str:
        """An entry of that table: the one at `total`, if the player has thrown for it."""
        check(self.tables, name)
        entry = self._entry(name) if total is None else self._entry_at(name, total)
        return _filled(
            entry, self.tables, self._entry, lambda dice: self._thrower().total(dice.sum)
        )


def sample(tables: Tables, name: str, rng: Random) -> str:
    """An entry for use outside any game, such as a new hero's name."""
    check(tables, name)
    thrower = Thrower(rng)

    def entry_of(name: str) -> str:
        table = tables[name]
        return rng.choice(table.entries) if table.dealt else table.entry_for(table.throw(thrower))

    return _filled(entry_of(name), tables, entry_of, lambda dice: thrower.total(dice.sum))
