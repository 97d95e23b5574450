"""`djinn share`. The server is imported only once it is called for."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from djinn_rules.core.refusal import Refusal
from djinn_saves import folder
from djinn_tui.cli import console

if TYPE_CHECKING:
    from djinn_tui.share.messages import LinkStatus, ServerStatus


def _show(place: "LinkStatus") -> None:
    from djinn_tui.share.qr import qr_rows

    for row in () if console.plain_ascii() else qr_rows(place.link, dark=False):
        click.secho(row, fg="bright_white", bg="black")
    console.say(f"{place.name}: {place.link}")


class Herald:
    """Prints the links, and then who comes and goes."""

    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.phones: dict[str, int] = {}  # By link.

    def __call__(self, news: "ServerStatus") -> None:
        if not self.phones:
            self._begin(news.places[0], news.places[1:])
        elif not self.as_json:
            with suppress(OSError):  # Nobody may be reading, and the table is still shared.
                self._go_on(news)
        self.phones = {place.link: place.phones for place in news.places}

    def _begin(self, view: "LinkStatus", seats: Sequence["LinkStatus"]) -> None:
        if self.as_json:
            console.say_json({"view": view.link, "seats": {s.name: s.link for s in seats}})
            return
        for place in (*seats, view):  # The last is the one that stays on a small screen.
            _show(place)
        console.say("Sharing, unencrypted. Ctrl+C stops it. The seats' links are above.")

    def _go_on(self, news: "ServerStatus") -> None:
        for place in news.places:
            if place.link not in self.phones:
                _show(place)
            elif place.phones != self.phones[place.link]:
                console.say(f"{place.name}: {place.phones} connected.")
        if news.said:
            console.say(news.said)


@click.command(epilog="Example: djinn share roof")
@click.option(
    "--host",
    metavar="ADDRESS",
    envvar="DJINN_SHARE_HOST",
    help="This computer's address. By default, the one on the local network.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 takes any free one. By default, the same as last time.",
)
@click.option("--renew", is_flag=True, help="Make new links. The old ones stop working.")
@click.option("--json", "as_json", is_flag=True, help="Print the links as one line of JSON.")
def share(save: str, host: str | None, port: int | None, renew: bool, as_json: bool) -> None:
    """Serve the players' view to their phones, until stopped."""
    import asyncio

    from djinn_tui.share.messages import ShareRequest
    from djinn_tui.share.network import BusyPort
    from djinn_tui.share.server import serve

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(ShareRequest(folder.find(save), host, port, renew), Herald(as_json)))
    except BusyPort as busy:
        raise Refusal(f"{busy} Choose another with --port, where 0 takes any free one.") from None
