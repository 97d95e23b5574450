"""The web server, for `djinn share` and as the app's child. It imports no Textual.

As a child it reads a `Call` and then `Orders`, and writes `News` or the `Refusal` that stops it.
They are pickles over its standard streams, as for the background worker.
"""

import asyncio
import logging
import os
import pickle
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import uvicorn

from djinn_rules.core.refusal import Refusal
from djinn_tui.background import worker
from djinn_tui.share import network, web
from djinn_tui.share.broadcast import Broadcast
from djinn_tui.share.limits import LimitedConnection, Limits
from djinn_tui.share.messages import ServerStatus, ShareRequest
from djinn_tui.share.shared_table import SharedTable


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Its own way would wait for the phones to leave. Every write is atomic, so none need."""
        yield


@asynccontextmanager
async def serving(
    call: ShareRequest, report: Callable[[ServerStatus], None]
) -> AsyncIterator[Broadcast]:
    shared = SharedTable(call.save)
    door, root = network.listen(call.host, call.port, shared.links.port)
    with door:
        shared.open(door.getsockname()[1], call.renew)
        broadcast = Broadcast(shared, root, report)

        class OurGuest(LimitedConnection):
            limits = Limits()

        config = uvicorn.Config(
            web.application(broadcast),
            http=OurGuest,
            ws="none",
            lifespan="off",
            headers=web.HEADERS,
            server_header=False,
            date_header=False,
            proxy_headers=False,
            access_log=False,  # Every path holds a secret.
            log_config=None,
            log_level=logging.CRITICAL,
        )
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_Server(config).serve([door]))
            tasks.create_task(broadcast.follow())
            yield broadcast


async def serve(call: ShareRequest, report: Callable[[ServerStatus], None]) -> None:
    """Until it is cancelled. The first news comes once it is listening."""
    async with serving(call, report):
        pass


def _listen(deliver: Callable[[bytes], object]) -> None:
    """The pipe closes however the app ends, even by kill -9, and this process ends with it."""
    while head := sys.stdin.buffer.read(worker.HEAD):
        deliver(sys.stdin.buffer.read(int.from_bytes(head)))
    os._exit(0)


def _reply(message: ServerStatus | Refusal) -> None:
    sys.stdout.buffer.write(worker.packed(message))
    sys.stdout.buffer.flush()


async def _serve_the_app() -> None:
    loop, inbox = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def deliver(message: bytes) -> None:
        loop.call_soon_threadsafe(inbox.put_nowait, message)

    threading.Thread(target=_listen, args=[deliver], daemon=True).start()
    try:
        async with serving(pickle.loads(await inbox.get()), _reply) as broadcast:
            while True:
                await broadcast.obey(pickle.loads(await inbox.get()))
    except Refusal as refusal:
        _reply(refusal)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(5)  # The Sultan's keys come first.
    try:
        asyncio.run(_serve_the_app())
    finally:
        os._exit(1)  # An orderly exit would wait for the thread that holds standard input.
