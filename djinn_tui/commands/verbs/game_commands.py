"""The commands that shared code needs, in one game's own terms."""

from collections.abc import Mapping
from typing import Generic, get_args

from attrs import field, frozen
from typing_extensions import TypeVar

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.dice import Chances
from djinn_rules.core.play import AppVerb, Move
from djinn_rules.core.table import Table
from djinn_rules.sagas.ploys import Ploy
from djinn_rules.tales.courses import Course
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.characters import Set
from djinn_tui.commands.verbs.improvising import Pass, TryStunt
from djinn_tui.commands.verbs.solo import PlayMove
from djinn_tui.commands.verbs.table import Next, Return, Yield

C = TypeVar("C", bound=Combatant, default=Combatant)


@frozen
class Option:
    """One way of settling a decision."""

    command: Command
    words: str
    chances: Chances = field(factory=dict)
    about: str = ""
    ploy: Ploy | None = None
    course: Course | None = None  # In a fight with stakes, where it leads.


class GameCommands(Generic[C]):
    """Turns a game's moves, edits and decisions into its commands."""

    start: Command
    has_turns = False
    longest_count = 0  # Of recovery, in rounds.

    def for_move(self, move: Move[C]) -> Command:
        match move.verb, move.who:
            case "return", Combatant() as who:
                return Return(who)
            case "yield", Combatant() as who:
                return Yield(who)
            case "pass", Combatant() as who:
                return Pass(who)
            case "stunt", Combatant() as who if move.whom and move.stunt:
                stat, against, prize = move.stunt
                return TryStunt(who, stat, move.whom, against, prize)
        return Next()

    def as_the_app_plays(self, move: Move[C]) -> Command:
        """The same move with its reason told, and with a retreat remembered as the app's."""
        for verb in get_args(AppVerb):
            if move.who and move.verb == verb:
                return PlayMove(move.who, verb, move.whom, move.detail)
        return self.for_move(move)

    def for_edit(self, table: Table, who: C, values: Mapping[str, str]) -> list[Command]:
        """What changes `who` by the rules if they allow it, and otherwise by decree."""
        return [Set(who, values)] if values else []

    def recount(self, who: C, left: int | None) -> Command:
        """What sets a recovery count, or with None restarts it, in a game that has them."""
        raise NotImplementedError

    def fates(self, table: Table[C]) -> list[Option]:
        """What a victor may do with the defeated, the mildest first, in a game that has fates."""
        return []

    def effects(self, table: Table[C], wish: Command) -> list[Option]:
        """What a granted wish may do, the likeliest first, in a game that has wishes."""
        return []

    def chore(self, who: C) -> Command | None:
        """What a hero needs before the next quest."""
        return None

    def ready_to_return(self, who: C) -> bool:
        return True
