"""The Textual app: its themes, its key gate, and the way from one screen to the next."""

import os
from collections.abc import Iterator, Sequence

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import ANSIToTruecolor, LineFilter

from djinn_tui.session.game import OpenGame
from djinn_tui.text.markup import keys
from djinn_tui.text.markup.styles import Style
from djinn_tui.ui import textual_internals, themes
from djinn_tui.ui.dialogs.too_small import TooSmall
from djinn_tui.ui.gate import KeyGate
from djinn_tui.ui.layouts import LEARNT, Layout
from djinn_tui.ui.palette import Offers, Palette, PaletteEntry
from djinn_tui.ui.palettes import palette_for
from djinn_tui.ui.screens.games import EVERY_ACTION, screen_for
from djinn_tui.ui.screens.home import HomeScreen
from djinn_tui.ui.screens.recap import RecapScreen
from djinn_tui.ui.screens.table.keymap import read_keymap
from djinn_tui.ui.screens.table.screen import TableScreen
from djinn_tui.ui.screens.watch import WatchScreen
from djinn_tui.ui.services import GameToOpen, Services

SMALLEST = (80, 24)
SMALLEST_TO_WATCH = (60, 16)


class DjinnApp(App[None]):
    """Shows the home screen, a table or the players' view, and owns what they all share."""

    TITLE = "Djinn"
    CSS_PATH = "app.tcss"
    COMMANDS = {Offers}
    BINDINGS = [
        Binding("ctrl+c", "quit", show=False),  # A dialog is modal, so this stops short of it.
        Binding("ctrl+p", "command_palette", "more", show=False, priority=True),
    ]

    def __init__(
        self,
        game: OpenGame | None = None,
        watching: bool = False,
        ascii_only: bool = False,
        seed: int | None = None,
        colours: str | None = "truecolor",
    ) -> None:
        """`colours` is Rich's name for those that the terminal has."""
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.first_game, self.watching = game, watching
        self.services = Services(seed)
        self.keymap = read_keymap(EVERY_ACTION, self.services.settings.keys)
        self.services.keys = self.keymap.chosen
        keys.rebind(self.keymap.moved)
        self.gate = KeyGate(self, super().on_event, Layout(self.services.settings), self._tell)
        self.table_screen: TableScreen | None = None
        self.plain = themes.PlainAscii(ascii_only or self.services.settings.ascii)
        self.animation_level = "none"
        self.colours, self.sixteen = colours, themes.SixteenColours()
        for name in ("night", "day"):
            self.register_theme(themes.theme(palette_for(name, colours)))
        textual_internals.no_pop_ups(self)
        textual_internals.crash_briefly(self)
        textual_internals.start_in_theme(self, palette_for(self.services.settings.theme, colours))

    def on_mount(self) -> None:
        self.call_later(self._begin)  # What is drawn during the mount is thrown away.

    async def _begin(self) -> None:
        if self.first_game and self.watching:
            await self.push_screen(WatchScreen(self.first_game))
        else:
            await self._open(GameToOpen(self.first_game) if self.first_game else None)
            self._warn(self.services.settings.slips or self._key_slips())
        self._mind_size()
        self.run_worker(self.gate.run(), group="gate")

    async def on_unmount(self) -> None:
        await self.services.worker.close()

    async def _open(self, opening: GameToOpen | None) -> None:
        """Show a game's table, or else the home screen. Each leads to the other."""
        self.table_screen = screen_for(opening, self.services) if opening else None
        if self.table_screen:
            await self.push_screen(self.table_screen, self._open)
        else:
            await self.push_screen(HomeScreen(self.services), self._open)

    def _key_slips(self) -> str:
        slips = " Also ".join(self.keymap.slips[:2])
        return f"In settings.toml, under [keys], {slips}" if slips else ""

    def _tell(self, text: str) -> None:
        self._warn(text, "brass")

    def _warn(self, text: str, style: Style = "bad") -> None:
        if text and self.table_screen:
            self.table_screen.prompt.say(text, style)
            self.table_screen.redraw()
        elif text and isinstance(home := self.screen_stack[1], HomeScreen):
            home.warn(text)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.gate.admit(event)
        else:
            await super().on_event(event)

    def on_resize(self) -> None:
        if len(self.screen_stack) > 1:
            self.call_later(self._mind_size)

    def _mind_size(self) -> None:
        cells, rows = least = SMALLEST_TO_WATCH if self.watching else SMALLEST
        cramped = self.size.width < cells or self.size.height < rows
        warned = isinstance(self.screen, TooSmall)
        if cramped and not warned:
            self.push_screen(TooSmall(least))
        elif warned and not cramped:
            self.pop_screen()

    def on_app_focus(self) -> None:
        if self.table_screen:
            self.table_screen.dispatcher.catch_up()

    def get_line_filters(self) -> Sequence[LineFilter]:
        # The themes have no ANSI colours, so copying every row to convert them would be wasted.
        filters = [f for f in super().get_line_filters() if not isinstance(f, ANSIToTruecolor)]
        filters += [self.sixteen] if self.colours == "standard" else []
        return [*filters, self.plain] if self.plain.enabled else filters

    def offers(self) -> Iterator[PaletteEntry]:
        yield PaletteEntry("Theme: night or day", self._switch_theme)
        yield PaletteEntry("Plain ASCII on or off", self._switch_ascii)
        yield PaletteEntry("Keyboard: AZERTY's top row as digits, on or off", self._switch_keyboard)
        if self.screen_stack[-2] is not self.table_screen:
            yield PaletteEntry("Quit", self.action_quit)

    def _switch_theme(self) -> None:
        settings = self.services.settings
        settings.theme = "day" if settings.theme == "night" else "night"
        self.theme = palette_for(settings.theme, self.colours)
        self._warn(settings.keep())

    def _switch_keyboard(self) -> None:
        settings = self.services.settings
        settings.keyboard = "qwerty" if settings.keyboard == "azerty" else "azerty"
        told = LEARNT if settings.keyboard == "azerty" else "Only digits type dice now."
        self._tell(f"{told} {settings.keep()}".strip())

    def _switch_ascii(self) -> None:
        self.plain.enabled = self.services.settings.ascii = not self.plain.enabled
        self._warn(self.services.settings.keep())
        for screen in self.screen_stack:
            screen.query("*").refresh()

    def action_command_palette(self) -> None:
        if isinstance(self.screen, RecapScreen):
            self.screen.dismiss()  # As any other key does.
        elif not isinstance(self.screen, TooSmall | Palette):
            who = self.screen.session.selected if isinstance(self.screen, TableScreen) else None
            about = f"Search the commands, for {who.name}" if who else "Search the commands"
            self.push_screen(Palette(placeholder=about, classes=textual_internals.PALETTE_READY))

    async def action_quit(self) -> None:
        if self.table_screen:
            self.table_screen.when_saved(self.exit)
        else:
            self.exit()
