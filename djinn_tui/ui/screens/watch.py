"""The players' view: large, calm and read-only."""

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.timer import Timer

from djinn_rules.core.refusal import Refusal
from djinn_tui.session import open_page
from djinn_tui.session.follow import changes
from djinn_tui.session.game import OpenGame
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.players import terminal
from djinn_tui.text.players.projection import players_view
from djinn_tui.ui.page import Page
from djinn_tui.ui.themes import content
from djinn_tui.ui.widgets.lines import NARROWEST, Lines, TopBar

ROWS_WITH_DICE, ROWS_WITHOUT = 12, 6  # Kept from the cast, for the story and the borders.
BORDER, FRAME = 2, 4  # The rows and the cells that a panel takes round its lines.
WIDEST = 110  # Cells, as in app.tcss.
PER_LETTER, SHORTEST = 0.06, 4.0  # Seconds that it takes to read.


class WatchScreen(Page[None]):
    """Shows the players their view of a save, and follows its changes."""

    BINDINGS = [Binding("q", "app.quit"), Binding("space", "turn")]

    def __init__(self, game: OpenGame) -> None:
        super().__init__(classes="page")
        self.game, self.open_at = game, open_page.read(game.file.path)
        self.view = players_view(game.save, self.open_at)
        self.prose = Lines(lambda _: self.parts[self.part], "prose", "panel")
        self.parts: list[list[Line]] = [[]]  # Of prose that is too long for the screen.
        self.part = 0
        self.turning: Timer | None = None
        self.rows = 0  # What the prose leaves to the cast and the dice.
        self.cast = Lines(self._cast, classes="panel")
        self.log_view = Lines(self._story, "story", "panel")
        self.log_view.border_title = "The dice"

    def compose(self) -> ComposeResult:
        title: Line = [(self.view.game, "bold")]
        self._arrange()
        yield TopBar(lambda _: title, lambda: spans.keys(("q", "quit")))
        yield self.prose
        yield self.cast
        yield self.log_view

    @work(group="follow")
    async def on_mount(self) -> None:
        save = self.game.file.path
        async for _ in changes(save, open_page.file_of(save)):
            self._follow()

    def on_resize(self) -> None:
        self._arrange()

    def action_turn(self) -> None:
        self._show_part((self.part + 1) % len(self.parts))

    def _arrange(self) -> None:
        """A page to read comes first. Beside a fight, prose has a third of the screen at most."""
        shown, (width, height) = self.view.prose, self.app.size
        self.rows, self.prose.display = height - 1, shown is not None
        parts: list[list[Line]] = [[]]
        if shown:
            most = self.rows // 3 if shown.beside_fight else self.rows - BORDER
            parts = terminal.prose(shown, max(NARROWEST, min(width, WIDEST) - FRAME), max(1, most))
            tallest = max(map(len, parts))
            parts = [[*part, *[[]] * (tallest - len(part))] for part in parts]
            self.rows -= tallest + BORDER
            self.prose.border_title = content([(shown.title, "")])
        if parts != self.parts:
            self.parts = parts
            self._show_part(0)
        self.cast.display = not shown or self.rows > BORDER
        self.log_view.display = not shown or self.rows >= ROWS_WITHOUT + 1
        for lines in (self.prose, self.cast, self.log_view):
            lines.redraw()

    def _show_part(self, part: int) -> None:
        """Nobody may be at this keyboard, so the parts go round at a reader's pace."""
        self.part, count = part, len(self.parts)
        self.prose.border_subtitle = f"Part {part + 1} of {count} · Space" if count > 1 else ""
        self.prose.redraw()
        if self.turning:
            self.turning.stop()
        if count > 1:
            letters = sum(len(spans.plain(line)) for line in self.parts[part])
            self.turning = self.set_timer(max(SHORTEST, letters * PER_LETTER), self.action_turn)

    def _cast(self, cells: int) -> list[Line]:
        shown, rows = self.view.prose, self.rows
        named_above = shown and shown.title == self.view.heading
        self.cast.border_title = content(
            [("At the table" if named_above else self.view.heading, "")]
        )
        tall = rows >= ROWS_WITH_DICE + max(10, len(self.view.cast))
        most = rows - (ROWS_WITH_DICE if tall else ROWS_WITHOUT)
        return terminal.cast(self.view, cells, most if most > 0 else max(1, rows - BORDER))

    def _story(self, cells: int) -> list[Line]:
        return terminal.story(self.view, cells, self.log_view.size.height)

    def _follow(self) -> None:
        try:
            stepped = self.game.refresh(read_only=True)
        except Refusal:  # Perhaps half edited. The last good table stays up until the next change.
            self.game.file.ignore_this_version()
            return
        before, self.open_at = self.open_at, open_page.read(self.game.file.path)
        if stepped or self.open_at != before:
            self.view = players_view(self.game.save, self.open_at)
            self._arrange()
