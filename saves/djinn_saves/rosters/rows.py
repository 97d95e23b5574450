"""A roster's characters as text by key, before the rules have seen them."""

import re
import unicodedata
from functools import cached_property

from attrs import define

from djinn_rules.core.table import FOES, HEROES
from djinn_rules.core.values import MOST_CHARACTERS, NO, fold, side_named
from djinn_rules.games import GAMES

TOO_MANY = f"it lists too many characters. A table holds {MOST_CHARACTERS}."
BLANKS = ("", "-", "–", "—", "n/a")
KINDS = {kind for game in GAMES.values() for kind in game.kinds}
STATS = {stat for game in GAMES.values() for stat in game.stats}
THEIR_SIDE = re.compile(
    r"(the |our )?(foes?|enem(y|ies)|villains?|opponents?|opposition|adversar(y|ies)|bad guys"
    r"|monsters)"
)
# A tick box as spreadsheets in other languages save it.
TICKED = ("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "doğru", "истина", "☑")
UNTICKED = ("falsch", "faux", "falso", "onwaar", "yanliş", "ложь", "☐")


@define
class RosterRow:
    """One character as the file gives them, with what is needed to point at a fault."""

    place: str
    cells: dict[str, str]
    columns: dict[str, str]  # How to point at each cell.
    doubtful: set[str]  # Keys whose cells may turn out to hold something else.
    has_unknown: bool  # Whether the file has columns or keys that were left out.
    table: int = 0  # A file may hold several, each with its own header.
    label: str = ""  # What heads the group that it is in.
    is_apart: bool = False  # An empty row stands above it.
    seems: str = ""  # What it seems to be, if not a character.
    is_label: bool = False  # It heads the rows below it.
    is_unclear: bool = False  # It may as well be a character, so the Sultan must say.
    side_guess: str = ""  # Why it is on its side, if no cell says.
    is_by_label: bool = False  # Its label has given it that side.
    fault: str = ""  # Why none of it can be read.

    def given(self, key: str) -> str:
        text = self.cells.get(key, "")
        return "" if fold(text) in BLANKS else text

    @property
    def filled(self) -> dict[str, str]:
        """Its cells, less those that an unticked box or a formula gives to an empty row."""
        cells = self.cells.items()
        return {k: text for k, text in cells if text and (k == "name" or fold(text) not in NO)}

    @cached_property
    def numbers(self) -> dict[str, float]:
        """Its stats that are written in digits."""
        stats = ((key, text) for key, text in self.cells.items() if key in STATS)
        return {key: float(text) for key, text in stats if re.fullmatch(r"\d+(\.\d+)?", text)}

    @property
    def title(self) -> str:
        return self.cells.get("name") or next(iter(self.filled.values()), "")


def plain(cell: str, key: str) -> str:
    """A number or a tick box as any locale writes it, in the one form that the rules read."""
    if key in ("name", "alias", "about", "side", "conditions"):
        return cell
    if fold(cell) in TICKED + UNTICKED:
        return "yes" if fold(cell) in TICKED else "no"
    signs = (sign for sign in fold(cell) if unicodedata.category(sign) != "Cf")
    digits = "".join(str(unicodedata.decimal(sign, sign)) for sign in signs).strip("' ")
    if not (number := re.fullmatch(r"(\d{1,9})(?:[.,٫](\d{0,20}))?(?:e\+?0+)?", digits)):
        return cell
    if key not in STATS and len(number[2] or "") == 3:
        return cell  # 1,000 may be a thousand.
    return f"{int(number[1])}.{number[2] or ''}".rstrip("0").rstrip(".")


def side_of(text: str) -> str:
    """The usual side that these words mean, if any."""
    words = fold(text).strip(" .:-–—=*#")
    if side_named(words) == HEROES:
        return HEROES
    return FOES if THEIR_SIDE.fullmatch(words) else ""


def side_in(label: str) -> str:
    """The one side that a part of a label names, as in "Foes: Table 1" or "Heroes (level 2)"."""
    parts = re.split(r"[^\w ]|\d", fold(label[:200]))
    sides = {FOES if part.strip() == "monster" else side_of(part) for part in parts} - {""}
    return sides.pop() if len(sides) == 1 else ""


def other_side(side: str) -> str:
    return FOES if side == HEROES else HEROES
