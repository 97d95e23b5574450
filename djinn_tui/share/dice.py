"""Rolling a step's dice one at a time, so that each player can throw their own."""

from collections.abc import Collection

from djinn_rules.core.dice import Dice, Owed, seeded
from djinn_tui.commands.command import Command
from djinn_tui.commands.run import preview
from djinn_tui.commands.words import Digits
from djinn_tui.session.session import Session


def throw(session: Session, owed: Owed, typed: str) -> str:
    """The digit after `typed`. It comes from the save's seed, so an undo cannot roll it anew."""
    seed = seeded(session.table.seed, f"seats/{len(session.game.save.history)}", len(typed))
    faces = Dice(seed, 0).roll(owed.who, owed.need)
    return str(min(faces) if owed.need.throw == "low" else faces[0])


def up_to_a_seat(session: Session, command: Command, seated: Collection[int]) -> Digits:
    """What Space rolls: every die up to the next that a `seated` hero owes.

    If the table is waiting for a hero already, Space rolls in that hero's place.
    """
    typed, owed = session.typed, session.roll.owed
    if not owed or not seated:
        return Digits(typed)
    if owed.who.id in seated and not session.waiting and not session.table.running:
        return Digits(roll_rest=False)  # It calls for initiative, which no phone may begin.
    others = set(seated) - {owed.who.id}
    while owed and others:
        typed += throw(session, owed, typed)
        owed = preview(session.table, command, typed).owed
        if owed and owed.who.id in others:
            return Digits(typed, roll_rest=False)
    return Digits(typed)
