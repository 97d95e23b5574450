"""Sharing the table from the app. It is imported only when the Sultan asks for it."""

import asyncio
from functools import partial

from djinn_rules.core.refusal import Refusal
from djinn_tui.share.network import BusyPort, OnlyIPv6
from djinn_tui.share.remote import Sharing
from djinn_tui.ui.dialogs.item import Act, Item, do_nothing
from djinn_tui.ui.dialogs.links import LinkRequest, LinksDialog
from djinn_tui.ui.gate import HOLD
from djinn_tui.ui.screens.table.context import Context

STARTING = 20.0  # The most seconds for which keys wait for the server.


def share(ctx: Context, port: int | None = None, host: str | None = None) -> None:
    """Begin sharing, or show the links again."""
    if ctx.phones.sharing is None:
        ctx.phones.sharing = Sharing(ctx.session, port, host)
        answered = asyncio.Event()
        ctx.phones.host.run_worker(
            _run(ctx, ctx.phones.sharing, answered), group="follow"
        )  # Ends with the screen.
        ctx.phones.host.run_worker(_hold_keys(ctx.phones.sharing, answered), group=HOLD)
    elif ctx.phones.sharing.places:
        ctx.dialogs.ask(LinksDialog(ctx.phones.sharing), partial(_grant, ctx, ctx.phones.sharing))


def _grant(ctx: Context, sharing: Sharing, wish: LinkRequest) -> None:
    def renew() -> None:
        sharing.renew()
        share(ctx)

    if wish == "stop":
        sharing.stop()
        return
    items: list[Item[Act]] = [Item("Keep the links", partial(share, ctx)), Item("Renew", renew)]
    ctx.dialogs.menu(
        "Renew the links", items, "Every old link stops working, and all must scan again."
    )


async def _hold_keys(sharing: Sharing, answered: asyncio.Event) -> None:
    """Keep keys waiting for the server, so that its dialog opens in the middle of nothing."""
    try:
        await asyncio.wait_for(answered.wait(), STARTING)
    except TimeoutError:
        sharing.stop("Sharing took too long to start. Try it again.")
    except asyncio.CancelledError:
        sharing.stop("Cancelled. The table is not shared.")
        raise


async def _run(ctx: Context, sharing: Sharing, answered: asyncio.Event) -> None:
    def heard(said: str) -> None:
        if said:
            ctx.dispatcher.catch_up()
            ctx.prompt.say(said, "accent")
        if isinstance(dialog := ctx.dialogs.top, LinksDialog):
            dialog.body.redraw()
        elif not answered.is_set() and ctx.dialogs.top is None:
            share(ctx)
        answered.set()
        ctx.dispatcher.redraw()

    refusal = None
    try:
        ctx.prompt.say(await sharing.run(heard))
    except Refusal as error:
        refusal = error
        ctx.prompt.say(str(error), "bad")
    ctx.phones.sharing = None
    if isinstance(dialog := ctx.dialogs.top, LinksDialog):
        await dialog.dismiss()
    if refusal and ctx.dialogs.top is None and (items := _ways_out(ctx, refusal, sharing)):
        ctx.dialogs.menu("Cannot share", items, str(refusal))
    answered.set()
    ctx.dispatcher.redraw()


def _ways_out(ctx: Context, refusal: Refusal, tried: Sharing) -> list[Item[Act]]:
    host = tried.request.host
    if isinstance(refusal, BusyPort):
        return [
            Item("Try again", partial(share, ctx, None, host)),
            Item("Use another port, which changes the links", partial(share, ctx, 0, host)),
        ]
    if isinstance(refusal, OnlyIPv6):
        return [
            Item("Do not share", do_nothing),
            Item("Share at that address", partial(share, ctx, None, refusal.address)),
        ]
    return []
