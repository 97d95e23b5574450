"""Listening at the right address, as networks come and go."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

from djinn_rules.core.refusal import Refusal
from djinn_tui.share import network, routes
from djinn_tui.share.messages import NetworkStatus
from djinn_tui.share.network import Address

FIRST_PORT = 21001
EVERY_NETWORK = ("0.0.0.0", "::")
LOOK_EVERY = 2.0  # Seconds.

NO_NETWORK = (
    "This computer is on no local network. Join the players' Wi-Fi or a phone's hotspot, "
    "which needs no internet, or name an address with --host or DJINN_SHARE_HOST."
)
ONLY_IPV6 = (
    "This network has only IPv6, as some phones' hotspots do. This computer is {} on it, which is "
    "an address that the internet may reach too."
)
NOW_ONLY_IPV6 = "The new network has only IPv6, so no phone can follow. Stop, and share again."
NETWORK_GONE = "The network is gone, so no phone can follow. Sharing goes on when it is back."
NETWORK_BACK = "The network is back, and the links work again."
NETWORK_MOVED = "The network changed, and the links are now at {}. Phones must scan again."
NETWORK_BETTER = "The links are now at {}, on a likelier network. The old ones still work."
BROKE_OFF = "Sharing broke off, since the system stopped listening. Share again."


def _hosts(found: list[Address]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.host for each in found))


class Listener:
    """The server's listening sockets, and the address that goes into the links.

    An address that has been shown stays open for as long as the computer has it, so looking at
    another one cuts off no phone.
    """

    def __init__(self, host: str | None, port: int | None, remembered: int) -> None:
        self._host = host or None
        self._named = None if host in EVERY_NETWORK else self._host
        self._chosen: str | None = None  # By the Sultan, in the dialog.
        self._sockets: dict[str, socket.socket] = {}  # By the host that each is bound to.
        self._servers: dict[str, asyncio.Server] = {}
        self._wake = asyncio.Event()
        self._routes: list[routes.Route] = []

        found = [Address(self._named, True)] if self._named else self._addresses()
        addresses = _hosts(found)
        self._ipv6 = None if any(each.joined for each in found) else network.only_ipv6()
        if self._ipv6:
            refusal = network.OnlyIPv6(ONLY_IPV6.format(self._ipv6))
            refusal.address = self._ipv6
            raise refusal
        if not addresses:
            raise Refusal(NO_NETWORK)
        first = self._host or addresses[0]
        try:
            bound = network.bind(first, (remembered or FIRST_PORT) if port is None else port)
        except network.BusyPort:
            if remembered or port is not None:  # Moving unasked would break the players' links.
                raise
            bound = network.bind(first, 0)
        self._sockets[first] = bound
        self.status = NetworkStatus(addresses[0], bound.getsockname()[1], addresses)

    def choose(self, address: str | None) -> None:
        if address != self._chosen:
            self._chosen = address
            self._wake.set()

    async def serve(
        self,
        connection: Callable[[], asyncio.Protocol],
        moved: Callable[[NetworkStatus, str], None],
    ) -> None:
        """Accept until cancelled, and tell of each change. Refuses if the listening has ended."""
        loop = asyncio.get_running_loop()
        before = self.status
        while True:
            if any(bound.fileno() < 0 for bound in self._sockets.values()):
                raise Refusal(BROKE_OFF)
            for host in self._sockets.keys() - self._servers.keys():
                self._servers[host] = await loop.create_server(connection, sock=self._sockets[host])
            ipv6 = None if self.status.listening else await asyncio.to_thread(network.only_ipv6)
            if ipv6 and not self._ipv6:
                moved(self.status, NOW_ONLY_IPV6)
            elif self.status != before:
                moved(self.status, self._in_words(before))
            before, self._ipv6 = self.status, ipv6
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), LOOK_EVERY)
            self._wake.clear()
            self._follow(await asyncio.to_thread(self._addresses))

    def close(self) -> None:
        for host in list(self._sockets):
            self._close(host)

    def _close(self, host: str) -> None:
        bound, server = self._sockets.pop(host), self._servers.pop(host, None)
        if server and bound.fileno() >= 0:
            server.close()
        bound.close()

    def _addresses(self) -> list[Address]:
        """Those that could go into a link, the best first."""
        if self._named and not network.is_private(self._named):
            return [Address(self._named, True)]
        interfaces, table = network.interfaces(), routes.read()
        if table is not None:  # One slow answer must not move the links.
            self._routes = table
        found = network.ranked(interfaces, self._routes)
        return [each for each in found if self._named in (None, each.host)]

    def _follow(self, found: list[Address]) -> None:
        """The links never move to a bridge unasked, since no phone is likely to be on one."""
        addresses = _hosts(found)
        for host in self._sockets.keys() - {*addresses, *EVERY_NETWORK}:
            self._close(host)
        wanted = (self._chosen, self.status.address)
        usable = _hosts([each for each in found if each.joined or each.host in wanted])
        chosen_first = sorted(usable, key=lambda address: address != self._chosen)
        shown = next(filter(self._opens, chosen_first), None)
        self.status = self.status._replace(
            address=shown or self.status.address, addresses=addresses, listening=shown is not None
        )

    def _opens(self, address: str) -> bool:
        host = self._host or address
        if host not in self._sockets:
            with suppress(Refusal):  # The next look tries again.
                self._sockets[host] = network.bind(host, self.status.port)
        return host in self._sockets

    def _in_words(self, before: NetworkStatus) -> str:
        now = self.status
        if not now.listening:
            return NETWORK_GONE if before.listening else ""
        if now.address == before.address:
            return "" if before.listening else NETWORK_BACK
        if before.address not in now.addresses:
            return NETWORK_MOVED.format(now.address)
        return "" if now.address == self._chosen else NETWORK_BETTER.format(now.address)
