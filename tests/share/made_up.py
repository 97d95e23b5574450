"""Made-up networks. Whatever address is asked for, the socket is on the loopback address.

Run as a module, it is the app's server on the networks that the file DJINN_NETWORKS names.
"""

import json
import os
import socket
from ipaddress import IPv4Address, IPv4Network, ip_interface
from pathlib import Path

import ifaddr
import pytest

from djinn_tui.share import listener, network, routes, server


def route(to, router, metric=0, adapter=None):
    return routes.Route(
        IPv4Network(to), IPv4Address(router), metric, adapter and IPv4Address(adapter)
    )


class Networks:
    """Adapters and routes that a test can change, even for another process."""

    def __init__(self, path, patch):
        self.path, self.bound, self.busy = Path(path), {}, set()
        patch.setattr(ifaddr, "get_adapters", self._adapters)
        patch.setattr(routes, "read", self._routes)
        patch.setattr(network, "bind", self._bind)
        patch.setattr(listener, "LOOK_EVERY", 0.02)

    def become(self, adapters, *table):
        draft = self.path.with_suffix(".new")
        draft.write_text(json.dumps({"adapters": adapters, "routes": table}))
        draft.replace(self.path)

    def local(self, address, link):
        """Where a link to that address really leads."""
        return f"http://127.0.0.1:{self.bound[address].getsockname()[1]}/{link.rpartition('/')[2]}"

    def _adapters(self):
        found = [ifaddr.Adapter("lo", "lo", [ifaddr.IP(("::1", 0, 0), 128, "lo")])]
        for name, addresses in json.loads(self.path.read_text())["adapters"].items():
            ips = []
            for own in map(ip_interface, addresses.split()):
                ip = str(own.ip) if own.version == 4 else (str(own.ip), 0, 0)
                ips.append(ifaddr.IP(ip, own.network.prefixlen, name))
            found.append(ifaddr.Adapter(name, name, ips))
        return found

    def _routes(self):
        return [route(*row) for row in json.loads(self.path.read_text())["routes"]]

    def _bind(self, host, port):
        if host in self.busy:
            raise network.BusyPort("Busy.")
        self.bound[host] = socket.create_server(("127.0.0.1", 0))
        return self.bound[host]


if __name__ == "__main__":
    Networks(os.environ["DJINN_NETWORKS"], pytest.MonkeyPatch())
    server.main()
