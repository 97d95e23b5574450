"""A test that is one character's, or that each of a side takes in a single step."""

from collections.abc import Callable

from djinn_rules.core import roster
from djinn_rules.core.combatant import C
from djinn_rules.core.dice import DieNeeded, NamedOutcome
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.table import Table
from djinn_saves.converter import Json
from djinn_tui.commands.language.args import Named, Someone
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import Words, quote


class SomeoneOrASide(Someone):
    """A character, or the name of a side. A whole name comes first, and the start of one last."""

    def __init__(self) -> None:
        super().__init__()
        self.what = "a character's name, or a side"

    def take(self, words: Words, table: Table) -> object:
        name = str(Named.take(self, words, table))
        side = roster.side_called(table, name, on_bench_too=True)
        return side or self.at(roster.find(table.everyone, name, "character or side"), table)

    def at(self, value: object, table: Table) -> object:
        return value if isinstance(value, str) else super().at(value, table)

    def write(self, value: object) -> str:
        return quote(value) if isinstance(value, str) else super().write(value)

    def to_data(self, value: object, table: Table) -> Json:
        return value if isinstance(value, str) else super().to_data(value, table)

    def from_data(self, data: Json, table: Table) -> object:
        return data if isinstance(data, str) else super().from_data(data, table)


def each_tests(
    play: Play[Table[C]], side: str, can_roll: Callable[[C], bool], test_of: Callable[[C], Command]
) -> None:
    """Run the test of each of a side who is at the table and can roll, in the order added."""
    cast = [who for who in play.table.characters if who.side == side and can_roll(who)]
    if not cast:
        raise Refusal(f"Nobody of the side {quoted(side)} is at the table and can roll that.")
    outcomes = {}
    for who in sorted(cast, key=lambda who: who.id):
        test = test_of(who)
        try:
            test.run(play)
        except DieNeeded as needed:
            needed.chances = {NamedOutcome(who.name, "succeeds"): test.chances(play)["success"]}
            raise
        outcomes[who.name] = play.facts[-1].outcome
    play.outcome = outcomes
