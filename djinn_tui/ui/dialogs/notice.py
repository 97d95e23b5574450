"""A refusal that holds the keyboard, since the words meant for a dialog may already be coming."""

from textual.app import ComposeResult
from textual.binding import Binding

from djinn_tui.text.markup import spans
from djinn_tui.ui.dialogs.box import box
from djinn_tui.ui.page import Modal
from djinn_tui.ui.widgets.lines import Lines


class Notice(Modal[None]):
    """Shows a refusal until Esc or Enter."""

    BINDINGS = [Binding("escape,enter", "dismiss")]

    def __init__(self, text: str) -> None:
        super().__init__(classes="dialog")
        self.text = text

    def compose(self) -> ComposeResult:
        with box("Not now"):
            yield Lines(lambda cells: spans.paragraph(self.text, cells))
