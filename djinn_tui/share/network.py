"""This computer's addresses on local networks, and listening at one. Nothing here sends."""

import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Interface, IPv4Network, IPv6Address
from typing import NamedTuple

import ifaddr

from djinn_rules.core.refusal import Refusal, quoted
from djinn_saves.storage import disk
from djinn_tui.share.routes import EVERYWHERE, Route

# The likeliest to be a Wi-Fi comes first.
PRIVATE = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
NO_ROOM = 31  # From this prefix length on, a network has no address left for a phone.
# What a computer gives itself on a network that has only IPv6. No phone can reach it.
STAND_IN = IPv4Network("192.0.0.0/29")


class BusyPort(Refusal):
    """The port cannot be had, though another might."""


class OnlyIPv6(Refusal):
    """The network has no IPv4. Its IPv6 address may be public, so that is used only if asked."""

    address = ""


class Address(NamedTuple):
    """One at which this computer could be reached."""

    host: str
    joined: bool  # On a network that others are on. The rest are bridges and tunnels.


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


def only_ipv6() -> str | None:
    """This computer's address on a network that has no IPv4, as some phones' hotspots are."""
    for adapter in ifaddr.get_adapters():
        if any(isinstance(own.ip, str) and IPv4Address(own.ip) in STAND_IN for own in adapter.ips):
            for own in adapter.ips:
                if isinstance(own.ip, tuple) and not IPv6Address(own.ip[0]).is_link_local:
                    return own.ip[0]
    return None


def _through(own: IPv4Interface, table: list[Route]) -> list[Route]:
    return [route for route in table if route.router in own.network and route.router != own.ip]


def _made_here(own: IPv4Interface) -> bool:
    """A bridge to containers or virtual machines gives this computer its first address."""
    return own.ip == own.network.network_address + 1


def _is_joined(own: IPv4Interface, table: list[Route]) -> bool:
    leads_out = any(route.to == EVERYWHERE for route in _through(own, table))
    return own.network.prefixlen < NO_ROOM and (leads_out or not _made_here(own))


def _rank(own: IPv4Interface, table: list[Route]) -> tuple[int, ...]:
    """Lower for an address that a phone is likelier to reach."""
    through = _through(own, table)
    defaults = [route.metric for route in through if route.to == EVERYWHERE]
    # A VPN may take the default route, but it must keep the way to its own server on the real
    # network. If both have such a route, the VPN is the one that the system prefers.
    carries_vpn = any(route.to.num_addresses == 1 and route.to.is_global for route in through)
    metric = min(defaults, default=0)
    block = next(at for at, private in enumerate(PRIVATE) if own.ip in private)
    return (
        not carries_vpn,
        not defaults,
        -metric if carries_vpn else metric,
        own.network.prefixlen >= NO_ROOM,
        _made_here(own),
        block,
        int(own.ip),
    )


def ranked(found: Iterable[IPv4Interface], table: list[Route]) -> list[Address]:
    """The addresses that are up, with the likeliest to be on the players' network first.

    Windows keeps an unplugged adapter's address, and takes only its routes away.
    """
    routed = {route.adapter for route in table if route.adapter}
    up = (own for own in found if own.ip in routed or not routed)
    in_order = sorted(up, key=lambda own: _rank(own, table))
    return [Address(str(own.ip), _is_joined(own, table)) for own in in_order]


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
