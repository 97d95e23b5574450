"""A roster's characters as text by key, before the rules have seen them."""

import re

from attrs import define, field

from djinn_rules.core.table import FOES, HEROES
from djinn_rules.core.values import fold
from djinn_rules.games import GAMES

BLANKS = ("", "-", "–", "—", "n/a")
KINDS = {kind for game in GAMES.values() for kind in game.kinds}
SIDES = {
    HEROES: r"hero(e?s|ines?)?|party|pcs?|players?|player characters?|adventurers|good guys",
    FOES: r"foes?|enem(y|ies)|villains?|opponents?|opposition|bad guys",
}


@define
class RosterRow:
    """One character as the file gives them, with what is needed to point at a fault."""

    place: str
    cells: dict[str, str]
    columns: dict[str, str]  # How to point at each cell.
    doubtful: set[str]  # Keys whose cells may turn out to hold something else.
    has_unknown: bool  # Whether the file has columns or keys that were left out.
    table: int = 0  # A sheet may hold several, each with its own header.
    label: str = ""  # What heads the group that it is in.
    guesses: list[str] = field(factory=list)  # In a word or two each.

    def given(self, key: str) -> str:
        text = self.cells.get(key, "")
        return "" if fold(text) in BLANKS else text


def side_of(text: str) -> str:
    """The usual side that these words mean, if any."""
    words = re.sub(r"^(the|our) ", "", fold(text).strip(" .:-–—=*#"))
    return next((side for side, names in SIDES.items() if re.fullmatch(names, words)), "")
