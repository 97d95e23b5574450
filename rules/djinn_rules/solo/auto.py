"""The app plays: one move, a round, until something happens, or to the finish (B4)."""

from collections.abc import Iterator
from typing import Literal

from attrs import evolve

from djinn_rules import progress
from djinn_rules.core import timers
from djinn_rules.core.combatant import STANDING
from djinn_rules.core.facts import Outcome
from djinn_rules.core.play import Move, Play
from djinn_rules.core.refusal import Refusal, Remedy
from djinn_rules.core.table import Table
from djinn_rules.games import game_of

Stretch = Literal["turn", "foes", "round", "fight", "until"]

# A fight this quiet is as good as a stalemate. A Djinn attack lands once in 216 at worst.
QUIET_MOVES = 5_000
MOST_MOVES = 100_000


def run(play: Play, span: Stretch, for_players: bool = True) -> Iterator[None]:
    """Play for `span`. It yields after each move, where a run can be stopped with no harm.

    Unless it decides `for_players`, their characters make only the moves that Space would.
    """
    play.need_encounter()
    game, began = game_of(play.table), play.table.round
    everyone = for_players and span in ("turn", "round", "fight")
    calm_since, quiet = _Mark(play), 0
    for moves in range(MOST_MOVES):
        move = game.tactics.upcoming(play.table, everyone)
        if why_not := _reason_to_stop(play, span, move, began, moves):
            if not moves:
                raise why_not
            return
        first = len(play.facts)
        _perform(play, move if everyone or move.by_app else evolve(move, why=""))
        eventful = any(not fact.meaning.quiet for fact in play.facts[first:])
        if eventful and span == "until":
            return
        quiet = 0 if eventful else quiet + 1
        if (
            eventful
            or move.live
            or timers.any_running(play.table)
            or game.tactics.waiting(play.table)
        ):
            calm_since = _Mark(play)
        elif play.table.round > calm_since.table.round + 2:
            # Nobody had a chance for two whole rounds, which outlasts a Bind. Take them back.
            calm_since.restore(play)
            absent = (c for c in play.table.characters if c.status in STANDING and c.lies_low)
            return _stalemate(play, "waiting" if not everyone and any(absent) else "")
        if quiet >= QUIET_MOVES:
            break
        yield
    _stalemate(play, "nearly")


def play_named(play: Play, named: Move) -> None:
    """Play that very move. It is told with its reason if the app would have chosen it too."""
    play.need_encounter()
    chosen = game_of(play.table).tactics.upcoming(play.table, False)
    same = evolve(chosen, why="", in_character=False, live=True) == named
    _perform(play, chosen if same else named)


def _perform(play: Play, move: Move) -> None:
    if move.why and _worth_a_reason(play.table, move):
        outcome: Outcome = "temperament" if move.in_character else ""
        play.say("why", move.who, move.whom, text=move.why, outcome=outcome)
    game_of(play.table).tactics.perform(play, move)


def _worth_a_reason(table: Table, move: Move) -> bool:
    """In a tale, the player's own moves need none, and nor does attacking the only foe."""
    if not table.self_played:
        return True
    foes = [who for who in table.characters if move.who and who.side != move.who.side]
    return move.by_app and (len(foes) > 1 or move.verb != "attack" or move.in_character)


class _Mark:
    """A moment of a run, to which it can be taken back."""

    def __init__(self, play: Play) -> None:
        self.table, self.facts = play.table, len(play.facts)
        self.dice = play.dice.rolled, play.dice.unused

    def restore(self, play: Play) -> None:
        play.table = self.table
        play.dice.rolled, play.dice.unused = self.dice
        del play.facts[self.facts :]


def _stalemate(play: Play, how: Outcome) -> None:
    play.outcome = "stalemate"
    play.say("stalemate", outcome=how)


def _nobody_to_fight(table: Table) -> Refusal:
    if progress.is_over(table):
        return Refusal("The fight is over.", remedy=Remedy("end", "Close it with {}."))
    wait = Remedy("next", "Pass the time with {}.")
    return Refusal("There is nobody to fight until a countdown runs out.", remedy=wait)


def _reason_to_stop(
    play: Play, span: Stretch, move: Move, began: int, moves: int
) -> Refusal | None:
    table = play.table
    if move.verb == "fate":
        if span != "fight" and not move.by_app:
            fates = "fate slay, fate wound or fate disarm"
            return Refusal(f"That fate is the player's to choose: {fates}.")
        if span != "turn":
            return None
    elif progress.unopposed(table, move) or progress.out_of_time(table):
        return _nobody_to_fight(table)
    if span == "turn" and moves:
        return Refusal("The turn is over.")
    if span == "round" and table.round > began:
        return Refusal("The round is over.")
    if span == "foes" and not move.by_app:
        hand = Remedy("hand", "Give a character to the app with {}.")
        return Refusal("The next move is a player's.", remedy=hand)
    return None
