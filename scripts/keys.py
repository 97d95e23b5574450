"""Pressing keys in a headless app, for the tests and the pictures."""

import asyncio
import re

from textual import events
from textual.binding import Binding
from textual.pilot import Pilot

from djinn_tui.ui.app import DjinnApp
from djinn_tui.ui.gate import HOLD

UNSEEN = ("gate", "follow")  # Groups of workers for which no screen waits.


def _event(letter: str) -> events.Key:
    (binding,) = Binding.make_bindings(
        [Binding({",": "comma", " ": "space"}.get(letter, letter), "")]
    )
    return events.Key(binding.key, letter)


async def press(app: DjinnApp, *words: str) -> int:
    """A word in <angle brackets> is one key, and any other is typed. All come in one burst."""
    keys = [
        key
        for word in words
        for key in (
            [events.Key(word[1:-1], None)]
            if re.fullmatch(r"<[a-z+_\d]+>", word)
            else map(_event, word)
        )
    ]
    for key in keys:
        app.gate.admit(key)
    through = asyncio.ensure_future(app.gate.queue.join())
    while app.is_running and app.return_code is None:
        if through.done() and not any(worker.group == HOLD for worker in app.workers):
            break
        await asyncio.sleep(0.001)
    through.cancel()
    return len(keys)


async def settle(pilot: Pilot[None]) -> None:
    """Wait for the odds and for any automatic run."""
    await pilot.pause()
    while any(not w.is_finished and w.group not in UNSEEN for w in pilot.app.workers):
        await asyncio.sleep(0.01)
    await pilot.pause()
    await pilot.pause()
