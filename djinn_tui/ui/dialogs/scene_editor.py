"""The editor for a scene's text, which fills the screen and in which Enter is a new line."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding

from djinn_tui.commands.language.command import Command
from djinn_tui.ui.dialogs.box import box
from djinn_tui.ui.dialogs.note import NoteEditor

HOW = "A paragraph that begins with > is a passage to read aloud. All the rest is your notes."


class SceneEditor(NoteEditor):
    """Esc saves as Ctrl+S does, since undo can take it back and nothing could bring it back."""

    BINDINGS = [
        Binding("escape,ctrl+s", "submit", priority=True),
        Binding("enter", "lines(1)", priority=True),
    ]

    def __init__(
        self,
        scene: str,
        text: str,
        build: Callable[[str], Command],
        keep: Callable[[str], None],
        is_draft: bool,
    ) -> None:
        hint = f"This is the draft that you left. {HOW}" if is_draft else HOW
        super().__init__(scene, text, build, keep, hint)
        self.area.placeholder, self.area.show_line_numbers = "", True
        self.first = None if is_draft else text

    def compose(self) -> ComposeResult:
        with box(self.heading, ("^s", "save"), ("^z", "undo"), back="save and go back"):
            yield self.area
            yield self.foot

    def action_submit(self) -> None:
        """One who leaves a second time over the same fault keeps the text as a draft."""
        if self.fault or self.area.text == self.first:
            self.action_leave()
        else:
            super().action_submit()
