"""Whole pages to read, such as the help and the forecast."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Tab, Tabs

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.games import GAMES
from djinn_rules.odds.forecast import TACTICS, Forecast
from djinn_tui.background import jobs
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import forecasts, help
from djinn_tui.ui.page import Modal
from djinn_tui.ui.palette import PaletteEntry
from djinn_tui.ui.services import Services
from djinn_tui.ui.widgets.footer import KeyFooter
from djinn_tui.ui.widgets.lines import Lines, Paint, TopBar

R = TypeVar("R")
FAR = 10**9


class Reader(Modal[R]):
    """A page of lines under a heading, with keys to scroll it."""

    BINDINGS = [
        Binding("down,j", "move(1)", "scroll", key_display="↑↓"),
        Binding("up,k", "move(-1)", show=False),
        Binding("space,pagedown", "page(1)", "page"),
        Binding("pageup", "page(-1)", show=False),
        Binding("home", f"move({-FAR})", show=False),
        Binding("end", f"move({FAR})", show=False),
        Binding("escape,q,enter,question_mark,l,i", "dismiss", "back"),
    ]

    def __init__(self, heading: str, page: Lines) -> None:
        super().__init__(classes="page")
        self.heading, self.page = heading, page

    def compose(self) -> ComposeResult:
        yield TopBar(lambda _: [(self.heading, "bold")])
        yield self.page
        yield KeyFooter()

    def offers(self) -> Iterator[PaletteEntry]:
        yield PaletteEntry("Back", self._leave, "escape")

    def _leave(self) -> None:
        self.dismiss()

    def action_move(self, rows: int) -> None:
        self.page.scroll_to(y=self.page.scroll_y + rows, animate=False)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * (self.page.size.height - 2))


class HelpScreen(Reader[None]):
    """The help, with a tab for each topic."""

    BINDINGS = [
        Binding("right,tab", "topic(1)", "topic", key_display="←→"),
        Binding("left,shift+tab", "topic(-1)", show=False),
    ]

    def __init__(self, topics: dict[str, Paint]) -> None:
        self.topics = {Tab(name): paint for name, paint in topics.items()}
        self.tabs = Tabs(*self.topics)
        self.tabs.can_focus = False
        super().__init__("Help", Lines(next(iter(topics.values())), classes="scrolls"))

    @classmethod
    def at_table(cls, game: str, keys: Paint, told: str) -> "HelpScreen":
        """`told` is "tale" or "saga" while one is being played."""
        (other,) = (name for name in GAMES if name != game)
        return cls(
            {
                **({f"{told.title()}s": partial(help.tales, game, told)} if told else {}),
                "How to play": partial(help.how_to_play, game),
                "Keys": keys,
                "Rules and rulings": partial(help.rules, game),
                "Commands": partial(help.commands, game),
                "The other game": partial(help.whole_game, other),
            }
        )

    @classmethod
    def at_home(cls) -> "HelpScreen":
        return cls({game.title: partial(help.whole_game, name) for name, game in GAMES.items()})

    def compose(self) -> ComposeResult:
        yield self.tabs
        yield self.page
        yield KeyFooter()

    def action_topic(self, step: int) -> None:
        if step > 0:
            self.tabs.action_next_tab()
        else:
            self.tabs.action_previous_tab()

    @on(Tabs.TabActivated)
    def _turn_to(self, event: Tabs.TabActivated) -> None:
        self.page.paint = self.topics[event.tab]
        self.page.scroll_to(y=0, animate=False)
        self.page.redraw()


class ForecastScreen(Reader[None]):
    """The encounter's full forecast."""

    def __init__(self, table: Table, services: Services, rough: Forecast | None) -> None:
        """It shows the `rough` figure until it has a finer one."""
        super().__init__("The whole encounter", Lines(self._lines, classes="scrolls"))
        self.table, self.services, self.forecast = table, services, rough

    @work
    async def on_mount(self) -> None:
        if len(self.table.standing_sides) > 1:
            with suppress(Refusal):
                self.forecast = await self.services.worker.ask(jobs.full_forecast, self.table)
            self.page.redraw()

    def _lines(self, cells: int) -> Sequence[Line]:
        if len(self.table.standing_sides) < 2:
            return [[], [(forecasts.no_forecast(self.table), "dim")]]
        if self.forecast is None:
            return [[], [("Working it out…", "dim")]]
        lines = forecasts.forecast_lines(self.forecast, cells, 5 if self.size.height < 36 else 10)
        return [[], *lines, [], *spans.paragraph(f"Tactics assumed: {TACTICS}", cells, "dim")]
