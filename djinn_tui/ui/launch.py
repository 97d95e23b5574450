"""Running the app, and leaving well however it ends."""

import asyncio
import codecs
import gc
import os
import signal
import sys
import tempfile
import threading
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import printable
from djinn_rules.games import GAMES
from djinn_saves import folder
from djinn_saves.store import unused_path
from djinn_tui.session.game import OpenGame
from djinn_tui.ui.app import DjinnApp

SETTLED = 0.5  # Seconds by which the first screen is up.
FOR_THE_FIRST_KEY = ("filelock", "djinn_tui.ui.screens.builder", "djinn_tui.ui.dialogs.form")
LINGER = 3.0  # Seconds that a signalled app may take to restore a terminal that may be gone.


def _forgive_bad_bytes() -> None:
    """Textual's reader dies on one byte that is not UTF-8, and offers no option against it."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        lenient = partial(codecs.getincrementaldecoder("utf-8"), "ignore")
        setattr(linux_driver, "getincrementaldecoder", lambda _: lenient)  # noqa: B010


def _rescue(app: DjinnApp) -> OpenGame | None:
    """Find unsaved steps a home, since there is no time to ask."""
    screen = app.table_screen
    game = screen.session.game if screen else None
    if game and game.unsaved and not app.left_knowingly:
        with suppress(Refusal):
            game.retry()
        for place in (folder.home(), Path.home(), Path(tempfile.gettempdir())):
            with suppress(Refusal):
                if game.unsaved:
                    game.move_to(unused_path(place, f"{game.file.path.stem}-rescued"))
    return game


def _signalled(app: DjinnApp, number: int) -> None:
    if screen := app.table_screen:
        with suppress(Refusal):
            screen.end_run()
    _rescue(app)
    app.exit(return_code=128 + number)
    watchdog = threading.Timer(LINGER, os._exit, [128 + number])
    watchdog.daemon = True
    watchdog.start()


def _settle_in() -> None:
    """All that starting made lives to the end, so the collector need never look at it."""
    for name in FOR_THE_FIRST_KEY:
        import_module(name)
    list(GAMES.values())  # Writing a save asks both games for their keys.
    gc.freeze()
    gc.enable()


async def _run(app: DjinnApp) -> None:
    loop = asyncio.get_running_loop()
    for name in ("SIGTERM", "SIGHUP", "SIGINT", "SIGBREAK"):
        if number := getattr(signal, name, None):
            try:
                loop.add_signal_handler(number, _signalled, app, number)
            except NotImplementedError:  # Windows.
                signal.signal(number, lambda n, _: loop.call_soon_threadsafe(_signalled, app, n))
    loop.call_later(SETTLED, _settle_in)
    await app.run_async()


def launch(game: OpenGame | None, watching: bool, ascii_only: bool) -> int:
    _forgive_bad_bytes()
    app = DjinnApp(game, watching, ascii_only or "utf" not in sys.stdout.encoding.lower())
    asyncio.run(_run(app))
    status, game = app.return_code or 0, _rescue(app) or game
    with suppress(OSError):
        if status == 1:
            print(printable("Djinn hit a bug, and is sorry."), file=sys.stderr)
        if status and game:
            lost = " The latest steps could not be saved." if game.unsaved else ""
            print(printable(f"Your game is saved at {game.file.path}{lost}"), file=sys.stderr)
        elif status == 1:
            print(printable(f"Your games are saved in {folder.home()}"), file=sys.stderr)
    return status
