"""What happened, as data. Saves keep facts, and the log is narrated from them."""

from typing import Annotated, Literal

from attrs import frozen

from djinn_rules.core.events import MEANINGS, Event, Meaning
from djinn_rules.core.plan import Difficulty, Quest
from djinn_rules.core.table import Manner
from djinn_rules.core.values import Between, Count

# fmt: off
# How an event came out. Words that a player may have chosen go in a fact's `detail`.
Outcome = Literal[
    "",
    # Rolls
    "hit", "miss", "shrugged", "win", "lose", "tie", "success", "failure",
    "granted", "back-handed", "failed",
    "yes", "yes, and", "yes, but", "no", "no, and", "no, but",
    # Blows and fates
    "scratch", "parried", "held", "spared", "spectacular", "bested", "restart",
    "parting-blow", "gang",
    # Encounters and the app's own play
    "won", "stalemate", "waiting", "nearly", "temperament", Quest,
    # The journal's lists
    "struck", "thread", "person", "thread struck", "person struck",
    # Tales
    "tale", "epilogue", "setback", "mended", "spent", "cost", "kept", "lost", "help", Difficulty,
    "fight", "talk", "sneak", "force", "endure", "wish", "road", "triumph", "bittersweet", "ruin",
    "saga", "edge", "scar",
    # Amendments
    "now", "instead", "no longer", "differs", "timer", "turn", "round", "chosen", "skipped",
    "rolled",
]
# fmt: on


@frozen
class Roll:
    """Dice and the number they are added to or held against, which is `who`'s `stat`."""

    who: str
    stat: str
    faces: tuple[Annotated[int, Between(1, 6)], ...]
    how: Literal["low", "sum", "under", "up-to", "above"]
    base: int
    modifiers: tuple[tuple[str, int], ...] = ()
    who_id: Count = 0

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
class Edit:
    """One field that was changed, with both values as one would type them."""

    field: str
    old: str
    new: str


@frozen
class Fact:
    """One thing that happened. People are known by their ids, and called by the names of the time.

    An id is 0 where nobody is meant, and in an old save's steps until `identities` has read them.
    """

    event: Event
    who: str = ""
    whom: str = ""
    text: str = ""
    number: int = 0
    outcome: Outcome = ""
    rolls: tuple[Roll, ...] = ()
    secret: bool = False  # It involves something that is hidden from the players.
    manner: Manner = "battle"  # A race or a debate is told in its own words.
    who_id: Count = 0
    whom_id: Count = 0
    detail: str = ""
    edits: tuple[Edit, ...] = ()

    @property
    def meaning(self) -> Meaning:
        return MEANINGS[self.event]

    def edited(self, field: str) -> Edit | None:
        return next((edit for edit in self.edits if edit.field == field), None)
