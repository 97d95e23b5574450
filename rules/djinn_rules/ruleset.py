"""All that shared code may ask of a game, as one small protocol for each sort of caller.

A game answers each protocol with one of its modules.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Generic, Protocol

from attrs import frozen
from typing_extensions import TypeVar

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Quest
from djinn_rules.core.play import Move, Play
from djinn_rules.core.spell import Grimoire
from djinn_rules.core.stunt import Idea, Stunt
from djinn_rules.core.table import Table
from djinn_rules.core.table_rules import TableRule
from djinn_rules.core.values import Stat, Typed
from djinn_rules.odds.advice import Advice
from djinn_rules.odds.sketch import AsShare, Sketch, Work

T = TypeVar("T", bound=Table, default=Table)
C = TypeVar("C", bound=Combatant, default=Combatant)
T_contra = TypeVar("T_contra", bound=Table, default=Table, contravariant=True)
C_contra = TypeVar("C_contra", bound=Combatant, default=Combatant, contravariant=True)


class Characters(Protocol[T_contra, C]):
    """Makes and corrects characters, for the builder, the bestiary and imported rosters."""

    def keys_of(self, kind: str, /) -> tuple[str, ...]:
        """The keys that describe a new character of this kind."""

    def state_of(self, kind: str, /) -> Sequence[str]:
        """Those of the state's keys that can be set for this kind."""

    def likely_kind(self, cells: Typed, /) -> str: ...
    def create(
        self, name: str, kind: str, values: Typed, grimoire: Grimoire, state: bool = False, /
    ) -> C: ...
    def correct(
        self, play: Play[T_contra], who: C, values: Typed, grimoire: Grimoire, /
    ) -> None: ...
    def off_budget(self, who: C, /) -> str:
        """Why this is not a legal new character, or nothing."""

    def solo_stats(self, rng: Random, /) -> dict[Stat, int]: ...
    def solo_terms(self) -> str:
        """What a solo hero may spend, and on what."""

    def solo_points_left(self, who: C, /) -> int | None:
        """Of a solo hero's budget. None for a kind that the game's own rules hold to one."""

    def warnings(self, table: T_contra, who: C, /) -> list[str]: ...
    def random_stats(self, kind: str, rng: Random, /) -> dict[Stat, int]: ...
    def rested(self, who: C, /) -> C:
        """The character once an encounter has ended."""

    def fresh(self, who: C, /) -> C:
        """Another like `who`, with no past."""


class Soundness(Protocol[T]):
    """Checks a table that comes from a file, which may have been edited by hand."""

    def mended(self, table: T, /) -> T: ...
    def faults(self, table: T, /) -> Iterator[str]: ...


class Seating(Protocol[T_contra, C_contra]):
    """Brings characters to the table and takes them off it, keeping the turn sound."""

    def join(self, play: Play[T_contra], who: C_contra, always_number: bool = False, /) -> None: ...
    def remove(self, play: Play[T_contra], who: C_contra, /) -> None: ...
    def bench(self, play: Play[T_contra], /, *cast: C_contra) -> None: ...
    def enter(self, play: Play[T_contra], /, *cast: C_contra) -> None: ...


class Encounters(Protocol[T, C_contra]):
    """Moves time along, from an encounter's setting up to the end of the story."""

    def set_up(self, table: T, quest: Quest, /) -> T:
        """The table, ready for a battle, a riddle contest or a race."""

    def advance(self, play: Play[T], /) -> None:
        """Pass the turn or, in a game with no turns, end the round."""

    def until_turn(
        self,
        play: Play[T],
        who: C_contra,
        name: str,
        shifts: Mapping[Stat, int],
        whose: C_contra,
        /,
    ) -> None:
        """Set a condition that ends as the next turn of `whose` begins."""

    def in_public(self, table: T, /) -> T:
        """The table with its turn as the players may see it."""

    def press_on(self, play: Play[T], /) -> None:
        """What comes between one fight and the next, with no rest."""

    def end(self, play: Play[T], keeping: Iterable[C_contra] = (), /) -> None: ...
    def end_story(self, play: Play[T], earned: bool = True, /) -> None:
        """Any reward for it is given only if it was `earned`."""


class Deeds(Protocol[T_contra, C_contra]):
    """What a character can do in either game, for the commands and dialogs that they share."""

    def target(self, play: Play[T_contra], who: C_contra, foe: C_contra, /) -> None: ...
    def come_back(self, play: Play[T_contra], who: C_contra, /) -> None: ...
    def give_up(self, play: Play[T_contra], who: C_contra, /) -> None: ...
    def pass_up(self, play: Play[T_contra], who: C_contra, /) -> None:
        """Spend the attack, or the turn, on nothing."""


class Stunts(Protocol[T_contra, C_contra]):
    """Suggests stunts, gives their chances and resolves them (B8)."""

    def ideas(self, table: T_contra, who: C_contra, foe: C_contra, /) -> list[Idea]:
        """The likeliest stunt for harm comes first, and the pause for dialogue last."""

    def chance(
        self, table: T_contra, who: C_contra, foe: C_contra, stunt: Stunt, /
    ) -> Fraction: ...
    def attempt(
        self, play: Play[T_contra], who: C_contra, foe: C_contra, stunt: Stunt, /
    ) -> None: ...


class Tactics(Protocol[T_contra, C]):
    """Chooses moves, for automatic play and for the prompt's next deed."""

    def aim(self, table: T_contra, who: C, /) -> C | None: ...
    def upcoming(self, table: T_contra, everyone: bool, /) -> Move[C]: ...
    def out_of_turn(self, table: T_contra, who: C, /) -> Move[C] | None:
        """The move that `who` may make now if the Sultan picks them."""

    def attack_chance(self, table: T_contra, who: C, foe: C, /) -> Fraction:
        """The chance that the next attack that `who` can make on `foe` lands."""

    def perform(self, play: Play[T_contra], move: Move[C], /) -> None: ...
    def waiting(self, table: T_contra, /) -> bool:
        """Whether time alone will change something, timers apart."""


class Sketcher(Protocol[T_contra, C]):
    """Makes the fast model of a fight, or of the duel of a `pair`."""

    def __call__(
        self, table: T_contra, number: AsShare, pair: Sequence[C] = (), /
    ) -> Sketch[C]: ...


class Adviser(Protocol[T_contra, C_contra]):
    """Says how a character would fare, for the builder and the prompt."""

    def advise(self, table: T_contra, who: C_contra, /) -> Advice: ...
    def by_running(self, table: T_contra, who: C_contra, foe: C_contra, /) -> Work[float] | None:
        """The chance of beating `foe` by fleeing and coming back, if that is a choice."""


@frozen(kw_only=True, eq=False)
class Ruleset(Generic[T, C]):
    """One game: its vocabulary as data, and its answer to each of the protocols."""

    name: str
    title: str
    table: type[T]
    character: type[C]
    rules: Mapping[str, TableRule]
    kinds: Sequence[str]  # The usual hero first.
    beast: str  # The kind of a creature with a limit of its own.
    foe: str  # The usual kind on the other side.
    stats: Sequence[Stat]
    stat_word: str  # What the game calls a stat.
    aliases: Sequence[str]  # Some kinds' own words for stats.
    unstated: str  # What a stat left out comes to, if it may be left out.
    top: int  # The highest that a stat goes.
    best_foe: int  # The highest to which a quest raises one.
    harm: str  # The field that counts Hits or scratches.
    state_keys: Sequence[str]  # The fields that say what play has done to a character.
    quests: Mapping[Quest, Sequence[Stat]]  # The stats on which each sort of quest turns.

    characters: Characters[T, C]
    soundness: Soundness[T]
    seating: Seating[T, C]
    encounters: Encounters[T, C]
    deeds: Deeds[T, C]
    # Every deed that a character can do now, aimed at the given foe if that one is in reach.
    open_deeds: Callable[[T, C, C | None], Iterator[Move[C]]]
    stunts: Stunts[T, C]
    tactics: Tactics[T, C]
    sketch: Sketcher[T, C]
    advice: Adviser[T, C]

    @property
    def middling(self) -> int:
        """The middle of a stat's range."""
        return (self.top + 1) // 2
