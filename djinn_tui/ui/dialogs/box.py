"""The frame of a dialog."""

from textual.containers import Vertical

from djinn_tui.text.markup import spans
from djinn_tui.ui.themes import content

INNER = 71  # Cells inside the frame, less a scrollbar.


def box(title: str, *keys: tuple[str, str], back: str = "back") -> Vertical:
    frame = Vertical(id="box", classes="panel")
    frame.border_title = content([(title, "")])
    frame.border_subtitle = content(spans.keys(*keys, ("esc", back)))
    return frame
