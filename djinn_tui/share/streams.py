"""The stream of events as the page asks for it: with a pulse, and for several windows at once."""

import asyncio
from collections.abc import AsyncIterator, Collection

from djinn_tui.share.broadcast import Broadcast

COMMENT = b":"
PULSE = b"event: pulse\ndata:\n\n"  # A browser hides comments, so the heartbeat must be an event.


async def for_pages(broadcast: Broadcast, secrets: Collection[str]) -> AsyncIterator[bytes]:
    """Each link's views, as events named by its secret. It ends when any of the links does."""
    outbox = asyncio.Queue[bytes](maxsize=1)

    async def forward(secret: str) -> None:
        async for event in broadcast.events(secret):
            named = f"event: {secret}\n".encode() + event
            await outbox.put(PULSE if event.startswith(COMMENT) else named)
        await outbox.put(b"")

    forwarders = [asyncio.create_task(forward(secret)) for secret in secrets]
    try:
        while event := await outbox.get():
            yield event
    finally:
        for forwarder in forwarders:
            forwarder.cancel()
