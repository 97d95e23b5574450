"""What `djinn share` does: it runs the server, and prints its links and its news."""

from contextlib import suppress

import click

from djinn_rules.core.refusal import Refusal
from djinn_tui.cli import console
from djinn_tui.share.messages import LinkStatus, ServerStatus, ShareRequest
from djinn_tui.share.network import BusyPort, OnlyIPv6
from djinn_tui.share.qr import qr_rows
from djinn_tui.share.server import serve


def _show(place: LinkStatus) -> None:
    if not console.plain_ascii():
        for row in qr_rows(place.link, dark=False):
            click.secho(row, fg="bright_white", bg="black")
    console.say(f"{place.name}: {place.link}")


class StatusPrinter:
    """Prints the links, and then who comes and goes."""

    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.phones: dict[str, int] = {}  # By link.

    def __call__(self, status: ServerStatus) -> None:
        if not self.phones:
            self._begin(status)
        elif not self.as_json:
            with suppress(OSError):  # Nobody may be reading, and the table is still shared.
                self._go_on(status)
        self.phones = {place.link: place.phones for place in status.places}

    def _begin(self, status: ServerStatus) -> None:
        view, *seats = status.places
        if self.as_json:
            console.say_json({"view": view.link, "seats": {s.name: s.link for s in seats}})
            return
        self._go_on(status)
        console.say("Sharing, unencrypted. Ctrl+C stops it. The seats' links are above.")
        if others := status.network.addresses[1:]:
            console.say(f"If a phone finds nothing, try --host {' or '.join(others)}.")

    def _go_on(self, status: ServerStatus) -> None:
        view, *seats = status.places
        for place in (*seats, view):  # The last is the one that stays on a small screen.
            if place.link not in self.phones:
                _show(place)
            elif place.phones != self.phones[place.link]:
                console.say(f"{place.name}: {place.phones} connected.")
        if status.said:
            console.say(status.said)


def serve_and_print(request: ShareRequest, as_json: bool) -> None:
    try:
        with suppress(KeyboardInterrupt):
            serve(request, StatusPrinter(as_json))
    except BusyPort as busy:
        raise Refusal(f"{busy} Choose another with --port, where 0 takes any free one.") from None
    except OnlyIPv6 as only:
        raise Refusal(f"{only} To share there, add --host {only.address}") from None
