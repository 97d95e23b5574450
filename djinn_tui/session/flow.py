"""Answering what the table waits for. The keys, the plain prompt and the seats all come here.

Each answer moves the table on, through any moves of the app's, until it waits for a person again.
Each returns the steps that were taken, which are none while a roll is short of dice.
"""

from collections.abc import Collection
from contextlib import suppress

from djinn_rules.core.refusal import Refusal
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import ROLL, WAIT, Digits
from djinn_tui.commands.run import preview
from djinn_tui.commands.verbs.tales import Choose, FightOn
from djinn_tui.session import dice_in
from djinn_tui.session.game import Done
from djinn_tui.session.session import Session

MOST_MOVES = 60  # Of the app's, after one answer.


def answer(
    session: Session, command: Command, digits: Digits = WAIT, stay: bool = False
) -> list[Done]:
    """Do a deed, take an option or make a correction."""
    done = session.do(command, digits, stay)
    if done is None:
        return []
    if done.travel or done.step.replaces or not any(f.meaning.move for f in done.step.facts):
        return [done]
    if not any(who.status == "fighting" and not who.auto for who in session.table.characters):
        return [done]  # With no player to come to, it would play out the whole fight.
    return [done, *_move_on(session)]


def throw(session: Session, face: str) -> list[Done]:
    """Give the table a real die. It is for the next roll, after any moves that take none."""
    earlier = _move_on(session, past_all=True)
    if die := session.die:
        return earlier + answer(session, die.command, Digits(die.typed + face, roll_rest=False))
    if not earlier:
        raise Refusal("No die of yours is needed now.")
    return earlier


def choose(session: Session, number: int) -> list[Done]:
    """Take a tale's choice. A test that cannot fail does not wait for its die."""
    command = Choose(number)
    sure = preview(session.table, command).chances.get("success") == 1
    return answer(session, command, ROLL if sure else WAIT)


def onward(session: Session, seated: Collection[int] = ()) -> tuple[Command, Digits] | None:
    """The obvious answer, with the app rolling. There is none to a fate or a tale's choice.

    It rolls for the hero whose die is wanted now, and stops at the die of any other who is
    `seated` at a phone. With anyone seated, a tale's fight goes one move at a time.
    """
    command = session.waiting or session.next.command
    if isinstance(command, FightOn) and seated:
        command = session.waiting or session.next.by_hand
    if command is None:
        return None
    die = session.die
    if die is None or die.owed is None or not seated:
        return command, Digits(session.typed)
    if die.owed.who.id in seated and not session.called:
        return command, WAIT  # It calls for initiative, which no phone may begin.
    if die.owed.who.id in seated and session.decision and session.table.self_played:
        return command, WAIT  # It decides to press on, and the die is still the player's.
    return command, dice_in.up_to_a_seat(session.game.save, die, seated)


def _is_the_apps(session: Session, past_all: bool) -> bool:
    """Whether the next move takes no die and no decision of a player's."""
    up, decision = session.next, session.decision
    if session.die or not up.move or not (up.move.by_app or isinstance(up.command, FightOn)):
        return False
    if decision is None or past_all:
        return True
    if decision.matter in ("peril", "stunt"):
        # It is decided at the hero's own move, or die.
        return up.who is None or up.who is not decision.who
    return False


def _move_on(session: Session, past_all: bool = False) -> list[Done]:
    """Play the app's moves, into the next round at most, and return the steps taken.

    It stops at any decision, unless the player's answer has taken it `past_all` of them.
    """
    taken: list[Done] = []
    last_round = session.table.round + 1
    with suppress(Refusal):  # The answer stands, and the table then waits for this move.
        while len(taken) < MOST_MOVES and _is_the_apps(session, past_all):
            up = session.next
            if not up.by_hand or (up.who is None and session.table.round >= last_round):
                break
            if not (done := session.do(up.by_hand)):
                break
            taken.append(done)
            if done.outcome == "stalemate" or session.table.round > last_round:
                break
    return taken
