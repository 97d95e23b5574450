"""The command palette, and the pages to read that the table leads to."""

from functools import partial

from djinn_rules.refusal import Refusal
from djinn_tui.screens.help import help_screen
from djinn_tui.screens.menu import Item, Menu
from djinn_tui.screens.reader import ForecastScreen, LogScreen
from djinn_tui.screens.table import TableScreen
from djinn_tui.screens.verbs import VERBS


def palette(screen: TableScreen) -> None:
    desk = screen.desk
    items = [
        Item(verb.title, partial(verb.act, screen), [(verb.key, "key")])
        for verb in VERBS
        if verb.game in (None, desk.table.game) and verb.key not in ("1-6", "ctrl+p")
    ]
    screen.app.open(
        Menu(f"Commands, for {desk.selected.name}" if desk.selected else "Commands", items)
    )


def help_(screen: TableScreen) -> None:
    screen.app.open(help_screen(screen.desk.table.game))


def log(screen: TableScreen) -> None:
    screen.app.open(LogScreen(screen.desk))


def forecast(screen: TableScreen) -> None:
    if not screen.desk.settings.odds:
        raise Refusal("The odds are hidden. Press % to show them.")
    screen.app.open(ForecastScreen(screen.desk))
