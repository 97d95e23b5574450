"""All that shared code may ask of a game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Protocol

from typing_extensions import TypeVar

from djinn_rules.core.play import Move, Play
from djinn_rules.core.table import Combatant, Quest, Table
from djinn_rules.odds.advice import Advice
from djinn_rules.odds.sketch import AsShare, Sketch, Work

if TYPE_CHECKING:
    from djinn_rules.swordplay.model import Spell

Grimoire = Callable[[str], "Spell"]

T = TypeVar("T", bound=Table, default=Table)
C = TypeVar("C", bound=Combatant, default=Combatant)
Typed = Mapping[str, str]  # KEY=VALUE pairs, as yet unchecked.


class Ruleset(Protocol[T, C]):
    name: str
    title: str
    beast: str  # The kind of a creature with a limit of its own.
    foe: str  # The usual kind on the other side.
    top: int  # The highest that a stat goes.
    best_foe: int  # The highest to which a quest raises one.
    harm: str  # The field that counts Hits or scratches.
    stat_word: str  # What the game calls a stat.
    unstated: str  # What a stat left out comes to, if it may be left out.

    @property
    def table(self) -> type[T]: ...
    @property
    def character(self) -> type[C]: ...
    @property
    def rules(self) -> Mapping[str, str]:
        """Each table rule, and what it decides."""

    @property
    def kinds(self) -> Sequence[str]:
        """The usual hero first."""

    @property
    def stats(self) -> Sequence[str]: ...
    @property
    def aliases(self) -> Sequence[str]:
        """Some kinds' own words for stats."""

    @property
    def state_keys(self) -> Sequence[str]:
        """The fields that say what play has done to a character."""

    @property
    def quests(self) -> Mapping[Quest, Sequence[str]]:
        """The stats on which each sort of quest turns."""

    # Characters
    def keys_of(self, kind: str, /) -> tuple[str, ...]: ...
    def state_of(self, kind: str, /) -> Sequence[str]:
        """Those of the state's keys that can be set for this kind."""

    def likely_kind(self, cells: Typed, /) -> str: ...
    def create(
        self, name: str, kind: str, values: Typed, grimoire: Grimoire, state: bool = False, /
    ) -> C: ...
    def correct(self, play: Play[T], who: C, values: Typed, grimoire: Grimoire, /) -> None: ...
    def off_budget(self, who: C, /) -> str: ...
    def warnings(self, table: T, who: C, /) -> list[str]: ...
    def random_stats(self, kind: str, rng: Random, /) -> dict[str, int]: ...
    def rested(self, who: C, /) -> C: ...
    def fresh(self, who: C, /) -> C: ...

    # The table
    def mended(self, table: T, /) -> T: ...
    def faults(self, table: T, /) -> Iterator[str]: ...
    def in_public(self, table: T, /) -> T: ...
    def set_up(self, table: T, quest: Quest, /) -> T: ...

    # Deeds
    def join(self, play: Play[T], who: C, always_number: bool = False, /) -> None: ...
    def remove(self, play: Play[T], who: C, /) -> None: ...
    def bench(self, play: Play[T], who: C, /) -> None: ...
    def enter(self, play: Play[T], who: C, /) -> None: ...
    def until_turn(
        self, play: Play[T], who: C, name: str, shifts: Mapping[str, int], whose: C, /
    ) -> None: ...
    def press_on(self, play: Play[T], /) -> None:
        """What comes between one fight and the next, with no rest."""

    def target(self, play: Play[T], who: C, foe: C, /) -> None: ...
    def come_back(self, play: Play[T], who: C, /) -> None: ...
    def give_up(self, play: Play[T], who: C, /) -> None: ...
    def next(self, play: Play[T], /) -> None: ...
    def end(self, play: Play[T], /) -> None: ...
    def end_story(self, play: Play[T], /) -> None: ...

    # Tactics
    def aim(self, table: T, who: C, /) -> C | None: ...
    def upcoming(self, table: T, everyone: bool, /) -> Move[C]: ...
    def out_of_turn(self, table: T, who: C, /) -> Move[C] | None:
        """The move that `who` may make now if the Sultan picks them."""

    def perform(self, play: Play[T], move: Move[C], /) -> None: ...
    def waiting(self, table: T, /) -> bool:
        """Whether time alone will change something, timers apart."""

    # Odds
    def sketch(self, table: T, number: AsShare, pair: Sequence[C] = (), /) -> Sketch[C]: ...
    def advise(self, table: T, who: C, /) -> Advice: ...
    def attack_chance(self, table: T, who: C, foe: C, /) -> Fraction: ...
    def by_running(self, table: T, who: C, foe: C, /) -> Work[float] | None:
        """The chance of beating `foe` by fleeing and coming back, if that is a choice."""
