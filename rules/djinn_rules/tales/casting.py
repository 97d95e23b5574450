"""Who may play which part. Each person has a nature, and each part lists those that it takes."""

import re
from collections.abc import Collection

from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.table import Table
from djinn_rules.core.values import NAME_LETTERS, fold
from djinn_rules.tales import memory
from djinn_rules.tales.state import Acquaintance, put_tales, tales_of

ANYONE = "anyone"  # In a part's list, it stands for all who are not APART.
GONE = "gone"  # The nature of one who has been lost to the story, and plays no part again.
ABSENT = {GONE, "dead", "late"}
# These play only a part that asks for them.
APART = {*ABSENT, "blind", "child", "boy", "girl", "baby", "creature", "dragon"}


def name_in(entry: str) -> str:
    """An entry on the list of people is a name, and then perhaps a comma and a description."""
    return entry.partition(",")[0][:NAME_LETTERS]


def _known(table: Table, entry: str) -> Acquaintance:
    namesakes = (each for each in tales_of(table).acquaintances if each.entry == entry)
    return next(namesakes, Acquaintance(entry))


def _note(play: Play, new: Acquaintance) -> None:
    """Those who have left the list of people are forgotten at the same time."""
    tales = tales_of(play.table)
    known = {each.entry: each for each in (*tales.acquaintances, new)}
    kept = tuple(each for each in known.values() if each.entry in play.table.people)
    put_tales(play, evolve(tales, acquaintances=kept))


def give_nature(play: Play, entry: str, nature: str) -> None:
    _note(play, evolve(_known(play.table, entry), nature=fold(nature)))


def give_part(play: Play, entry: str, title: str) -> None:
    known = _known(play.table, entry)
    _note(play, evolve(known, played=(*known.played, title)))


def natures_of(table: Table, entry: str) -> set[str]:
    """One whom the player has entered is whatever the entry says, as in "Maha, a scholar"."""
    if nature := _known(table, entry).nature:
        return {nature}
    return set(re.findall(r"\w+", fold(entry)))


def fits(natures: Collection[str], needs: Collection[str]) -> bool:
    wanted, own = set(map(fold, needs)), set(natures)
    if apart := own & APART:
        return apart <= wanted
    return ANYONE in wanted or bool(own & wanted)


def friends_for(table: Table, needs: Collection[str], title: str = "") -> list[str]:
    """Those of the player's people who could play a part, and have not played it in `title`."""
    busy = {fold(who.name) for who in table.everyone}
    if (script := tales_of(table).script) and tales_of(table).in_script:
        busy |= {fold(who.name) for who in script.cast.values()}
    free = (entry for entry in memory.friends(table) if fold(name_in(entry)) not in busy)
    new = (entry for entry in free if title not in _known(table, entry).played)
    return [entry for entry in new if fits(natures_of(table, entry), needs)]
