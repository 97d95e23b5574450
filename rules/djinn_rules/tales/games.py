"""What a tale asks of a game, and the register of those who answer."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Protocol, cast

from typing_extensions import TypeVar

from djinn_rules.core.play import Play
from djinn_rules.core.table import Combatant, Table
from djinn_rules.core.tale import Way
from djinn_rules.djinn.trials import DjinnTrials
from djinn_rules.swordplay.trials import SwordTrials

T = TypeVar("T", bound=Table, default=Table, contravariant=True)
C = TypeVar("C", bound=Combatant, default=Combatant)


class Trials(Protocol[T, C]):
    """What a tale asks of a game, to test a hero and to stage a fight."""

    game: str

    @property
    def stats(self) -> Mapping[Way, str]:
        """What each way tests."""

    def able(self, table: T, who: C, way: Way, /) -> bool: ...
    def chance(self, table: T, who: C, way: Way, ease: int, /) -> Fraction: ...
    def attempt(self, play: Play[T], who: C, way: Way, ease: int, /) -> bool: ...
    def start(self, play: Play[T], /) -> None: ...
    def patch_up(self, play: Play[T], who: C, /) -> None:
        """Make one who has lost a fight, and lives, able to fight the next."""

    def on_the_brink(self, table: T, who: C, /) -> bool:
        """Whether one more blow would defeat them, and they could do something about it."""

    def otherwise_armed(self, who: C, /) -> list[C]:
        """The same foe in other gear, for odds between those that whole points give."""


def _entered(trials: Trials[T, C]) -> Trials:
    return cast(Trials, trials)


TRIALS = {each.game: each for each in (_entered(DjinnTrials()), _entered(SwordTrials()))}


def trials_of(table: Table) -> Trials:
    return TRIALS[table.game]
