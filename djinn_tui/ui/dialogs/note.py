"""A text area for a note. Whichever way it is left, the words are kept."""

from collections.abc import Callable

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import TextArea

from djinn_rules.core.refusal import Refusal
from djinn_tui.commands.language.command import Command
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.box import box
from djinn_tui.ui.page import Modal
from djinn_tui.ui.widgets.lines import Lines

PURPOSE = "For the chronicle. The players' view never shows it."


class NoteEditor(Modal[Command]):
    """Asks for a note's text, and answers with the command that `build` makes of it."""

    # Enter ends every dialog, and many terminals cannot tell it from Shift+Enter.
    BINDINGS = [
        Binding("enter,ctrl+s", "submit", priority=True),
        Binding("tab", "lines(2)", priority=True),
        Binding("shift+enter,ctrl+j", "lines(1)", priority=True),
        Binding("escape", "leave", priority=True),
    ]

    def __init__(
        self,
        title: str,
        text: str,
        build: Callable[[str], Command],
        keep: Callable[[str], None],
        hint: str = "",
    ) -> None:
        """`keep` is given the draft before the dialog closes, and whenever typing pauses."""
        super().__init__(classes="dialog")
        self.heading, self.build, self.keep, self.hint = title, build, keep, hint
        self.area = TextArea(text, highlight_cursor_line=False, placeholder=PURPOSE)
        self.area.cursor_blink = False
        self.fault, self.unkept = "", False
        self.foot = Lines(self._foot)

    def compose(self) -> ComposeResult:
        with box(self.heading, ("enter", "done"), ("tab", "new paragraph"), ("^j", "new line")):
            yield self.area
            yield self.foot

    def on_mount(self) -> None:
        self.area.move_cursor(self.area.document.end)
        self.pause = self.set_interval(2, self._keep, pause=True)

    def on_unmount(self) -> None:
        """The app may be closed in mid-sentence."""
        if self.unkept:
            self.keep(self.area.text)

    def _keep(self) -> None:
        self.pause.pause()
        self.unkept = False
        self.keep(self.area.text)

    def _foot(self, cells: int) -> list[Line]:
        return spans.paragraph(self.fault or self.hint, cells, "bad" if self.fault else "dim")

    @on(TextArea.Changed)
    def _follow(self) -> None:
        self.unkept = True
        self.pause.reset()
        if self.fault:
            self.fault = ""
            self.foot.redraw()

    def action_lines(self, count: int) -> None:
        self.area.replace("\n" * count, *self.area.selection, maintain_selection_offset=False)

    def action_leave(self) -> None:
        self._keep()
        self.dismiss()

    def action_submit(self) -> None:
        self._keep()
        try:
            self.dismiss(self.build(self.area.text))
        except Refusal as refusal:
            self.fault = str(refusal)
            self.foot.redraw()
