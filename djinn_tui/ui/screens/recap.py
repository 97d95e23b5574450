"""The recap, which greets a game that has lain for some hours."""

import time
from contextlib import suppress

from textual import events
from textual.app import ComposeResult

from djinn_rules.core.refusal import Refusal
from djinn_tui.session.game import OpenGame
from djinn_tui.text.chronicle.recap import recap_lines
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.page import Modal
from djinn_tui.ui.widgets.lines import Lines, TopBar

A_BREAK = 4 * 3600  # Seconds. A shorter pause is the same evening.


def is_due(game: OpenGame) -> bool:
    """Whether the game was last played some hours ago, and has come far enough to need a recap."""
    table = game.table
    if table.encounters or table.running or table.story > 1 or table.threads or table.in_tale:
        with suppress(OSError):
            return time.time() - game.file.path.stat().st_mtime > A_BREAK
    return False


class RecapScreen(Modal[None]):
    """Shows where things stand until the next key, which does nothing else."""

    def __init__(self, game: OpenGame) -> None:
        super().__init__(classes="page")
        self.game = game

    def compose(self) -> ComposeResult:
        yield TopBar(lambda _: [("The story so far", "bold")], lambda: [("any key goes on", "dim")])
        yield Lines(self._lines, classes="scrolls")

    def _lines(self, cells: int) -> list[Line]:
        try:
            return [[], *recap_lines(self.game.save, cells, self.app.size.height - 2)]
        except Refusal as refusal:  # An old step may have been spoilt by hand.
            return [[], [(str(refusal), "bad")]]

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        self.dismiss()

    def on_click(self) -> None:
        self.dismiss()
