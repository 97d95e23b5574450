"""The system's IPv4 routes. Reading them sends nothing.

No library does this on all three systems without a compiler. Only numbers are read from the
commands' output, since Windows translates its words.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import NamedTuple

EVERYWHERE = IPv4Network("0.0.0.0/0")
PATIENCE = 3.0  # Seconds for the system's command to answer.


class Route(NamedTuple):
    to: IPv4Network
    router: IPv4Address
    metric: int  # The system prefers the lowest.
    adapter: IPv4Address | None = None  # Its own address, which only Windows gives.


def _from_hex(word: str) -> IPv4Address:
    return IPv4Address(int(word, 16).to_bytes(4, sys.byteorder))


def on_linux(table: str) -> Iterator[Route]:
    """From /proc/net/route."""
    for line in table.splitlines():
        with suppress(ValueError):  # The heading.
            _, to, router, _, _, _, metric, mask, *_ = line.split()
            network = IPv4Network(f"{_from_hex(to)}/{_from_hex(mask)}")
            if not _from_hex(router).is_unspecified:
                yield Route(network, _from_hex(router), int(metric))


def on_windows(table: str) -> Iterator[Route]:
    """From `route print`. On a network's own route, the adapter stands for the router."""
    for line in table.splitlines():
        with suppress(ValueError):  # A heading, or a stored route that is not in use.
            to, mask, router, *_, own, metric = line.split()
            adapter = IPv4Address(own)
            via = IPv4Address(router) if router[0].isdigit() else adapter
            yield Route(IPv4Network(f"{to}/{mask}"), via, int(metric), adapter)


def on_macos(table: str) -> Iterator[Route]:
    """From `netstat`, which lists the preferred route first. Only hosts and defaults are kept."""
    for place, line in enumerate(table.splitlines()):
        with suppress(ValueError):  # A heading, a shortened network, or a route with no router.
            to, router, flags, *_ = line.split()
            network = EVERYWHERE if to == "default" else IPv4Network(to)
            if "W" not in flags:  # Such a route is only the trace of a recent connection.
                yield Route(network, IPv4Address(router), place)


def _output(*call: str) -> str:
    done = subprocess.run(call, stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE)
    return done.stdout.decode("ascii", errors="replace")


def read() -> list[Route] | None:
    """The system's routes, or None if it will not tell."""
    with suppress(OSError, subprocess.TimeoutExpired):
        if sys.platform == "linux":
            return list(on_linux(Path("/proc/net/route").read_text(errors="replace")))
        if sys.platform == "win32":
            return list(on_windows(_output("route", "print", "-4")))
        return list(on_macos(_output("netstat", "-rn", "-f", "inet")))
    return None
