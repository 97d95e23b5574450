"""A refusal that holds the keyboard, since the words meant for a dialog may already be coming."""

from textual.app import ComposeResult
from textual.binding import Binding

from djinn_tui.text.markup import spans
from djinn_tui.ui.dialogs.box import box
from djinn_tui.ui.page import Modal
from djinn_tui.ui.widgets.lines import Lines


class Notice(Modal[None]):
    """Shows a refusal, or news that must not be missed, until Esc or Enter."""

    BINDINGS = [Binding("escape,enter", "dismiss")]

    def __init__(self, text: str, title: str = "Not now") -> None:
        super().__init__(classes="dialog")
        self.text, self.heading = text, title

    def compose(self) -> ComposeResult:
        with box(self.heading):
            yield Lines(lambda cells: spans.paragraph(self.text, cells))
