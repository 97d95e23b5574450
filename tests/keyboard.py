"""Playing the app by its keys."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

from textual import events

from djinn_tui.app import DjinnApp


def playing(test):
    """Run an async test."""
    return wraps(test)(lambda *args, **kwargs: asyncio.run(test(*args, **kwargs)))


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        """A word in <angle brackets> is one key. Anything else is typed, all in one burst."""
        for key in keys:
            named = (
                key.startswith("<") and key.endswith(">") and key[1:-1].replace("+", "").isalpha()
            )
            for one in [key[1:-1]] if named else ["space" if c == " " else c for c in key]:
                character = one if len(one) == 1 else " " if one == "space" else None
                self.app.post_message(events.Key(one, character))
        handled = asyncio.Event()
        self.app.call_later(handled.set)
        while not handled.is_set() and self.app.is_running and self.app.return_code is None:
            await asyncio.sleep(0.001)

    async def settle(self):
        """Wait for the odds and for any automatic run."""
        while any(not worker.is_finished for worker in self.app.workers):
            await asyncio.sleep(0.01)
        await self.pilot.pause()

    async def sees(self):
        await self.pilot.pause()
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def desk(self):
        return self.app.table_screen.desk

    @property
    def table(self):
        return self.desk.table

    def __getitem__(self, name):
        return next(who for who in self.table.characters if who.name == name)


@asynccontextmanager
async def player(game=None, size=(80, 24), **options):
    async with DjinnApp(game, seed=options.pop("seed", 1), **options).run_test(size=size) as pilot:
        yield Player(pilot)
