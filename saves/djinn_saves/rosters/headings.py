"""A roster's columns, and the ways in which people head them."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from djinn_rules.core.refusal import Refusal, listing, nearest, quoted
from djinn_rules.core.values import fold
from djinn_rules.games import GAMES
from djinn_rules.ruleset import Ruleset
from djinn_saves.rosters.spreadsheet import MOST_COLUMNS

SYNONYMS = {
    "character": "name",
    "character_name": "name",
    "type": "kind",
    "team": "side",
    "str": "strength",
    "wis": "wisdom",
    "xp": "experience",
    "weapons": "weapon",
}
# These give way to a column that is headed with the key itself.
LOOSE = {
    "name": "names characters char pc",
    "side": "sides faction allegiance",
    "strength": "st stren strn stg",
    "skill": "sk ski skl skil skills",
    "grace": "gr gra grc grac",
    "wisdom": "wsd wsdm wisd",
    "bearing": "br bea brg bear brng",
    "sorcery": "sor src sorc srcy",
    "fire": "fir",
    "sand": "san snd",
    "stone": "sto stn",
    "glass": "gla gls",
    "wish": "wsh wishes",
    "weapon": "wpn wep weap",
    "armour": "arm armr armoured",
    "spells": "spell",
    "experience": "exp",
    "conditions": "condition",
    "count": "qty quantity",
}
SHORT = {word: key for key, words in LOOSE.items() for word in words.split()}
# Such as the ends of "Skill (1-7)", "Skill 1-7", "Skill /7" and "Skill score".
REMARK = re.compile(r"[(\[].*|[\s:/]*\d.*|\s+(score|rank|rating|level|value|stat)$")


def columns_of(game: Ruleset) -> list[str]:
    keys = (key for kind in game.kinds for key in game.characters.keys_of(kind))
    leading = ("name", "kind", "side", *game.stats)
    usual = dict.fromkeys((*leading, *keys, *game.state_keys, "conditions"))
    # These came later, and a program that reads the export by position must still work.
    return [*(key for key in usual if key != "alias"), "alias", "about", "benched"]


ALIASES = {key for game in GAMES.values() for key in game.aliases}
KNOWN = {key for game in GAMES.values() for key in columns_of(game)} | ALIASES | {"count"}
STATS = {stat for game in GAMES.values() for stat in game.stats}


class Headings(NamedTuple):
    """What a header says of its columns."""

    places: dict[str, int]  # The column of each key.
    doubtful: set[str]  # Keys whose columns may turn out to hold something else, such as notes.
    extra: list[str]  # The titles that name no key.


def _key(title: str) -> str:
    key = re.sub(r"[\s_-]+", "_", fold(title[:200]).strip(":*"))
    return SYNONYMS.get(key, key)


@lru_cache(maxsize=4096)
def _loose_key(title: str) -> str:
    """The key that a title means once its remarks are dropped and its short form is spelt out."""
    bare = re.sub(r"^(.+)\.$", r"\1", REMARK.sub("", fold(title[:200]), count=1).strip(" :*?#"))
    key = SHORT.get(_key(bare), _key(bare))
    return _key(title) if key in ALIASES else key  # "Speed (feet)" is no ship's speed.


def score(titles: Sequence[str]) -> int:
    """How much a row looks like a header."""
    keys = set(map(_loose_key, set(titles))) & KNOWN
    return len(keys) if "name" in keys or len(keys & STATS) > 1 else 0


def read_header(
    titles: Sequence[str], place: str, cell: Callable[[int], str] | None = None
) -> Headings:
    """Find each key's column.

    Two columns for one key are refused, if `cell` can point at them. Otherwise the first is used.
    """
    if any(titles[MOST_COLUMNS:]):
        raise Refusal(f"{place} has more than {MOST_COLUMNS:,} columns.")
    places: dict[str, int] = {}
    doubtful = {"conditions"}
    for read in (_key, _loose_key):
        settled = set(places)
        for index, key in enumerate(map(read, titles[:MOST_COLUMNS])):
            if key not in KNOWN or key in settled:
                continue
            if read is _loose_key and key not in (*STATS, "name"):
                doubtful.add(key)
            if places.setdefault(key, index) != index and cell and key not in doubtful:
                both = listing((cell(places[key]), cell(index)))
                raise Refusal(f"{place}, {both}: both are {key}. Keep one.")
    extra = [title for at, title in enumerate(titles) if title and at not in places.values()]
    for title in extra:
        _refuse_misspelling(title, (STATS | {"armour", "weapon"}) - set(places), place)
    return Headings(places, doubtful, extra)


def _refuse_misspelling(title: str, wanted: set[str], place: str) -> None:
    """Refuse a title that is nearly a key. Leaving out "strenght" would make everyone Humble."""
    key = _loose_key(title)
    alike = [w for w in wanted if len(set(key) ^ set(w)) <= 1 and abs(len(key) - len(w)) <= 1]
    if alike and (close := nearest(key, alike)):
        raise Refusal(f"{place}: {quoted(title)} looks like {close}. Correct it, or rename it.")
