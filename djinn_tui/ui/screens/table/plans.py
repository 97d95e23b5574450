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
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.dialogs.plan import PlanMenu
from djinn_tui.ui.screens.table import character_dialogs, groups, journal, timers
from djinn_tui.ui.screens.table.base import Act, TableBase
from djinn_tui.ui.widgets.choices import difficulty_field
from djinn_tui.ui.widgets.fields import Text


def _entry(screen: TableBase, plan: Prepared) -> Item[Act]:
    note: Line = [(plural(len(plan.characters), "character"), "dim")]
    if plan.played:
        note.insert(0, ("played · ", "good"))
    return Item(plan.name, partial(_plan, screen, plan.name), note)


def drawer(screen: TableBase) -> None:
    if not screen.table.prepared:
        _new(screen)
        return
    items = [_entry(screen, plan) for plan in screen.table.prepared]
    items.append(Item("Prepare a new encounter", partial(_new, screen)))
    items.append(Item("Bring on a ready-made set piece", partial(set_piece, screen)))
    screen.menu("Prepared encounters", items)


def set_piece(screen: TableBase) -> None:
    def how_hard(title: str) -> None:
        difficulty = difficulty_field("fair")
        screen.form(title, [difficulty], lambda: BringSetPiece(difficulty.value, title))

    items: list[Item[Act]] = [
        Item(
            piece.title,
            partial(how_hard, piece.title),
            [(piece.sort, "dim")],
            piece.goal.replace("{friend}", "a friend").replace("{foe}", "the foe"),
        )
        for piece in set_pieces(game_of(screen.table))
    ]
    screen.menu("Set pieces", items)


def _new(screen: TableBase) -> None:
    name = Text("Name", suggestion="Ambush at the Well")

    def create(command: Command) -> None:
        screen.do(command)
        _plan(screen, name.typed)

    screen.form("Prepare an encounter", [name], lambda: Prepare(name.typed), create)


def _plan(screen: TableBase, name: str) -> None:
    plan = find_plan(screen.table, name)
    sandbox = prepared.sandbox(screen.table, plan)

    def send(*steps: Command) -> None:
        for step in steps:
            screen.do(Prepare(name, step))
        _plan(screen, name)

    def build(who: Combatant | None = None) -> None:
        character_dialogs.build(
            screen, sandbox, lambda steps: send(*steps), who, game_of(sandbox).foe
        )

    def edit_or_remove(who: Combatant) -> None:
        choices: list[Item[Act]] = [
            Item("Edit", partial(build, who)),
            Item("Remove", partial(send, Remove(who))),
        ]
        screen.menu(who.name, choices)

    items: list[Item[Act]] = [
        Item("Add foes from the bestiary", partial(character_dialogs.bestiary, screen, send)),
        Item("Build a foe", build),
        Item("Countdown", partial(timers.countdown, screen, send)),
        Item("Note", partial(journal.note, screen, send)),
        Item("Who comes on, and who sits out", partial(groups.cues, screen, plan, send)),
        Item("Bring it to the table", partial(screen.do, Bring(name))),
    ]
    items += [
        Item(who.name, partial(edit_or_remove, who), [("edit or remove", "dim")])
        for who in plan.characters
    ]
    items += [Item(f"Cancel {c.name}", partial(send, Cancel(c.name))) for c in plan.countdowns]
    items.append(Item("Discard this encounter", partial(screen.do, Discard(name))))
    screen.choose(partial(PlanMenu, screen.table, plan, screen.services, items))
