"""Full-screen pages to read: the help, the forecast and the log."""

from collections.abc import Callable, Mapping

from textual.app import ComposeResult

from djinn_rules.odds.forecast import TACTICS
from djinn_tui import forecasts, ink
from djinn_tui.desk import Desk
from djinn_tui.ink import Line
from djinn_tui.screens.page import Page, top_bar
from djinn_tui.widgets.keybar import KeyBar
from djinn_tui.widgets.log import Log
from djinn_tui.widgets.panel import Panel, box, titled
from djinn_tui.widgets.sidebar import no_forecast

WIDEST = 116  # Longer lines are hard to read.


class Reader(Page):
    def __init__(self, title: str, tabs: Mapping[str, Callable[[int], list[Line]]]) -> None:
        super().__init__()
        self.heading, self.tabs = title, tabs
        self.tab = self.line = 0

    def build(self) -> ComposeResult:
        yield Panel(self._top, "top", self._tab_clicked, ground="raised")
        yield Panel(self.lines, "text", self.clicked, lambda rows: self.move(3 * rows))
        yield KeyBar(self.hints, self.press, (("^p", "more"), ("esc", "back")))

    def hints(self) -> list[tuple[str, str]]:
        return [("↑↓", "scroll"), ("space", "page"), *[("←→", "topic")] * (len(self.tabs) > 1)]

    def _top(self, cells: int, rows: int) -> list[Line]:
        tabs = [
            (f" {name} ", "chosen bold" if at == self.tab else "dim")
            for at, name in enumerate(self.tabs)
        ]
        return top_bar(tabs if len(tabs) > 1 else [(self.heading, "bold")], [], cells)

    def _tab_clicked(self, x: int, _: int) -> None:
        x -= len(" Djinn  ")
        for at, name in enumerate(self.tabs):
            if 0 <= x < len(name) + 2:
                self.tab, self.line = at, 0
            x -= len(name) + 2

    def clicked(self, x: int, y: int) -> None:
        """Only the log has anything to click."""

    def move(self, rows: int) -> None:
        self.line = max(0, self.line + rows)

    def lines(self, cells: int, rows: int) -> list[Line]:
        name = list(self.tabs)[self.tab]
        text = self.tabs[name](min(cells - 4, WIDEST))
        self.line = max(0, min(self.line, len(text) - rows + 2))
        more = [("more ↓", "dim")] if self.line + rows - 2 < len(text) else []
        return box(text[self.line :], cells, rows, titled(name), [], more)

    def press(self, key: str) -> None:
        page = self.app.size.height - 5
        steps = {"down": 1, "j": 1, "up": -1, "k": -1, "pagedown": page, "space": page}
        steps |= {"pageup": -page, "end": 10**9, "home": -(10**9)}
        if key in steps:
            self.move(steps[key])
        elif key in ("left", "right", "tab"):
            self.tab, self.line = (self.tab + (-1 if key == "left" else 1)) % len(self.tabs), 0
        elif key in ("escape", "q", "?", "enter", "l", "i", "ctrl+p"):
            self.app.close(self)
            if key == "ctrl+p":
                self.app.page.press(key)


class ForecastScreen(Reader):
    def __init__(self, desk: Desk) -> None:
        super().__init__("The whole encounter", {"Forecast": self._forecast})
        self.desk = desk

    def on_mount(self) -> None:
        self.background(self.desk.weigh_encounter())

    def _forecast(self, cells: int) -> list[Line]:
        desk = self.desk
        if desk.forecast_for is not desk.table:
            return [[("Working it out…", "dim")]]
        if desk.forecast is None:
            return [[(no_forecast(desk.table), "dim")]]
        lines = forecasts.forecast_lines(
            desk.forecast, cells, 5 if self.app.size.height < 36 else 10
        )
        return [*lines, [], *ink.paragraph(f"Tactics assumed: {TACTICS}", cells, "dim")]


class LogScreen(Reader):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Every die and every sum", {"Log": lambda _: []})
        self.entries = Log(desk.steps)
        self.in_view = range(0)

    def hints(self) -> list[tuple[str, str]]:
        return [("↑↓", "move"), ("enter", "open or close a ▸ stretch"), ("home", "the beginning")]

    def move(self, rows: int) -> None:
        """Here `line` counts up from the newest row."""
        self.entries.visible(self.app.size.width - 6, 1)
        self.line = max(0, self.entries.load(max(0, self.line - rows) + 1) - 1)

    def clicked(self, x: int, y: int) -> None:
        if 0 < y <= len(self.in_view):
            self.line = self.entries.toggle(self.in_view[y - 1])

    def press(self, key: str) -> None:
        if key == "enter":
            self.move(0)
            self.line = self.entries.toggle(self.line)
        else:
            super().press(key)

    def lines(self, cells: int, rows: int) -> list[Line]:
        log = self.entries
        log.offset = max(min(log.offset, self.line), self.line - rows + 3)
        self.in_view = log.visible(cells - 6, rows - 2)
        lines = [
            ink.tinted(ink.clip([("▶ ", "brass"), *log.rows[at].line], cells - 4), "chosen")
            if at == self.line
            else [("  ", ""), *log.rows[at].line]
            for at in self.in_view
        ]
        empty = [[("Nothing has happened yet. Press Esc, then Space.", "dim")]]
        return box(lines or empty, cells, rows, titled("Log"))
