"""Sharing the table from the app. It is imported only when the Sultan asks for it."""

import asyncio
from functools import partial

from djinn_rules.core.refusal import Refusal
from djinn_tui.share.network import BusyPort
from djinn_tui.share.remote import Sharing
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.dialogs.links import LinkRequest, LinksDialog
from djinn_tui.ui.gate import HOLD
from djinn_tui.ui.screens.table.base import Act, TableBase

STARTING = 20.0  # The most seconds for which keys wait for the server.


def share(screen: TableBase, port: int | None = None) -> None:
    """Begin sharing, or show the links again."""
    if screen.sharing is None:
        screen.sharing = Sharing(screen.session, port)
        answered = asyncio.Event()
        screen.run_worker(
            _run(screen, screen.sharing, answered), group="follow"
        )  # Ends with the screen.
        screen.run_worker(_hold_keys(screen.sharing, answered), group=HOLD)
    elif screen.sharing.places:
        screen.ask(LinksDialog(screen.sharing), partial(_grant, screen, screen.sharing))


def _grant(screen: TableBase, sharing: Sharing, wish: LinkRequest) -> None:
    def renew() -> None:
        sharing.renew()
        share(screen)

    if wish == "stop":
        sharing.stop()
        return
    items: list[Item[Act]] = [Item("Keep the links", partial(share, screen)), Item("Renew", renew)]
    screen.menu("Renew the links", items, "Every old link stops working, and all must scan again.")


async def _hold_keys(sharing: Sharing, answered: asyncio.Event) -> None:
    """Keep keys waiting for the server, so that its dialog opens in the middle of nothing."""
    try:
        await asyncio.wait_for(answered.wait(), STARTING)
    except TimeoutError:
        sharing.stop("Sharing took too long to start. Try it again.")
    except asyncio.CancelledError:
        sharing.stop("Cancelled. The table is not shared.")
        raise


async def _run(screen: TableBase, sharing: Sharing, answered: asyncio.Event) -> None:
    def heard(said: str) -> None:
        if said:
            screen.session.catch_up()
            screen.say(said, "accent")
        if isinstance(dialog := screen.app.screen, LinksDialog):
            dialog.body.redraw()
        elif not answered.is_set() and screen.is_active:
            share(screen)
        answered.set()
        screen.redraw()

    refusal = None
    try:
        screen.say(await sharing.run(heard))
    except Refusal as error:
        refusal = error
        screen.say(str(error), "bad")
    screen.sharing = None
    if isinstance(dialog := screen.app.screen, LinksDialog):
        await dialog.dismiss()
    if isinstance(refusal, BusyPort) and screen.is_active:
        items: list[Item[Act]] = [
            Item("Try again", partial(share, screen)),
            Item("Use another port, which changes the links", partial(share, screen, 0)),
        ]
        screen.menu("Cannot share", items, str(refusal))
    answered.set()
    screen.redraw()
