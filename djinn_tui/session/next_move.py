"""The obvious next thing, which Space does and the prompt names."""

from typing import Literal, NamedTuple

from djinn_rules import prepared, progress, scenes
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.play import Move
from djinn_rules.core.table import HEROES, Table
from djinn_rules.core.verdict import routed
from djinn_rules.games import game_of
from djinn_rules.solo import quests
from djinn_rules.tales.state import tales_of
from djinn_tui.commands.games import game_commands
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.plans import Bring, GoTo
from djinn_tui.commands.verbs.quests import SetOut
from djinn_tui.commands.verbs.sagas import BeginSaga
from djinn_tui.commands.verbs.table import End, EndStory, Return
from djinn_tui.commands.verbs.tales import BeginTale, FightOn


class NextMove(NamedTuple):
    """The obvious command, and the move that it stands for."""

    command: Command | None = None
    move: Move | None = None
    rolls_like: Command | None = None  # The command whose dice and chances the prompt shows.
    needs: Literal["", "hero", "foe", "fate", "choice"] = ""  # It stands in for a command.
    by_hand: Command | None = None  # The command that plays this one move with real dice.

    @property
    def who(self) -> Combatant | None:
        return self.move.who if self.move else None

    @property
    def whom(self) -> Combatant | None:
        return self.move.whom if self.move else None


def next_move(table: Table, selected: Combatant | None = None) -> NextMove:
    if not table.running:
        return _between_encounters(table)
    whole_fight = table.self_played and not table.defeated
    if progress.is_over(table) or (whole_fight and routed(table)):  # A chase could only lose it.
        return NextMove(End())
    game = game_of(table)
    move = game.tactics.upcoming(table, False)
    if progress.unopposed(table, move):
        move = Move("next")  # Until a countdown brings someone to fight.
    elif not move.live and move.verb == "next" and not whole_fight and (runner := _awaited(table)):
        return NextMove(Return(runner), Move("return", runner))
    if selected and not selected.auto and move.verb != "fate" and selected is not move.who:
        move = game.tactics.out_of_turn(table, selected) or move
    if move.verb == "fate" and not move.by_app:
        return NextMove(move=move, needs="fate")
    commands = game_commands(table)
    deed = commands.for_move(move)
    by_hand = commands.as_the_app_plays(move) if move.by_app else deed
    return NextMove(FightOn() if whole_fight else by_hand, move, deed, by_hand=by_hand)


def _awaited(table: Table) -> Combatant | None:
    """A player's character who is ready to come back, and without whom a side cannot fight."""
    present = {who.side for who in table.characters if who.status == "fighting"}
    away = (who for who in table.characters if who.status == "away" and who.side not in present)
    return next((c for c in away if not c.auto and game_commands(table).ready_to_return(c)), None)


def _between_encounters(table: Table) -> NextMove:
    commands, sides = game_commands(table), table.standing_sides
    if len(sides) >= 2:
        return NextMove(commands.start, rolls_like=commands.start, by_hand=commands.start)
    heroes = [who for who in table.characters if who.side == HEROES and who.status != "slain"]
    if table.in_tale and heroes:
        return NextMove(needs="choice")
    if sides == [HEROES] and (plan := prepared.unplayed(table)):
        return NextMove((GoTo if scenes.own_countdowns(table) else Bring)(plan.name))
    if sides in ([], [HEROES]) and heroes and scenes.is_last(table):
        return NextMove(EndStory())
    if not table.is_solo or not heroes or sides not in ([], [HEROES]):
        return NextMove(needs="foe" if HEROES in sides else "hero")
    if quests.make_a_story(table):
        return NextMove(EndStory())
    onward: Command = SetOut()
    if tales_of(table).latest and not table.encounters:
        onward = BeginTale() if tales_of(table).tale else BeginSaga()
    return NextMove(next(filter(None, map(commands.chore, heroes)), onward))
