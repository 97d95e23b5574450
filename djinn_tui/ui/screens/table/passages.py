"""Reading the present scene's passages to the players."""

from functools import partial

from djinn_rules import scenes
from djinn_rules.core.values import BREAK
from djinn_saves.markdown.adventure import aloud, is_optional, title_of
from djinn_tui.commands.verbs.plans import ReadAloud
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.screens.table.context import Context


def _read(ctx: Context, number: int | None) -> None:
    ctx.do(ReadAloud(number), stay=True)
    ctx.scene.show_passage(number or 1)


def read_aloud(ctx: Context) -> None:
    """It asks which, when the next is only for some outcomes or the last has been read."""
    plan = scenes.present(ctx.table)
    number = scenes.next_passage(plan) if plan else None
    own = scenes.passages(plan) if plan else []
    if own and (number is None or is_optional(own[number - 1].markdown)):
        any_passage(ctx)
    else:
        _read(ctx, number)


def any_passage(ctx: Context) -> None:
    plan = scenes.present(ctx.table)
    items: list[Item[Act]] = [
        Item(
            title_of(part.markdown) or aloud(part.markdown).replace(BREAK, " "),
            partial(_read, ctx, number),
            [("read", "good")] if part.read else [],
        )
        for number, part in enumerate(scenes.passages(plan) if plan else (), 1)
    ]
    ctx.dialogs.menu("Read aloud", items, empty="The present scene has no passage.")
