"""Prepared encounters, which are filled through the same dialogs as the table."""

from functools import partial

from djinn_rules import prepared
from djinn_rules.core.refusal import plural
from djinn_rules.core.table import Combatant
from djinn_rules.games import game_of
from djinn_tui.commands.characters import Remove
from djinn_tui.commands.command import Command
from djinn_tui.commands.plans import Bring, Discard, Prepare, find_plan
from djinn_tui.commands.timers import Cancel
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.dialogs.plan import PlanMenu
from djinn_tui.ui.screens.table import character_dialogs, journal, timers
from djinn_tui.ui.screens.table.base import Act, TableBase
from djinn_tui.ui.widgets.fields import Text


def drawer(screen: TableBase) -> None:
    items: list[Item[Act]] = [
        Item(
            plan.name,
            partial(_plan, screen, plan.name),
            [
                ("played · " * plan.played, "good"),
                (plural(len(plan.characters), "character"), "dim"),
            ],
        )
        for plan in screen.table.prepared
    ]
    new: Item[Act] = Item("Prepare a new encounter", partial(_new, screen))
    screen.menu("Prepared encounters", [*items, new]) if items else _new(screen)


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

    items: list[Item[Act]] = [
        Item("Add foes from the bestiary", partial(character_dialogs.bestiary, screen, send)),
        Item("Build a foe", build),
        Item("Countdown", partial(timers.countdown, screen, send)),
        Item("Note", partial(journal.note, screen, send)),
        Item("Bring it to the table", partial(screen.do, Bring(name))),
    ]
    items += [Item(f"Edit {who.name}", partial(build, who)) for who in plan.characters]
    items += [Item(f"Remove {who.name}", partial(send, Remove(who))) for who in plan.characters]
    items += [Item(f"Cancel {c.name}", partial(send, Cancel(c.name))) for c in plan.countdowns]
    items.append(Item("Discard this encounter", partial(screen.do, Discard(name))))
    screen.choose(PlanMenu(screen.table, plan, screen.services, items))
