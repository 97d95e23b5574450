"""Playing the app by its keys."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

from djinn_tui.ui.app import DjinnApp
from djinn_tui.ui.textual_internals import screen_text
from scripts import keys


def playing(test):
    """Run an async test."""
    return wraps(test)(lambda *args, **kwargs: asyncio.run(test(*args, **kwargs)))


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.pressed = 0

    async def press(self, *words):
        """Returns how many keys that took."""
        count = await keys.press(self.app, *words)
        self.pressed += count
        return count

    async def select(self, name):
        while self.session.selected.name != name:
            await self.press("<down>")

    async def settle(self):
        await keys.settle(self.pilot)

    async def sees(self):
        await self.pilot.pause()
        await self.pilot.pause()  # A widget that grew is painted again after its layout.
        return screen_text(self.app.screen)

    @property
    def table_screen(self):
        return self.app.table_screen

    @property
    def session(self):
        return self.table_screen.session

    @property
    def table(self):
        return self.table_screen.table

    def __getitem__(self, name):
        return next(who for who in self.table.characters if who.name == name)


@asynccontextmanager
async def player(game=None, size=(80, 24), **options):
    async with DjinnApp(game, seed=options.pop("seed", 1), **options).run_test(size=size) as pilot:
        yield Player(pilot)
