"""The Textual app: it keeps the stack of pages, and hands each key straight to the top one."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from textual import events
from textual.app import App
from textual.screen import Screen

from djinn_rules.refusal import Refusal
from djinn_tui.desk import Desk
from djinn_tui.game import OpenGame
from djinn_tui.screens.duel import DuelScreen
from djinn_tui.screens.initiative import InitiativeScreen
from djinn_tui.screens.page import Dialog, Page
from djinn_tui.screens.table import TableScreen
from djinn_tui.settings import Settings
from djinn_tui.widgets.panel import Look

# A refusal points to a command. On screen, its key is the quicker way out.
KEYS = {"end": "E", "next": "n", "start": "Space", "set": "e", "hand": "h"}
COMMAND_HINT = re.compile(rf"with ({'|'.join(KEYS)})(?=\.| before)")


class DjinnApp(App[None], inherit_bindings=False):
    """Textual's own routing is asynchronous, and loses keys that follow one which opens a dialog.

    So `pages` changes at once, and Textual's screen stack is brought into line after each key.
    """

    TITLE = "Djinn"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        game: OpenGame | None = None,
        watching: bool = False,
        ascii_only: bool = False,
        seed: int | None = None,
    ) -> None:
        """`seed` fixes the dice of new games, for tests and screenshots."""
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.first_game, self.watching, self.ascii_only, self.seed = (
            game,
            watching,
            ascii_only,
            seed,
        )
        self.settings = Settings.load()
        self.pages: list[Page] = []
        self.last_key = 0.0
        self.left_knowingly = False
        self._apply_settings()

    def _apply_settings(self) -> None:
        self.look = Look(
            "" if self.no_color else self.settings.theme, self.ascii_only or self.settings.ascii
        )

    async def on_mount(self) -> None:
        self.last_key = monotonic() + 0.2  # Background work waits for the first paint.
        if self.first_game and self.watching:
            from djinn_tui.screens.watch import WatchScreen

            self.open(WatchScreen(self.first_game))
        elif self.first_game:
            self.play(self.first_game)
        else:
            self._show_home()
        await self._settle()

    @property
    def page(self) -> Page:
        return self.pages[-1]

    @property
    def table_screen(self) -> TableScreen | None:
        return next((page for page in self.pages if isinstance(page, TableScreen)), None)

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def close(self, page: Page) -> None:
        self.pages = [other for other in self.pages if other is not page]

    def play(self, game: OpenGame) -> None:
        screen = InitiativeScreen if game.table.game == "djinn" else DuelScreen
        self.pages = [screen(Desk(game, self.settings))]

    def _show_home(self) -> None:
        from djinn_tui.screens.home import HomeScreen

        self.pages = [HomeScreen()]

    def go_home(self) -> None:
        self._when_saved(self._show_home)

    def leave(self) -> None:
        def quit_() -> None:
            self.left_knowingly = True
            self.exit()

        self._when_saved(quit_)

    def _when_saved(self, then: Callable[[], object]) -> None:
        """Never walk away from unsaved steps without asking."""
        screen = self.table_screen
        if screen:
            screen.end_run()
        if screen and screen.desk.game.unsaved:
            screen.desk.game.retry()
        if screen and screen.desk.game.unsaved:
            from djinn_tui.screens.file_dialogs import unsaved

            self.pages = [screen]
            unsaved(screen, then, lambda: self._when_saved(then))
        else:
            then()

    def toggle(self, setting: str) -> None:
        settings = self.settings
        if setting == "theme":
            settings.theme = "day" if settings.theme == "night" else "night"
        elif setting == "ascii":
            settings.ascii, self.ascii_only = not self.look.ascii, False
        else:
            settings.odds = not settings.odds
        settings.keep()
        self._apply_settings()
        if screen := self.table_screen:
            screen.desk.look_ahead()

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.page.say([(COMMAND_HINT.sub(lambda m: f"with {KEYS[m[1]]}", str(refusal)), "bad")])

    async def _handle(self, action: Callable[[], object]) -> None:
        self.last_key = monotonic()
        self.page.say([])
        with self.refusals_shown():
            action()
        await self._settle()

    def act(self, screen: Screen[object], action: Callable[[], object]) -> None:
        """Queue a click behind the keys, and drop it if its page has gone by then."""

        async def handle() -> None:
            if screen is self.page and not self.page.cramped:
                await self._handle(action)

        self.call_later(handle)

    async def _settle(self) -> None:
        if self.screen_stack[1:] != self.pages:
            with self.batch_update():
                while (shown := self.screen_stack[1:]) != self.pages[: len(shown)]:
                    await self.pop_screen()
                for page in self.pages[len(shown) :]:
                    await self.push_screen(page)
        for page in reversed(self.pages):
            page.redraw()
            if not isinstance(page, Dialog):
                break

    async def on_event(self, event: events.Event) -> None:
        if not self.pages or not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
        elif isinstance(event, events.Paste):
            await self._handle(lambda: self.page.paste(event.text))
        elif self.return_code is None and not self.left_knowingly:
            typed = event.character if event.is_printable and event.key != "space" else None
            key = typed or event.key
            if key in ("ctrl+c", "ctrl+q") or (key == "q" and self.page.cramped):
                await self._handle(self.leave)
            elif not self.page.cramped:
                await self._handle(lambda: self.page.press(key))

    def on_app_focus(self) -> None:
        if screen := self.table_screen:
            screen.catch_up()
            screen.redraw()
