"""This machine's place on the local network. Finding it sends nothing."""

import errno
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from djinn_rules.core.refusal import Refusal, quoted
from djinn_saves import disk

FIRST_PORT = 21001
EVERY_NETWORK = ("0.0.0.0", "::")
HOMES = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Parts of the names of adapters that lead to containers, virtual machines and VPNs.
VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtual",
    "vmware",
    "tun",
    "vpn",
    "wg",
)


class BusyPort(Refusal):
    pass


def own_address() -> str:
    """The likeliest to be on the Wi-Fi. A public address is used only if it is asked for."""
    found = [
        (rank, ip.ip)
        for adapter in ifaddr.get_adapters()
        if not any(word in adapter.nice_name.lower() for word in VIRTUAL)
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        for rank, home in enumerate(HOMES)
        if IPv4Address(ip.ip) in home
    ]
    if not found:
        raise Refusal(
            "This computer is on no local network. Join the players' Wi-Fi or a phone's hotspot, "
            "which needs no internet, or name an address with --host or DJINN_SHARE_HOST."
        )
    return min(found)[1]


def _bind(host: str, port: int) -> socket.socket:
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


def listen(host: str | None, port: int | None, remembered: int) -> tuple[socket.socket, str]:
    """A listening socket, and the start of every link to it."""
    host = host or own_address()
    shown = own_address() if host in EVERY_NETWORK else f"[{host}]" if ":" in host else host
    try:
        door = _bind(host, (remembered or FIRST_PORT) if port is None else port)
    except BusyPort:
        if remembered or port is not None:  # Moving unasked would break the players' links.
            raise
        door = _bind(host, 0)
    return door, f"http://{shown}:{door.getsockname()[1]}/"
