"""The menu of all that the players cannot see yet."""

from functools import partial

from djinn_rules.core import backstage
from djinn_rules.core.refusal import Refusal, listing
from djinn_tui.commands.verbs.revealing import Reveal
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.screens.table.context import Context


def reveal(ctx: Context) -> None:
    def item(label: str, command: Reveal, note: str, about: str = "") -> Item[Act]:
        return Item(label, partial(ctx.do, command, stay=True), [(note, "dim")], about)

    table, waiting = ctx.table, backstage.waiting(ctx.table)
    items = [item(who.name, Reveal((who,)), "backstage") for who in waiting]
    if len(waiting) > 1:
        names = listing((who.name for who in waiting), most=6)
        items.insert(0, item("All who are backstage", Reveal(), "", names))
    items += [item(who.name, Reveal((who,)), "hidden") for who in table.characters if who.hidden]
    items += [
        item(timer.name, Reveal(countdown=timer.name), "hidden countdown")
        for timer in table.countdowns
        if timer.hidden
    ]
    if not items:
        raise Refusal("The players can see everyone at the table already.")
    ctx.dialogs.menu("Reveal to the players", items)
