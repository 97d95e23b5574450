"""A roster's columns, and the ways in which people head them."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from attrs import define, field

from djinn_rules.core.refusal import Refusal, listing, nearest, quoted
from djinn_rules.core.values import fold
from djinn_rules.games import GAMES
from djinn_rules.ruleset import Ruleset
from djinn_saves.rosters.rows import KINDS, STATS, side_in

NOTHING = "none"  # What a column is, if it is left out.
NO_HEADER = "no row is a header. One must name the columns: name, and the stats or kind."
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


@define
class Headings:
    """What a header says of its columns."""

    spare: list[int]  # The columns that nothing is known of.
    places: dict[str, int] = field(factory=dict)  # The column of each key.
    # Keys whose columns may turn out to hold something else, such as notes.
    doubtful: set[str] = field(factory=lambda: {"conditions"})
    doubts: dict[int, tuple[str, str]] = field(factory=dict)  # A likely key, and why to ask.
    ticked_side: str = ""  # If the sides are tick boxes under such as "Enemy?", that one.

    def take(self, key: str, at: int) -> None:
        self.places[key] = at
        self.spare = [other for other in self.spare if other != at]


def _key(title: str) -> str:
    key = re.sub(r"[\s_-]+", "_", fold(title[:200]).strip(":*"))
    return SYNONYMS.get(key, key)


@lru_cache(maxsize=4096)
def loose_key(title: str) -> str:
    """The key that a title means once its remarks are dropped and its short form is spelt out."""
    bare = re.sub(r"^(.+)\.$", r"\1", REMARK.sub("", fold(title[:200]), count=1).strip(" :*?#"))
    key = SHORT.get(_key(bare), _key(bare))
    return _key(title) if key in ALIASES else key  # "Speed (feet)" is no ship's speed.


def heads_characters(title: str) -> bool:
    """Whether a title is such as "Hero" or "Monster". Under "Player" are real people."""
    word = loose_key(title)
    return word in (*KINDS, "npc") or (bool(side_in(title)) and word not in ("player", "players"))


def score(titles: Sequence[str]) -> int:
    """How much a row looks like a header."""
    keys = set(map(loose_key, set(titles))) & KNOWN
    is_header = "name" in keys or len(keys & STATS) > 1
    if keys & {*STATS, "kind"} and "name" not in keys and any(map(heads_characters, titles)):
        return len(keys) + 1
    return len(keys) if is_header else 0


def read_header(
    titles: Sequence[str], said: Mapping[int, str], cell: Callable[[int], str] | None = None
) -> Headings:
    """Find each key's column. What the Sultan has `said` of a column comes before its title.

    Two columns for one key are a doubt, if `cell` can point at them. Otherwise the first is used.
    """
    header = Headings([at for at in range(len(titles)) if at not in said])
    for at, key in said.items():
        if key != NOTHING and header.places.setdefault(key, at) != at:
            raise Refusal(f"two columns cannot both be {key}. Make one of them {NOTHING}.")
    for read in (_key, loose_key):
        settled = set(header.places)
        for at, key in [(at, read(titles[at])) for at in header.spare]:
            if key not in KNOWN or key in settled:
                continue
            if read is loose_key and key not in (*STATS, "name"):
                header.doubtful.add(key)
            if key not in header.places:
                header.take(key, at)
            elif cell and key not in header.doubtful:
                first = header.places[key]
                header.doubts[first] = key, f"{listing((cell(first), cell(at)))}: both are {key}."
    # Leaving out "strenght" would make everyone Humble.
    missing = (STATS | {"armour", "weapon"}) - set(header.places)
    for at in header.spare:
        key = loose_key(titles[at])
        alike = [w for w in missing if len(set(key) ^ set(w)) <= 1 and abs(len(key) - len(w)) <= 1]
        if alike and (close := nearest(key, alike)):
            header.doubts[at] = close, f"{quoted(titles[at])} looks like {close}."
    return header
