"""Reading the present scene's passages to the players."""

from functools import partial

from djinn_rules import scenes
from djinn_rules.core.values import BREAK
from djinn_saves.markdown.adventure import aloud
from djinn_tui.commands.verbs.plans import ReadAloud
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.screens.table.context import Context


def _read(ctx: Context, number: int | None) -> None:
    ctx.do(ReadAloud(number), stay=True)
    ctx.scene.show_passage(number or 1)


def read_aloud(ctx: Context) -> None:
    """Once the last passage has been read, it asks which to show."""
    plan = scenes.present(ctx.table)
    number = scenes.next_passage(plan) if plan else None
    if plan and scenes.passages(plan) and number is None:
        any_passage(ctx)
    else:
        _read(ctx, number)


def any_passage(ctx: Context) -> None:
    plan = scenes.present(ctx.table)
    items: list[Item[Act]] = [
        Item(
            aloud(part.markdown).replace(BREAK, " "),
            partial(_read, ctx, number),
            [("read", "good")] if part.read else [],
        )
        for number, part in enumerate(scenes.passages(plan) if plan else (), 1)
    ]
    ctx.dialogs.menu("Read aloud", items, empty="The present scene has no passage.")
