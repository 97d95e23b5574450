"""Running one line against a table, without touching any save."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from djinn_rules.dice import Dice, DieNeeded
from djinn_rules.play import Play
from djinn_rules.refusal import Refusal
from djinn_rules.swordplay import chances
from djinn_rules.table import Table
from djinn_tui import flavour
from djinn_tui.language import common, djinn, solo, swordplay  # noqa: F401 (they register)
from djinn_tui.language.call import Call, Chances
from djinn_tui.language.words import split_dice

WHILE_FATE_IS_OWED = ("fate", "note", "undo", "redo")


class Run:
    """A command under way. Most finish at once, but the app's own play goes move by move."""

    def __init__(self, table: Table[Any], line: str) -> None:
        self.before = table
        self.text, digits = split_dice(line)
        roll_rest = digits is None or digits.endswith("+")
        dice = Dice(table.seed, table.rolled, (digits or "").rstrip("+"), roll_rest)
        self.play: Play[Any] = Play(table, dice)
        self.call = Call(self.play, self.text)
        self.moves = self._moves()

    def _moves(self) -> Iterator[None]:
        call = self.call
        if call.table.fate_owed and not self._may_precede_fate():
            raise Refusal(
                f"{call.table.defeated.name}'s fate comes first: "
                "fate slay, fate wound or fate disarm."
            )
        try:
            moves = call.command.handler(call)
        except DieNeeded:
            call.finish()
            raise
        call.finish()
        yield from moves or ()

    def _may_precede_fate(self) -> bool:
        table, name = self.call.table, self.call.command.name
        victor = table.by_id.get(table.victor)
        for_the_app = victor is not None and victor.auto
        return name in WHILE_FATE_IS_OWED or (name in ("auto", "until") and for_the_app)

    def advance(self) -> bool:
        """Play one move. False once there are no more."""
        return next(self.moves, False) is None

    def complete(self) -> "Run":
        while self.advance():
            pass
        return self

    def stop(self) -> None:
        self.moves = iter(())
        self.play.say("stopped")

    def close(self) -> None:
        flavour.season(self.play)
        if self.play.dice.unused:
            self.play.say("unused", text=self.play.dice.unused)


class Preview(NamedTuple):
    roll: str  # The next die to type, or nothing if the command needs none.
    chances: Chances


def preview(table: Table[Any], command: str, digits: str = "") -> Preview:
    """What a command is about to roll. Raises the Refusal that running it would."""
    run = Run(table, f"{command} dice={digits}")
    try:
        run.advance()
    except DieNeeded as needed:
        if needed.defeat:
            return Preview(needed.roll, chances.defeat_table(run.play.table, *needed.defeat))
        return Preview(needed.roll, run.call.chances())
    return Preview("", run.call.chances())
