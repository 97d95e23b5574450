"""The limits that keep one phone, or one stranger, from holding up the table.

A connection carries one request, so they are all kept here, before any of it is parsed.
"""

import asyncio
import socket
from collections import Counter
from contextlib import suppress
from http import HTTPStatus
from time import monotonic

from uvicorn.protocols.http.h11_impl import H11Protocol

CONNECTIONS = 160  # macOS lets a process open 256 files.
CONNECTIONS_EACH = 40  # From one address.
REQUEST_BYTES = 8192
RATE, BURST = 20, 100  # Requests a second from one address, and how many may come at once.
PATIENCE = 5.0  # Seconds to send a whole request, or to start reading again.
VANISHED = 30  # Seconds without a sign of life, after which a phone is taken to have left.
LINGER = 0.2  # Closing on unread bytes would reset the connection, and lose the refusal.
REMEMBERED = 4096  # Addresses.


class Limits:
    def __init__(self) -> None:
        self.inside: Counter[str] = Counter()
        self._credit: dict[str, tuple[float, float]] = {}  # Requests left, and as of when.

    def admit(self, address: str, now: float) -> HTTPStatus | None:
        """Why not, or None once they are in."""
        credit, then = self._credit.pop(address, (BURST, now))
        credit = min(BURST, credit + RATE * (now - then))
        self._credit[address] = credit - (credit >= 1), now
        if len(self._credit) > REMEMBERED:
            del self._credit[next(iter(self._credit))]
        if credit < 1:
            return HTTPStatus.TOO_MANY_REQUESTS
        if self.inside[address] >= CONNECTIONS_EACH or self.inside.total() >= CONNECTIONS:
            return HTTPStatus.SERVICE_UNAVAILABLE
        self.inside[address] += 1
        return None

    def release(self, address: str) -> None:
        self.inside -= Counter([address])


class LimitedConnection(H11Protocol):
    """One connection. A server makes its own subclass, to give it its limits."""

    limits: Limits
    _address: str | None = None  # Set if it was let in.
    _received = 0
    _refused = False
    _stuck: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self.transport = transport
        address = (transport.get_extra_info("peername") or [""])[0]
        if status := self.limits.admit(address, monotonic()):
            self._refuse(status)
            return
        self._address = address
        super().connection_made(transport)
        self.loop.call_later(PATIENCE, self._drop_if_dawdling)
        if option := getattr(socket, "TCP_USER_TIMEOUT", None):  # Elsewhere it is the default's.
            with suppress(OSError):
                line = transport.get_extra_info("socket")
                line.setsockopt(socket.IPPROTO_TCP, option, VANISHED * 1000)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._address is not None:
            self.limits.release(self._address)
            super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        if self._refused:
            return
        if self.cycle and self.cycle.response_started:  # Its one request has been answered.
            if self._received > REQUEST_BYTES:
                self.transport.abort()
        elif self._received <= REQUEST_BYTES:
            super().data_received(data)
        else:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stuck = self.loop.call_later(PATIENCE, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stuck:
            self._stuck.cancel()

    def _drop_if_dawdling(self) -> None:
        if not self.cycle or self.cycle.more_body:
            self.transport.abort()

    def _refuse(self, status: HTTPStatus) -> None:
        self._refused = True
        if self.cycle:
            self.cycle.disconnected = True  # So that no second answer follows.
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\nconnection: close\r\nretry-after: 2"
        body = f"content-length: {len(status.phrase)}\r\n\r\n{status.phrase}"
        self.transport.write(f"{head}\r\n{body}".encode())
        self.loop.call_later(LINGER, self.transport.abort)
