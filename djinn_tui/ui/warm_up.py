"""Doing what a first move or a first dialog would wait for, once the first screen is showing.

Nothing depends on it. Whatever has not been done yet is done when it is first wanted.
"""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module

from textual.app import App
from textual.widgets import Input, OptionList

from djinn_tui.library.files import read_ahead
from djinn_tui.ui import textual_internals

START = 0.2  # Seconds left to the first screen.
GAP = 0.02  # Seconds between chores, so that a key waits for one at most.
MODULES = (
    "filelock",
    "djinn_tui.ui.screens.builder",
    "djinn_tui.ui.screens.reader",
    "djinn_tui.ui.dialogs.bestiary",
    "djinn_tui.ui.dialogs.note",
    "djinn_tui.ui.dialogs.ticks",
)


def _chores(app: App[None]) -> Iterator[Callable[[], object]]:
    for module in MODULES:
        yield partial(import_module, module)
    for name in ("bestiary.toml", "grimoire.toml"):
        yield partial(read_ahead, name)
    for kind in (Input, OptionList):
        yield partial(textual_internals.parse_styles, app, kind)


async def warm_up(app: App[None]) -> None:
    await asyncio.sleep(START)
    for chore in _chores(app):
        chore()
        await asyncio.sleep(GAP)
