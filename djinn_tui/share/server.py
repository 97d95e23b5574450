"""The web server, for `djinn share` and as the app's child. It imports no Textual.

As a child it reads a `ShareRequest` and then each `AppState`, and writes each `ServerStatus` or the
`Refusal` that stops it. They are pickles over its standard streams, as for the background worker.
"""

import asyncio
import os
import pickle
import signal
import sys
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, closing, suppress

from djinn_rules.core.refusal import Refusal
from djinn_tui.background import worker
from djinn_tui.share import web
from djinn_tui.share.broadcast import Broadcast
from djinn_tui.share.connection import connections
from djinn_tui.share.listener import Listener
from djinn_tui.share.messages import AppState, ServerStatus, ShareRequest
from djinn_tui.share.shared_table import SharedTable


@asynccontextmanager
async def serving(
    request: ShareRequest, report: Callable[[ServerStatus], None]
) -> AsyncIterator[Callable[[AppState], Awaitable[None]]]:
    """Serve until cancelled or refused. Yields what takes the app's state.

    The first report comes once it is listening.
    """
    shared = SharedTable(request.save)
    with closing(Listener(request.host, request.port, shared.links.port)) as listener:
        shared.open(listener.status.port, request.renew)
        broadcast = Broadcast(shared, listener.status, report)
        connection = connections(web.application(broadcast), web.HEADERS)

        async def obey(state: AppState) -> None:
            listener.choose(state.address)
            await broadcast.obey(state)

        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(listener.serve(connection, broadcast.move))
                tasks.create_task(broadcast.follow())
                yield obey
        except ExceptionGroup as group:
            raise group.exceptions[0] from None


def _run(work: Coroutine[None, None, None]) -> None:
    # Windows' default loop closes the listening socket when one client resets during accept.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(work)


def serve(request: ShareRequest, report: Callable[[ServerStatus], None]) -> None:
    """Serve without the app, until Ctrl+C."""

    async def alone() -> None:
        async with serving(request, report):
            pass

    _run(alone())


def _read_the_app(deliver: Callable[[bytes], object]) -> None:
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

    threading.Thread(target=_read_the_app, args=[deliver], daemon=True).start()
    try:
        async with serving(pickle.loads(await inbox.get()), _reply) as obey:
            while True:
                await obey(pickle.loads(await inbox.get()))
    except Refusal as refusal:
        _reply(refusal)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(5)  # The Sultan's keys come first.
    try:
        _run(_serve_the_app())
    finally:
        os._exit(1)  # An orderly exit would wait for the thread that holds standard input.


if __name__ == "__main__":
    main()
