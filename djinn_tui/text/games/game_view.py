"""What each game shows of its characters, and the words in which it explains itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, Generic

from typing_extensions import TypeVar

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.table import Table
from djinn_rules.core.values import Stat
from djinn_tui.commands.language.command import Command
from djinn_tui.session.session import Session
from djinn_tui.text.markup.spans import Line

T = TypeVar("T", bound=Table, default=Table)
C = TypeVar("C", bound=Combatant, default=Combatant)


def wear_in_words(wear: int) -> str:
    """Why a trick is harder than the sheet says (B9)."""
    if not wear:
        return ""
    return f"−{wear} for {'an earlier trick' if wear == 1 else 'earlier tricks'}"


class GameView(ABC, Generic[T, C]):
    """What the shared screens and the command line ask of a game, in order to show it."""

    game: ClassVar[str]
    blow: ClassVar[str]  # Hit, or scratch.
    pitch: ClassVar[str]
    how_to_play: ClassVar[Sequence[tuple[str, str]]]  # It must fit one screen of 80×24.

    spoken_marks: ClassVar[Mapping[str, str]] = {}  # Words for the marks that use a sign.

    # The builder
    hints: ClassVar[Mapping[str, str]]  # By kind, stat or other key.
    starts: ClassVar[Mapping[str, Mapping[str, int]]]  # Each kind's first numbers.
    essentials: ClassVar[Sequence[str]]  # The keys that are not folded away, stats apart.

    def stat_name(self, kind: str, stat: Stat) -> str:
        return stat.title()

    def rank_name(self, value: int) -> str:
        return ""

    @abstractmethod
    def points_left(self, who: C, was: C | None) -> int | None:
        """The points left of a budget, or of the experience that one had. None if unlimited."""

    # A character
    def room(self, who: C) -> int:
        """The blows that can be taken."""
        return who.limit

    @abstractmethod
    def gear(self, who: C) -> list[str]:
        """What sets a character apart from a plain one."""

    @abstractmethod
    def marks(self, table: T, who: C, secrets: bool) -> list[Line]:
        """The game's own notes on how a character stands."""

    @abstractmethod
    def stat_line(self, table: T, who: C, stat: Stat, foe: C | None) -> Line:
        """A stat's value as it counts now."""

    # The roster
    def heading(self, table: T) -> tuple[str, str]:
        """Over `columns`."""
        return "", ""

    def columns(self, table: T, who: C) -> tuple[Line, Line]:
        """What stands before and after the name."""
        return [], []

    def locked(self, who: C, foe: C) -> bool:
        """Whether they fight each other, and not just one the other."""
        return False

    def restarted(self, table: T, who: C) -> bool:
        """Whether an attack restarted their recovery in this very round."""
        return False

    def card_stats(self, table: T) -> Sequence[Stat]:
        """The stats on the cards of a duel, in a game that has them."""
        return ()

    # The prompt
    @abstractmethod
    def announce(self, table: T, command: Command) -> tuple[Line, Line] | None:
        """A command and what it needs, if there is more to say than its own `prompt`."""

    @abstractmethod
    def hindrance(self, table: T, command: Command) -> str:
        """The rule that leaves a deed with no chance, or else with less than the sheet promises."""

    @abstractmethod
    def aside(self, table: T, session: Session) -> Line:
        """A reminder under the prompt."""

    def stakes(self, table: T, who: C, foe: C) -> Line:
        """More odds on a pair, for those who want them all."""
        return []

    def mortal_danger(self, table: T, who: C, foe: C) -> Fraction:
        """The chance that a defeat by `foe` would be the death of `who`."""
        return Fraction(0)

    # The JSON view
    @abstractmethod
    def table_fields(self, table: T) -> dict[str, object]: ...

    @abstractmethod
    def character_fields(self, table: T, who: C) -> dict[str, object]: ...
