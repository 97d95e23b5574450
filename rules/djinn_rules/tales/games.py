"""What a tale asks of a game, and the register of those who answer."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Protocol, cast

from typing_extensions import TypeVar

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.play import Play
from djinn_rules.core.table import Table
from djinn_rules.core.values import Stat
from djinn_rules.odds.deadline import Futures
from djinn_rules.tales.djinn.feats import DjinnFeats
from djinn_rules.tales.djinn.trials import DjinnTrials
from djinn_rules.tales.model import StuntWay, Way, WrittenStunt
from djinn_rules.tales.swordplay.feats import SwordFeats
from djinn_rules.tales.swordplay.trials import SwordTrials

T = TypeVar("T", bound=Table, default=Table, contravariant=True)
C = TypeVar("C", bound=Combatant, default=Combatant)
C_contra = TypeVar("C_contra", bound=Combatant, default=Combatant, contravariant=True)


class Trials(Protocol[T, C]):
    """What a tale asks of a game, to test a hero and to stage a fight."""

    @property
    def stats(self) -> Mapping[Way, str]:
        """What each way tests."""

    def able(self, table: T, who: C, way: Way, /) -> bool: ...
    def chance(self, table: T, who: C, way: Way, ease: int, /) -> Fraction: ...
    def attempt(self, play: Play[T], who: C, way: Way, ease: int, /) -> bool: ...
    def start(self, play: Play[T], /) -> None: ...
    def patch_up(self, play: Play[T], who: C, /) -> None:
        """Make one who has lost a fight, and lives, able to fight the next."""

    def renew(self, play: Play[T], who: C, /) -> None:
        """What the days between two chapters of a saga give back."""

    def on_the_brink(self, table: T, who: C, /) -> bool:
        """Whether one more blow would defeat them, and they could do something about it."""

    def fresh_hero(self) -> C:
        """A middling new hero, to whom a tale's foes are fitted."""

    def lighter(self, who: C, /) -> C | None:
        """The same foe, weakened in some other way than by a stat."""

    def heavier(self, who: C, /) -> C | None:
        """The same foe, half a point stronger."""

    def barer(self, who: C, /) -> C | None:
        """The same foe, half a point weaker."""


class Feats(Protocol[T, C_contra]):
    """What a fight with stakes asks of a game, for its stunts and its other courses."""

    def stunt_stats(self, way: StuntWay, /) -> tuple[Stat, Stat]:
        """The hero's, and the foe's."""

    def stunt_chance(
        self, table: T, who: C_contra, foe: C_contra, stunt: WrittenStunt, /
    ) -> Fraction: ...
    def roll_stunt(
        self, play: Play[T], who: C_contra, foe: C_contra, stunt: WrittenStunt, /
    ) -> bool:
        """Roll it and tell of it, with no effect yet."""

    def spend(self, play: Play[T], who: C_contra, /) -> None:
        """Use up the present attack or action of `who`, or else the next."""

    def harm(self, play: Play[T], who: C_contra, by: C_contra, /) -> None: ...
    def mend(self, play: Play[T], who: C_contra, /) -> None:
        """Take away all the harm that they have had."""

    def stall(self, play: Play[T], who: C_contra, /) -> None: ...
    def give_in(self, play: Play[T], who: C_contra, /) -> None: ...
    def weakened(self, table: T, /) -> dict[Stat, int]: ...
    def heartened(self, table: T, /) -> dict[Stat, int]: ...
    def may_yield(self, table: T, who: C_contra, /) -> bool:
        """Whether a hero in peril has anything to gain by it."""

    def flight(self, table: T, who: C_contra, /) -> Futures | None:
        """What may come of running to recover, if that can gain anything."""

    def may_wish(self, table: T, who: C_contra, /) -> bool: ...
    def blessing(self, table: T, who: C_contra, /) -> Futures | None:
        """What may come of a wish, if `who` can make one at this very moment."""


def _entered(trials: Trials[T, C], feats: Feats[T, C]) -> tuple[Trials, Feats]:
    return cast(Trials, trials), cast(Feats, feats)


ANSWERS = {
    "djinn": _entered(DjinnTrials(), DjinnFeats()),
    "swordplay": _entered(SwordTrials(), SwordFeats()),
}


def trials_of(table: Table) -> Trials:
    trials, _ = ANSWERS[table.game]
    return trials


def feats_of(table: Table) -> Feats:
    _, feats = ANSWERS[table.game]
    return feats
