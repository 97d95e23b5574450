"""Sharing the table from the app. It is imported only when the Sultan asks for it."""

import asyncio
from contextlib import suppress
from functools import partial

from djinn_rules.core.refusal import Refusal
from djinn_tui.share.network import BusyPort
from djinn_tui.share.remote import Sharing
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.dialogs.links import LinksDialog, Wish
from djinn_tui.ui.gate import HOLD
from djinn_tui.ui.screens.table.desk import Act, Desk

STARTING = 10.0  # The most seconds for which keys wait for the server.


def share(desk: Desk, port: int | None = None) -> None:
    """Begin sharing, or show the links again."""
    if desk.sharing is None:
        desk.sharing = Sharing(desk.session, port)
        answered = asyncio.Event()
        desk.run_worker(_run(desk, desk.sharing, answered), group="follow")  # Ends with the screen.
        desk.run_worker(_hold_keys(answered), group=HOLD)
    elif desk.sharing.places:
        desk.ask(LinksDialog(desk.sharing), partial(_grant, desk, desk.sharing))


def _grant(desk: Desk, sharing: Sharing, wish: Wish) -> None:
    def renew() -> None:
        sharing.renew()
        share(desk)

    if wish == "stop":
        sharing.stop()
        return
    items: list[Item[Act]] = [Item("Keep the links", partial(share, desk)), Item("Renew", renew)]
    desk.menu("Renew the links", items, "Every old link stops working, and all must scan again.")


async def _hold_keys(answered: asyncio.Event) -> None:
    """So that the dialog never opens in the middle of something else."""
    with suppress(TimeoutError):
        await asyncio.wait_for(answered.wait(), STARTING)


async def _run(desk: Desk, sharing: Sharing, answered: asyncio.Event) -> None:
    def heard(said: str) -> None:
        if said:
            desk.session.catch_up()
            desk.say(said, "accent")
        if isinstance(dialog := desk.app.screen, LinksDialog):
            dialog.body.redraw()
        elif not answered.is_set() and desk.is_active:
            share(desk)
        answered.set()
        desk.redraw()

    refusal = None
    try:
        desk.say(await sharing.run(heard))
    except Refusal as error:
        refusal = error
        desk.say(str(error), "bad")
    desk.sharing = None
    if isinstance(dialog := desk.app.screen, LinksDialog):
        await dialog.dismiss()
    if isinstance(refusal, BusyPort) and desk.is_active:
        items: list[Item[Act]] = [
            Item("Try again", partial(share, desk)),
            Item("Use another port, which changes the links", partial(share, desk, 0)),
        ]
        desk.menu("Cannot share", items, str(refusal))
    answered.set()
    desk.redraw()
