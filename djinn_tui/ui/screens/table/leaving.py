"""Fleeing and yielding. Each waits at the prompt, since the selection has often just moved on."""

from collections.abc import Callable
from functools import partial

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.play import Move
from djinn_rules.core.refusal import Refusal
from djinn_tui.commands.games import game_commands
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.table import Return, Yield
from djinn_tui.session import flow
from djinn_tui.session.waits import die_for
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import prompt
from djinn_tui.ui.dialogs.item import Act
from djinn_tui.ui.screens.table.action import DICE
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.screens.table.prompt import Question


def _flight(ctx: Context, who: Combatant) -> Command:
    if who.status in ("away", "yielded"):
        return Return(who)
    later = ctx.table.has_acted(who) and not game_commands(ctx.table).has_turns
    return game_commands(ctx.table).for_move(Move("flee", who, detail="later" if later else ""))


def flee(ctx: Context) -> None:
    command_for = partial(_flight, ctx)
    if isinstance(command := command_for(ctx.session.endangered or ctx.who), Return):
        ctx.do(command)
    else:
        _ask(ctx, "flee", command_for)


def give_up(ctx: Context) -> None:
    _ask(ctx, "yield", Yield)


def _can_take(ctx: Context, command: Command, face: str) -> bool:
    try:
        die = die_for(ctx.table, command)
    except Refusal:
        return False
    return not face or (die is not None and face in DICE)


def _take(ctx: Context, command: Command, face: str = "") -> None:
    """Do the command, with a real die for its first or else with the app rolling."""
    session = ctx.session
    ctx.do(command, stay=command.verb == "flee" and not ctx.table.actor)  # Ready to return.
    if str(session.waiting) != str(command):
        return
    if face:
        ctx.dispatcher.tell(flow.throw(session, face))
    elif onward := flow.onward(session, ctx.phones.throwing()):
        ctx.do(*onward)


def _ask(ctx: Context, action: str, command_for: Callable[[Combatant], Command]) -> None:
    """Wait for Space, a die or the key of `action` again, while the arrows change who."""
    session, pick = ctx.session, ctx.session.pick
    who = session.endangered or ctx.who
    if _is_on_offer(ctx, command := command_for(who)):
        ctx.do(command, stay=True)
        return
    session.select(who)

    def lines(cells: int) -> list[Line]:
        return prompt.leaving_lines(ctx.table, command_for(ctx.who), ctx.odds.most_chances, cells)

    def confirm(face: str = "") -> None:
        command = command_for(ctx.who)
        if _can_take(ctx, command, face):
            _take(ctx, command, face)
        else:
            ctx.prompt.question = question  # It stays, so that the next key is no other deed's.

    def answer(pressed: str) -> Act | None:
        if pressed.isdecimal():
            return partial(confirm, pressed)
        if pressed in ("go", "palette", action):
            return confirm
        return partial(session.adopt, pick) if pressed in ("drop", "take-back-die") else None

    question = ctx.prompt.question = Question(lines, answer, alone=True)


def _is_on_offer(ctx: Context, command: Command) -> bool:
    """Whether a solo fight's prompt names this very deed already, for the hero in peril."""
    decision = ctx.session.decision
    options = decision.options if decision and decision.matter == "peril" else ()
    return any(str(option.command) == str(command) for option in options)
