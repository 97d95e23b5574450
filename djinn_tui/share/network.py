"""This computer's addresses on local networks, and listening at one. Nothing here sends."""

import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Interface, IPv4Network

import ifaddr

from djinn_rules.core.refusal import Refusal, quoted
from djinn_saves.storage import disk
from djinn_tui.share import routes
from djinn_tui.share.routes import EVERYWHERE, Route

# The likeliest to be a Wi-Fi comes first.
PRIVATE = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
NO_ROOM = 31  # From this prefix length on, a network has no address left for a phone.


class BusyPort(Refusal):
    """The port cannot be had, though another might."""


def is_private(host: str) -> bool:
    try:
        return any(IPv4Address(host) in block for block in PRIVATE)
    except ValueError:  # A name, or IPv6.
        return False


def interfaces() -> frozenset[IPv4Interface]:
    """The computer's private IPv4 addresses. A public one is used only if it is asked for."""
    return frozenset(
        IPv4Interface((own.ip, own.network_prefix))
        for adapter in ifaddr.get_adapters()
        for own in adapter.ips
        if isinstance(own.ip, str) and is_private(own.ip)
    )


def _rank(own: IPv4Interface, table: list[Route]) -> tuple[int, ...]:
    """Lower for an address that a phone is likelier to reach."""
    through = [route for route in table if route.router in own.network and route.router != own.ip]
    defaults = [route.metric for route in through if route.to == EVERYWHERE]
    # A VPN may take the default route, but it must keep the way to its own server on the real
    # network. If both have such a route, the VPN is the one that the system prefers.
    carries_vpn = any(route.to.num_addresses == 1 and route.to.is_global for route in through)
    metric = min(defaults, default=0)
    # A bridge to containers or virtual machines gives this computer its first address.
    made_here = own.ip == own.network.network_address + 1
    block = next(at for at, private in enumerate(PRIVATE) if own.ip in private)
    return (
        not carries_vpn,
        not defaults,
        -metric if carries_vpn else metric,
        own.network.prefixlen >= NO_ROOM,
        made_here,
        block,
        int(own.ip),
    )


def ranked(found: Iterable[IPv4Interface]) -> tuple[str, ...]:
    """The addresses, with the likeliest to be on the players' network first."""
    table = routes.read()
    in_order = sorted(found, key=lambda own: _rank(own, table))
    return tuple(dict.fromkeys(str(own.ip) for own in in_order))


def bind(host: str, port: int) -> socket.socket:
    """A listening socket."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise BusyPort(
                f"Port {port} is busy. Perhaps this table is already shared from another window."
            ) from None
        if isinstance(error, PermissionError):  # Windows also says so of a port that it reserves.
            raise BusyPort(f"Port {port} cannot be used: {disk.cause(error)}.") from None
        raise Refusal(f"Cannot share at {quoted(host)}. Is it this computer's address?") from None
