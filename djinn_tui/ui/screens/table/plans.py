"""Prepared encounters, which are filled through the same dialogs as the table."""

from functools import partial

from djinn_rules import prepared
from djinn_rules.core.refusal import plural
from djinn_rules.core.table import Combatant, Prepared
from djinn_rules.games import game_of
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.characters import Remove
from djinn_tui.commands.verbs.plans import Bring, Discard, Prepare, find_plan
from djinn_tui.commands.verbs.quests import BringSetPiece
from djinn_tui.commands.verbs.timers import Cancel
from djinn_tui.library.set_pieces import set_pieces
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.dialogs.plan import PlanMenu
from djinn_tui.ui.screens.table import character_dialogs, groups, journal, timers
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.widgets.choices import difficulty_field
from djinn_tui.ui.widgets.fields import Text


def _entry(ctx: Context, plan: Prepared) -> Item[Act]:
    note: Line = [(plural(len(plan.characters), "character"), "dim")]
    if plan.played:
        note.insert(0, ("played · ", "good"))
    return Item(plan.name, partial(_plan, ctx, plan.name), note)


def drawer(ctx: Context) -> None:
    if not ctx.table.prepared:
        _new(ctx)
        return
    items = [_entry(ctx, plan) for plan in ctx.table.prepared]
    items.append(Item("Prepare a new encounter", partial(_new, ctx)))
    items.append(Item("Bring on a ready-made set piece", partial(set_piece, ctx)))
    ctx.dialogs.menu("Prepared encounters", items)


def set_piece(ctx: Context) -> None:
    def how_hard(title: str) -> None:
        difficulty = difficulty_field("fair")
        ctx.form(title, [difficulty], lambda: BringSetPiece(difficulty.value, title))

    items: list[Item[Act]] = [
        Item(
            piece.title,
            partial(how_hard, piece.title),
            [(piece.sort, "dim")],
            piece.goal.replace("{friend}", "a friend").replace("{foe}", "the foe"),
        )
        for piece in set_pieces(game_of(ctx.table))
    ]
    ctx.dialogs.menu("Set pieces", items)


def _new(ctx: Context) -> None:
    name = Text("Name", suggestion="Ambush at the Well")

    def create(command: Command) -> None:
        ctx.do(command)
        _plan(ctx, name.typed)

    ctx.form("Prepare an encounter", [name], lambda: Prepare(name.typed), create)


def _plan(ctx: Context, name: str) -> None:
    plan = find_plan(ctx.table, name)
    sandbox = prepared.sandbox(ctx.table, plan)

    def send(*steps: Command) -> None:
        for step in steps:
            ctx.do(Prepare(name, step))
        _plan(ctx, name)

    def build(who: Combatant | None = None) -> None:
        character_dialogs.build(ctx, sandbox, lambda steps: send(*steps), who, game_of(sandbox).foe)

    def edit_or_remove(who: Combatant) -> None:
        choices: list[Item[Act]] = [
            Item("Edit", partial(build, who)),
            Item("Remove", partial(send, Remove(who))),
        ]
        ctx.dialogs.menu(who.name, choices)

    items: list[Item[Act]] = [
        Item("Add foes from the bestiary", partial(character_dialogs.bestiary, ctx, send)),
        Item("Build a foe", build),
        Item("Countdown", partial(timers.countdown, ctx, send)),
        Item("Note", partial(journal.note, ctx, send)),
        Item("Who comes on, and who sits out", partial(groups.cues, ctx, plan, send)),
        Item("Bring it to the table", partial(ctx.do, Bring(name))),
    ]
    items += [
        Item(who.name, partial(edit_or_remove, who), [("edit or remove", "dim")])
        for who in plan.characters
    ]
    items += [Item(f"Cancel {c.name}", partial(send, Cancel(c.name))) for c in plan.countdowns]
    items.append(Item("Discard this encounter", partial(ctx.do, Discard(name))))
    ctx.dialogs.choose(partial(PlanMenu, ctx.table, plan, ctx.services, items))
