"""The players' view: large, calm and read-only."""

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding

from djinn_rules.core.refusal import Refusal
from djinn_tui.session.follow import changes
from djinn_tui.session.game import OpenGame
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.players import terminal
from djinn_tui.text.players.projection import players_view
from djinn_tui.ui.page import Page
from djinn_tui.ui.widgets.lines import Lines, TopBar

ROWS_WITH_DICE, ROWS_WITHOUT = 12, 6  # Kept from the cast, for the story and the borders.


class WatchScreen(Page[None]):
    """Shows the players their view of a save, and follows its changes."""

    BINDINGS = [Binding("q", "app.quit")]

    def __init__(self, game: OpenGame) -> None:
        super().__init__(classes="page")
        self.game, self.view = game, players_view(game.save)
        self.cast = Lines(self._cast, classes="panel")
        self.log_view = Lines(self._story, "story", "panel")
        self.log_view.border_title = "The dice"

    def compose(self) -> ComposeResult:
        title: Line = [(self.view.game, "bold")]
        yield TopBar(lambda _: title, lambda: spans.keys(("q", "quit")))
        yield self.cast
        yield self.log_view

    @work(group="follow")
    async def on_mount(self) -> None:
        async for _ in changes(self.game.file.path):
            self._follow()

    def on_resize(self) -> None:
        self.cast.redraw()

    def _cast(self, cells: int) -> list[Line]:
        rows = self.app.size.height - 1
        self.cast.border_title = self.view.heading
        tall = rows >= ROWS_WITH_DICE + max(10, len(self.view.cast))
        return terminal.cast(self.view, cells, rows - (ROWS_WITH_DICE if tall else ROWS_WITHOUT))

    def _story(self, cells: int) -> list[Line]:
        return terminal.story(self.view, cells, self.log_view.size.height)

    def _follow(self) -> None:
        try:
            changed = self.game.refresh()
        except Refusal:  # Perhaps half edited. The last good table stays up until the next change.
            self.game.file.ignore_this_version()
        else:
            if changed:
                self.view = players_view(self.game.save)
                self.cast.redraw()
                self.log_view.redraw()
