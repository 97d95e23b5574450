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
from djinn_tui.ui.screens.table import cast, journal, timers
from djinn_tui.ui.screens.table.desk import Act, Desk
from djinn_tui.ui.widgets.fields import Text


def drawer(desk: Desk) -> None:
    items: list[Item[Act]] = [
        Item(
            plan.name,
            partial(_plan, desk, plan.name),
            [
                ("played · " * plan.played, "good"),
                (plural(len(plan.characters), "character"), "dim"),
            ],
        )
        for plan in desk.table.prepared
    ]
    new: Item[Act] = Item("Prepare a new encounter", partial(_new, desk))
    desk.menu("Prepared encounters", [*items, new]) if items else _new(desk)


def _new(desk: Desk) -> None:
    name = Text("Name", suggestion="Ambush at the Well")

    def create(command: Command) -> None:
        desk.do(command)
        _plan(desk, name.typed)

    desk.form("Prepare an encounter", [name], lambda: Prepare(name.typed), create)


def _plan(desk: Desk, name: str) -> None:
    from djinn_tui.ui.dialogs.plan import PlanMenu

    plan = find_plan(desk.table, name)
    sandbox = prepared.sandbox(desk.table, plan)

    def send(*steps: Command) -> None:
        for step in steps:
            desk.do(Prepare(name, step))
        _plan(desk, name)

    def build(who: Combatant | None = None) -> None:
        cast.build(desk, sandbox, lambda steps: send(*steps), who, game_of(sandbox).foe)

    items: list[Item[Act]] = [
        Item("Add foes from the bestiary", partial(cast.bestiary, desk, send)),
        Item("Build a foe", build),
        Item("Countdown", partial(timers.countdown, desk, send)),
        Item("Note", partial(journal.note, desk, send)),
        Item("Bring it to the table", partial(desk.do, Bring(name))),
    ]
    items += [Item(f"Edit {who.name}", partial(build, who)) for who in plan.characters]
    items += [Item(f"Remove {who.name}", partial(send, Remove(who))) for who in plan.characters]
    items += [Item(f"Cancel {c.name}", partial(send, Cancel(c.name))) for c in plan.countdowns]
    items.append(Item("Discard this encounter", partial(desk.do, Discard(name))))
    desk.choose(PlanMenu(desk.table, plan, desk.kit, items))
