"""In a terminal that is too small, no key makes a blind move."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from djinn_tui.ui.page import Modal


class TooSmall(Modal[None]):
    """Covers the app, and names the size that it needs."""

    BINDINGS = [Binding("q,ctrl+c", "app.quit")]

    def __init__(self, least: tuple[int, int]) -> None:
        super().__init__()
        self.least = least

    def compose(self) -> ComposeResult:
        cells, rows = self.least
        yield Static(
            f"This terminal is too small: Djinn needs {cells}×{rows}. Enlarge it, or press q."
        )
