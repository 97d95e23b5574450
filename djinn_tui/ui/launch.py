"""Running the app, and leaving well however it ends."""

import asyncio
import os
import signal
import sys
import threading
from contextlib import suppress

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import printable
from djinn_saves.storage import folder
from djinn_tui.session.game import OpenGame
from djinn_tui.ui import textual_internals
from djinn_tui.ui.app import DjinnApp

LINGER = 3.0  # Seconds that a signalled app may take to restore a terminal that may be gone.


def _signalled(app: DjinnApp, number: int) -> None:
    """Keep what has been played, and leave even if the terminal never answers."""
    if screen := app.table_screen:
        with suppress(Refusal):
            screen.ctx.autoplay.stop()
    app.exit(return_code=128 + number)
    watchdog = threading.Timer(LINGER, os._exit, [128 + number])
    watchdog.daemon = True
    watchdog.start()


async def _run(app: DjinnApp) -> None:
    loop = asyncio.get_running_loop()
    for name in ("SIGTERM", "SIGHUP", "SIGINT", "SIGBREAK"):
        if number := getattr(signal, name, None):
            try:
                loop.add_signal_handler(number, _signalled, app, number)
            except NotImplementedError:  # Windows.
                signal.signal(number, lambda n, _: loop.call_soon_threadsafe(_signalled, app, n))
    await app.run_async()


def launch(game: OpenGame | None, watching: bool, ascii_only: bool) -> int:
    """Run the app, say where the game is if it ends badly, and return its exit status."""
    textual_internals.forgive_bad_bytes()
    textual_internals.read_whole_phrases()
    ascii_only = ascii_only or "utf" not in sys.stdout.encoding.lower()
    app = DjinnApp(game, watching, ascii_only, colours=textual_internals.terminal_colours())
    with textual_internals.drawing_on_stdout():
        asyncio.run(_run(app))
    # Every way of leaving gives a status, but for a crash in the thread that reads the keys.
    status = 1 if app.return_code is None else app.return_code
    game = app.table_screen.session.game if app.table_screen else game
    with suppress(OSError):
        if status == 1:
            print(printable("Djinn hit a bug, and is sorry."), file=sys.stderr)
        if game and game.rescue.path:
            print(printable(f"Your game is saved at {game.rescue.path}"), file=sys.stderr)
        elif status and game:
            lost = " The latest steps could not be saved." if game.unsaved else ""
            print(printable(f"Your game is saved at {game.file.path}{lost}"), file=sys.stderr)
        elif status == 1:
            print(printable(f"Your games are saved in {folder.home()}"), file=sys.stderr)
    return status
