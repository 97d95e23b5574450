"""What happened, as data. Saves keep facts, and the log is narrated from them."""

from typing import Annotated, Literal

from attrs import frozen

from djinn_rules.core.table import Manner
from djinn_rules.core.values import Between

# fmt: off
Event = Literal[
    # At any table
    "add", "remove", "set", "rule", "start", "cast-list", "round", "end", "cleared", "end-story",
    "note", "warning", "unused", "target", "flee", "return", "yield", "scene", "reason",
    "condition", "condition-ends", "countdown", "countdown-ends", "cancel", "prepare", "bring",
    "discard", "hand", "take-back", "why", "stalemate", "stopped", "oracle", "draw", "flavour",
    "test", "contest", "attack", "kept", "bench", "enter", "retime", "amended", "press-on",
    # The journal
    "roll", "thread", "person", "reword",
    # Tales
    "tale", "tale-scene", "tale-text", "tale-choice", "tale-thing", "tale-list", "tale-ending",
    # Man, Djinn & Dragon
    "initiative", "pass", "hit", "out", "wish", "raise", "experience", "healed-hit",
    # Swordplay
    "exchange", "shot", "parting-blow", "scratch", "armour-damaged", "unhorsed", "defeat",
    "spectacular", "fate", "recover", "restart", "idle", "will-flee", "no-mercy", "equip",
    "repair", "heal", "mount", "dismount", "study", "hide", "sneak", "lie", "spell", "backlash",
    "bound", "mended", "timer", "chase", "caught", "harry", "ruled",
]
# fmt: on

# A run of these alone is a stretch in which nothing happened.
QUIET: frozenset[Event] = frozenset(
    {
        "attack",
        "exchange",
        "shot",
        "spell",
        "chase",
        "harry",
        "round",
        "pass",
        "initiative",
        "restart",
        "why",
        "idle",
    }
)


@frozen
class Roll:
    """Dice and the number they are added to or held against, which is `who`'s `stat`."""

    who: str
    stat: str
    faces: tuple[Annotated[int, Between(1, 6)], ...]
    how: Literal["low", "sum", "under", "up-to", "above"]
    base: int
    modifiers: tuple[tuple[str, int], ...] = ()

    @property
    def die(self) -> int:
        return sum(self.faces) if self.how == "sum" else min(self.faces, default=0)

    @property
    def total(self) -> int:
        return self.die + self.base + sum(amount for _, amount in self.modifiers)

    @property
    def hit(self) -> bool:
        if self.how == "above":
            return self.die > self.base
        return self.die <= self.base if self.how == "up-to" else self.die < self.base


@frozen
class Fact:
    event: Event
    who: str = ""
    whom: str = ""
    text: str = ""
    number: int = 0
    outcome: str = ""
    rolls: tuple[Roll, ...] = ()
    secret: bool = False  # It involves something that is hidden from the players.
    manner: Manner = "battle"  # A race or a debate is told in its own words.
