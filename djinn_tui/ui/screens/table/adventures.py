"""Importing an adventure, which first shows whatever it would change."""

from collections.abc import Sequence
from functools import partial

from djinn_rules.core.facts import Fact
from djinn_rules.core.refusal import Refusal, Slips
from djinn_tui.commands.run import Run
from djinn_tui.commands.verbs.importing import Import
from djinn_tui.text.log import narration
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.dialogs.report import Report, slips_report
from djinn_tui.ui.screens.table.context import Context

LOSSES = ("instead", "struck", "mended")


def _changes(facts: Sequence[Fact]) -> list[Line]:
    """What would be overwritten comes first."""
    news = sorted(
        (f for f in facts if f.event != "adventure"), key=lambda f: f.outcome not in LOSSES
    )
    return [spans.tinted(narration.sentence(f), "bad" if f.outcome in LOSSES else "") for f in news]


def _is_news(facts: Sequence[Fact]) -> bool:
    return any(fact.event in ("revise", "rearrange") for fact in facts)


def _offer(ctx: Context, command: Import, facts: Sequence[Fact], others: list[Item[Act]]) -> None:
    def take_in() -> None:
        if Run(ctx.table, command).finish().facts == facts:
            ctx.do(command)
        else:  # The file was saved again while its changes were being read.
            bring_in(ctx, command)

    title = next(fact.text for fact in facts if fact.event == "adventure")
    items = [Item[Act]("Make these changes", take_in), *others]
    ctx.dialogs.choose(partial(Report, title, _changes(facts), items))


def _slips(ctx: Context, command: Import, refusal: Slips, others: list[Item[Act]]) -> None:
    again: Act = partial(bring_in, ctx, command)
    ctx.dialogs.choose(partial(slips_report, refusal, again, others))


def opened(ctx: Context, command: Import) -> Act:
    """What follows from the file as it now stands. One that cannot be read at all is refused."""
    try:
        facts = Run(ctx.table, command).finish().facts
    except Slips as refusal:
        if not refusal.slips:
            raise
        return partial(_slips, ctx, command, refusal, [])
    return partial(_offer, ctx, command, facts, []) if _is_news(facts) else partial(ctx.do, command)


def bring_in(ctx: Context, command: Import) -> None:
    opened(ctx, command)()


def update_or(ctx: Context, import_another: Act) -> None:
    """Offer the changes to the file of this game's adventure, if it has any."""
    others = [Item("Import another file", import_another)]
    for adventure in reversed(ctx.table.adventures):
        command = Import(adventure.file)
        try:
            facts = Run(ctx.table, command).finish().facts
        except Refusal as refusal:
            if isinstance(refusal, Slips) and refusal.slips:
                _slips(ctx, command, refusal, others)
                return
        else:
            if any(f.outcome != "skipped" for f in facts if f.event in ("revise", "rearrange")):
                _offer(ctx, command, facts, others)
                return
    import_another()
