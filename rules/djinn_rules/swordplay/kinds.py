"""The kinds of fighter. Monsters, armies and ships (H2, H3, H5) differ only by this data."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from djinn_rules.core.table import FOES, HEROES
from djinn_rules.core.values import Stat

KindName = Literal["hero", "foe", "monster", "army", "ship"]
Fate = Literal["slain", "wounded", "disarmed"]

FATES: dict[str, Fate] = {"slay": "slain", "wound": "wounded", "disarm": "disarmed"}


class KindTraits(NamedTuple):
    """What sets one kind of fighter apart."""

    side: str = FOES
    limit: int = 2
    own_limit: bool = False
    human: bool = False
    aliases: Mapping[str, Stat] = {}  # Its own words for characteristics.
    stand_ins: Mapping[str, Stat] = {}  # Characteristics that another one serves for.
    verbs: tuple[str, ...] = tuple(FATES)
    fates: tuple[str, ...] = tuple(FATES.values())

    def word_for(self, status: str) -> str:
        words: dict[str, str] = dict(zip(FATES.values(), self.fates, strict=True))
        return words.get(status, status)


KINDS: dict[KindName, KindTraits] = {
    "hero": KindTraits(side=HEROES, human=True),
    "foe": KindTraits(human=True),
    "monster": KindTraits(limit=3, own_limit=True),
    "army": KindTraits(
        aliases={"size": "strength"},
        stand_ins={"skill": "wisdom"},
        verbs=("rout", "break", "capture"),
        fates=("routed", "broken", "captured"),
    ),
    "ship": KindTraits(
        aliases={"hull": "strength", "speed": "grace"},
        verbs=("sink", "cripple", "board"),
        fates=("sunk", "crippled", "boarded"),
    ),
}
