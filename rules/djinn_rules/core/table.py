"""What lies on the table in either game. Each game adds its own characters and turns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Generic, Literal, Self, overload

from attrs import evolve, field, frozen
from typing_extensions import TypeVar

from djinn_rules.core.objective import Deadline, Objective
from djinn_rules.core.scene import Origin, Paragraph, Recital
from djinn_rules.core.values import (
    ABOUT,
    Between,
    Count,
    Limit,
    Name,
    Note,
    Stat,
    Temperament,
    Title,
)
from djinn_rules.core.values import FOES as FOES
from djinn_rules.core.values import HEROES as HEROES

Status = Literal["fighting", "away", "yielded", "out", "defeated", "slain", "wounded", "disarmed"]
STANDING: tuple[Status, ...] = ("fighting", "away")  # Their side has not lost.
UNBEATEN: tuple[Status, ...] = ("fighting", "away", "yielded")  # They could yet fight on.

Until = Literal["encounter", "story", "lifted"]
Manner = Literal["battle", "race", "debate", "contest"]
Quest = Literal["battle", "riddle", "race"]
Difficulty = Literal["easy", "fair", "deadly"]


@frozen
class Condition:
    """A named state of a character, which may shift stats and may wear off (B1)."""

    name: Name
    shifts: dict[Stat, Annotated[int, Between(-6, 6)]] = field(factory=dict)
    ends_after_round: Count | None = None
    until: Until = "encounter"
    turn_of: Count | None = None  # It ends earlier in its last round, as this one's turn begins.
    counts_from: Count = 0  # Its first full round, if it was set in the middle of the one before.


BONUS = Between(-3, 3)


@frozen
class Bonus:
    """What the Sultan adds to one roll: the next of any stat, or the next of `stat` (B7)."""

    amount: Annotated[int, BONUS]
    stat: Stat | None = None


@frozen(kw_only=True, eq=False, repr=False)  # Each game's own class makes those.
class Combatant(ABC):
    """What the characters of both games have. Each game narrows `kind` and `status`."""

    id: Count
    name: Name
    kind: str
    side: Name
    limit: Limit
    status: Status = "fighting"
    target: Count | None = None
    conditions: tuple[Condition, ...] = ()
    bonus: Bonus | None = None
    hidden: bool = False
    alias: Title = ""  # What the Sultan would have the players call them.
    seen_as: Title = ""  # What the players have called a foe since they first saw them.
    on_stage: bool = False  # They have been in a fight or an open roll, or were revealed.
    auto: bool = False
    temperament: Temperament = "bold"
    retreated_in: Count = 0
    tricks: Count = 0  # Tried in this encounter (B9).
    about: Annotated[str, ABOUT] = ""  # The Sultan's private note.
    benched: bool = False  # Of the story, but not of this encounter (B5). Only `roster` moves them.
    recurring: bool = False  # They came on from the bench, and no ending clears them away.
    watching: bool = False  # They are on the bench for this encounter only.
    own_side: Title = ""  # Their side once this contest among friends is over.

    @property
    @abstractmethod
    def harm(self) -> int:
        """The Hits or scratches taken."""

    @property
    @abstractmethod
    def stats(self) -> dict[Stat, int]: ...

    @property
    def state(self) -> str:
        """The status in this kind's own words."""
        return self.status

    @property
    def is_hero(self) -> bool:
        """Whether they are of the players' party, even while they race another of it."""
        return (self.own_side or self.side) == HEROES

    @property
    def lies_low(self) -> bool:
        return self.status == "away" or self.hidden

    def serving_as(self, stat: Stat) -> Stat:
        """The stat that this kind rolls when `stat` is called for."""
        return stat

    def bonus_on(self, stat: Stat) -> int:
        """What the bonus would add to a contest or a test of `stat`."""
        if self.bonus is None:
            return 0
        named = self.bonus.stat or stat
        return self.bonus.amount if self.serving_as(named) == self.serving_as(stat) else 0

    def after_rolling(self, stat: Stat) -> Self:
        """Without the bonus, if a contest or a test of `stat` would spend it."""
        return self.without_bonus() if self.bonus_on(stat) else self

    def without_bonus(self) -> Self:
        return evolve(self, bonus=None) if self.bonus else self

    def value_of(self, key: str) -> object:
        """A field by its name, where a stat is the one that this kind rolls."""
        for stat, value in self.stats.items():
            if stat == key:
                return value
        return getattr(self, key)


V = TypeVar("V")
C = TypeVar("C", bound=Combatant)
C_co = TypeVar("C_co", bound=Combatant, covariant=True, default=Combatant)


def replaced(items: Iterable[V], old: V, new: V) -> tuple[V, ...]:
    return tuple([new if item is old else item for item in items])


def in_places(cast: Iterable[C]) -> tuple[C, ...]:
    """A cast in the order in which a table keeps it, with the bench last."""
    return tuple(sorted(cast, key=lambda who: who.benched))


def shifted(base: int, stat: Stat, conditions: Iterable[Condition], top: int) -> int:
    """A stat as its conditions shift it, within 1 and the game's top (B1)."""
    return max(1, min(top, base + sum(held.shifts.get(stat, 0) for held in conditions)))


@frozen
class Countdown(Generic[C_co]):
    """A named timer on the encounter, which may bring reinforcements (B2)."""

    name: Name
    ends_after_round: Count
    hidden: bool = False
    brings: tuple[C_co, ...] = ()
    counts_from: Count = 0  # As for a condition.


@frozen
class Cue:
    """One character, or a whole side, who comes on or sits out when a plan is brought."""

    name: Name  # The side, or else what the character was called when the plan was made.
    comes_on: bool
    who_id: Count = 0  # 0 for a side.
    hidden: bool = False

    def is_for(self, who: Combatant) -> bool:
        return who.id == self.who_id if self.who_id else who.side == self.name


@frozen
class Band:
    """Asks for as many like one of a plan's characters as make the fight that hard."""

    who_id: Count
    difficulty: Difficulty


@frozen
class Prepared(Generic[C_co]):
    """An encounter in the drawer. Its timers count from round 0."""

    name: Name
    characters: tuple[C_co, ...] = ()
    countdowns: tuple[Countdown[C_co], ...] = ()
    notes: tuple[Note, ...] = ()
    played: bool = False
    cues: tuple[Cue, ...] = ()
    sort: Quest = "battle"
    bands: tuple[Band, ...] = ()
    text: tuple[Paragraph, ...] = ()
    origin: Origin | None = None

    @property
    def brings_someone(self) -> bool:
        return bool(self.characters) or any(cue.comes_on for cue in self.cues)

    def band_of(self, who: Combatant) -> Difficulty | None:
        return next((band.difficulty for band in self.bands if band.who_id == who.id), None)

    def cue_for(self, who: Combatant) -> Cue | None:
        """One for the character by name overrules one for their side."""
        fitting = (cue for cue in self.cues if cue.is_for(who))
        return max(fitting, key=lambda cue: cue.who_id, default=None)


@frozen
class Adventure(Generic[C_co]):
    """What a game keeps of an adventure, besides the scenes."""

    opening: Prepared[C_co]  # Its title, its introduction and its cast, as the file has them.
    file: Note

    @property
    def title(self) -> str:
        return self.opening.name


class Storyline(ABC):
    """What tales and quests keep at a table. The games ask it only these questions."""

    __slots__ = ()

    @property
    @abstractmethod
    def in_tale(self) -> bool: ...

    @property
    @abstractmethod
    def self_played(self) -> bool:
        """Whether a fight plays itself from one decision to the next."""

    @abstractmethod
    def objective(self, table: "Table") -> Objective | None: ...

    @abstractmethod
    def past_deadline(self, missed: bool, escaped: bool) -> "Storyline": ...

    @abstractmethod
    def after_fight(self) -> "Storyline | None":
        """Without all that belonged to the present fight."""


class TableRules:
    """The choices that a table has made. Each game has its own."""

    __slots__ = ()


@frozen(kw_only=True, eq=False, repr=False)  # Each game's own class makes those.
class Table(Generic[C_co]):
    """The whole state of a game at one moment. Every step makes a new one."""

    game: ClassVar[str]

    rules: TableRules = field(factory=TableRules)
    title: Title = ""
    scene: Title = ""
    story: Annotated[int, Between(1, 2**63)] = 1
    round: Count = 0
    everyone: tuple[C_co, ...] = ()  # The whole cast: those at the table, and then the bench.
    threads: tuple[str, ...] = ()  # The journal's two lists, which the oracle can draw from.
    people: tuple[str, ...] = ()
    countdowns: tuple[Countdown[C_co], ...] = ()
    prepared: tuple[Prepared[C_co], ...] = ()
    adventures: tuple[Adventure[C_co], ...] = ()  # The one imported last comes last.
    present: Title = ""  # The prepared encounter that was brought last in this story.
    recital: Recital | None = None
    storyline: Storyline | None = None
    encounters: Count = 0  # Ended in this story.
    difficulty: Literal["", "easy", "fair", "deadly"] = ""  # Set in solo play.
    flavour: bool | None = True  # With None, it is on in solo play only.
    seed: int = 0
    rolled: Count = 0
    last_id: Count = 0
    numbered: dict[str, Count] = field(factory=dict)  # The last number given to each name.
    numbers_seen: dict[str, Count] = field(factory=dict)  # The same, as the players count.
    drawn: dict[str, Count] = field(factory=dict)  # Draws made from each table of flavour.

    @cached_property
    def by_id(self) -> Mapping[int | None, C_co]:
        return {who.id: who for who in self.everyone}

    @cached_property
    def characters(self) -> tuple[C_co, ...]:
        """Those who are at the table."""
        return tuple([who for who in self.everyone if not who.benched])

    @cached_property
    def bench(self) -> tuple[C_co, ...]:
        return self.everyone[len(self.characters) :]

    def benched(self, who: Combatant) -> bool:
        """Whether `who` is on the bench now, however old that copy of them is."""
        return who.id in self.by_id and self.by_id[who.id].benched

    @property
    def in_tale(self) -> bool:
        return self.storyline is not None and self.storyline.in_tale

    @property
    def self_played(self) -> bool:
        return self.storyline is not None and self.storyline.self_played

    @cached_property
    def objective(self) -> Objective | None:
        return self.storyline.objective(self) if self.storyline else None

    @property
    def deadline(self) -> Deadline | None:
        return self.objective.deadline if self.objective else None

    @property
    def clock(self) -> Countdown[C_co] | None:
        """The deadline's countdown, while it runs."""
        name = self.deadline.countdown if self.deadline else None
        return next((timer for timer in self.countdowns if timer.name == name), None)

    @property
    def running(self) -> bool:
        return self.round > 0

    @property
    def manner(self) -> Manner:
        return "battle"

    @property
    def battle(self) -> bool:
        """False in a race or a debate, where gear is idle and nobody is slain."""
        return self.manner == "battle"

    @property
    def is_solo(self) -> bool:
        return bool(self.difficulty)

    @property
    def has_flavour(self) -> bool:
        return self.is_solo if self.flavour is None else self.flavour

    @property
    def listed(self) -> Sequence[C_co]:
        """The characters as a list shows them: in their order, but with the fallen last."""
        return sorted(self.in_order, key=self.has_fallen)

    @property
    def in_order(self) -> Sequence[C_co]:
        """The characters side by side, from the heroes. A game with turns goes by those."""
        sides = list(dict.fromkeys([HEROES, *(who.side for who in self.characters)]))
        return sorted(self.characters, key=lambda who: sides.index(who.side))

    def has_fallen(self, who: Combatant) -> bool:
        """Whether they are out of the present encounter for good, with no fate still owed."""
        return self.running and who.status not in UNBEATEN and who.status != "defeated"

    @property
    def actor(self) -> C_co | None:
        """Whose turn it is, in a game that has turns."""
        return None

    @property
    def defeated(self) -> C_co | None:
        """Whose fate is owed, in a game that has fates."""
        return None

    def rounds_to_recover(self, who: Combatant) -> int | None:
        """The quiet rounds still needed, in a game where harm fades (S17)."""
        return None

    def has_acted(self, who: Combatant) -> bool:
        """Whether their attack or, in a game with turns, their turn is spent this round."""
        return False

    def is_up(self, who: Combatant) -> bool:
        """Whether it is their turn or, in a game with no turns, their attack is still to come."""
        return who is self.actor

    @property
    def mid_round(self) -> bool:
        """Whether anybody has acted in this round, so that it is no longer a full one (B1)."""
        return any(map(self.has_acted, self.everyone))

    def rounds_left(self, last_round: int) -> int:
        """The rounds up to the end of that one, counting the present one."""
        return max(1, last_round + 1 - max(1, self.round))

    @overload
    def left_on(self, timer: Countdown[Combatant]) -> int: ...
    @overload
    def left_on(self, timer: Condition) -> int | None: ...
    def left_on(self, timer: Condition | Countdown[Combatant]) -> int | None:
        """The full rounds that a timer has left, which is the number that every screen shows."""
        if timer.ends_after_round is None:
            return None
        return max(1, timer.ends_after_round + 1 - max(1, self.round, timer.counts_from))

    @cached_property
    def standing_sides(self) -> list[str]:
        return list(dict.fromkeys(who.side for who in self.characters if who.status in STANDING))


T = TypeVar("T", bound=Table)
T_co = TypeVar("T_co", bound=Table, covariant=True, default=Table)
