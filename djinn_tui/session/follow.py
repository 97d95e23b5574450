"""Hearing of a save's changes from the system, so that a window at rest does no work."""

import asyncio
import os
import sys
from collections.abc import AsyncGenerator
from contextlib import suppress
from pathlib import Path
from queue import Empty

from watchdog.events import (
    FileCreatedEvent,
    FileDeletedEvent,
    FileModifiedEvent,
    FileMovedEvent,
    FileSystemEvent,
    FileSystemEventHandler,
)
from watchdog.observers import Observer

if sys.platform == "linux":
    from watchdog.observers.inotify_move_event_grouper import InotifyMoveEventGrouper

    # Watchdog can hold all news for half a second, to pair a rename's two halves. Either will do.
    InotifyMoveEventGrouper.delay = 0

LOOK_ANYWAY = 5.0  # Seconds. A network drive sends no news, and a folder may be made anew.
LOOK_OFTEN = 0.2  # Where the system will watch no more folders.


async def changes(path: Path, *beside: Path) -> AsyncGenerator[None, None]:
    """Yields at once, and then whenever the file, or one `beside` it, may have changed."""
    loop, touched = asyncio.get_running_loop(), asyncio.Event()
    names = {each.name for each in (path, *beside)}

    class Listener(FileSystemEventHandler):
        def on_any_event(self, event: FileSystemEvent) -> None:
            if names & {Path(os.fsdecode(p)).name for p in (event.src_path, event.dest_path)}:
                with suppress(RuntimeError):  # The loop has closed.
                    loop.call_soon_threadsafe(touched.set)

    observer, patience = Observer(), LOOK_ANYWAY
    writes = [FileCreatedEvent, FileDeletedEvent, FileModifiedEvent, FileMovedEvent]
    try:
        path.parent.stat()  # On Windows, watchdog takes seconds to give up on a missing folder.
        # A save is replaced and never rewritten, so it is the folder that must be watched.
        observer.schedule(Listener(), str(path.parent), event_filter=writes)
        observer.start()
    except (OSError, Empty):
        patience = LOOK_OFTEN
    try:
        while True:
            touched.clear()
            yield
            with suppress(TimeoutError):
                await asyncio.wait_for(touched.wait(), patience)
    finally:
        observer.stop()
