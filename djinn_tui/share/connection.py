"""One HTTP connection, held to the limits. This is the only module that imports uvicorn.

It builds on uvicorn's private protocol class, so `pyproject.toml` bounds the version.
"""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from time import monotonic

from starlette.types import ASGIApp
from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from djinn_tui.share.limits import PATIENCE, REQUEST_BYTES, VANISHED, Limits

LINGER = 0.2  # Seconds. Closing on unread bytes would reset the connection, and lose the refusal.


class LimitedConnection(H11Protocol):
    """Carries one request, and drops a client that is too greedy or too slow."""

    def __init__(self, config: Config, state: ServerState, limits: Limits) -> None:
        super().__init__(config, state, app_state={})
        self._limits = limits
        self._address: str | None = None  # Set if it was let in.
        self._received = 0
        self._refused = False
        self._stuck: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self.transport = transport
        address, *_ = transport.get_extra_info("peername") or [""]
        if status := self._limits.admit(address, monotonic()):
            self._refuse(status)
            return
        self._address = address
        super().connection_made(transport)
        self.loop.call_later(PATIENCE, self._drop_if_dawdling)
        if option := getattr(socket, "TCP_USER_TIMEOUT", None):  # Elsewhere it is the default's.
            with suppress(OSError):
                raw = transport.get_extra_info("socket")
                raw.setsockopt(socket.IPPROTO_TCP, option, VANISHED * 1000)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._address is not None:
            self._limits.release(self._address)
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


def connections(app: ASGIApp, headers: list[tuple[str, str]]) -> Callable[[], LimitedConnection]:
    """What makes each connection of one server.

    uvicorn's own `Server` cannot add or drop an address, and waits for the phones on Ctrl+C.
    """
    config = Config(
        app,
        http="h11",
        ws="none",
        lifespan="off",
        headers=headers,
        server_header=False,
        proxy_headers=False,
        access_log=False,  # Every path holds a secret.
        log_config=None,
        log_level=logging.CRITICAL,
    )
    config.load()
    state, limits = ServerState(), Limits()
    state.default_headers = config.encoded_headers
    return lambda: LimitedConnection(config, state, limits)
