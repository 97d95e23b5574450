"""A dialog of fields. A refusal keeps it open, with all that was typed."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding

from djinn_rules.core.refusal import Refusal
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.box import box
from djinn_tui.ui.page import Modal
from djinn_tui.ui.themes import content
from djinn_tui.ui.widgets.fields import Field
from djinn_tui.ui.widgets.form import FieldList
from djinn_tui.ui.widgets.lines import Lines

R = TypeVar("R")
FormTitle = str | Callable[[], str]  # It may follow the fields, to name whom the form is about.


class Form(Modal[R]):
    """Asks for some fields, and answers with what `answer` makes of them."""

    BINDINGS = [Binding("enter", "submit", priority=True), Binding("escape", "dismiss")]

    def __init__(
        self,
        title: FormTitle,
        fields: Sequence[Field],
        answer: Callable[[], R],
        below: Callable[[], Sequence[Line]] | None = None,
    ) -> None:
        """`below` tells what follows from the values so far, such as their chances."""
        super().__init__(classes="dialog")
        self.heading = title if callable(title) else lambda: title
        self.answer, self.below = answer, below
        self.form = FieldList(fields)
        self.foot = Lines(self._foot, id="foot")

    def compose(self) -> ComposeResult:
        moves = [("↑↓", "field"), ("←→", "change")] if len(self.form.fields) > 1 else []
        with box(self.heading(), *moves, ("enter", "done")):
            yield self.form
            yield self.foot

    def _foot(self, cells: int) -> list[Line]:
        try:
            below = self.below() if self.below else []
        except Refusal as refusal:
            below = [] if self.query("#fault") else [[(str(refusal), "dim")]]
        lines: list[Line] = [[(hint, "dim")]] if (hint := self.form.current.hint()) else []
        return [[], *(row for line in (*lines, *below) for row in spans.wrap(line, cells))]

    @on(Field.Changed)
    @on(events.DescendantFocus)
    def _follow(self) -> None:
        for frame in self.query("#box"):
            frame.border_title = content([(self.heading(), "")])
        self.foot.redraw()

    async def action_submit(self) -> None:
        try:
            self.dismiss(self.answer())
        except Refusal as refusal:
            await self.form.show_fault(refusal)
            self.foot.redraw()
