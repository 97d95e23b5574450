"""A dialog of fields. A refusal keeps it open, with all that was typed."""

from collections.abc import Callable, Sequence

from djinn_rules.refusal import Refusal
from djinn_tui import ink
from djinn_tui.ink import Line
from djinn_tui.screens.page import Dialog
from djinn_tui.widgets.form import Field, Form, Values
from djinn_tui.widgets.panel import box, titled

Layout = Callable[[Values], Sequence[Field]]


class Ask(Dialog):
    def __init__(
        self,
        title: str,
        fields: Sequence[Field] | Layout,
        submit: Callable[[Values], object],
        below: Callable[[Values], Sequence[Line]] = lambda _: [],
    ) -> None:
        """`below` paints what follows from the values so far, such as their chances."""
        super().__init__()
        self.heading, self.submit, self.below = title, submit, below
        self.form = Form(fields if callable(fields) else lambda _: fields)

    def press(self, key: str) -> None:
        if key == "enter":
            self.submit(self.form.values)
        if key in ("enter", "escape"):
            self.app.close(self)
        else:
            self.form.press(key)

    def paste(self, text: str) -> None:
        self.form.insert(text)

    def clicked(self, x: int, y: int) -> None:
        self.form.click(y - 1)

    def _foot(self, cells: int) -> list[Line]:
        try:
            below = list(self.below(self.form.values))
        except Refusal as refusal:
            below = [[(str(refusal), "dim")]]
        lines = [[(self.form.field.hint, "dim")]] * bool(self.form.field.hint)
        lines += [self.message] if self.message else below
        return [row for line in lines for row in ink.wrap(line, cells)]

    def wanted_rows(self, inner: int) -> int:
        return len(self.form.fields) + 3 + max(2, len(self._foot(inner)))

    def lines(self, cells: int, rows: int) -> list[Line]:
        lines = [*self.form.lines(cells - 4, rows - 2), [], *self._foot(cells - 4)]
        moves = [("↑↓", "field"), ("←→", "change")] * (len(self.form.fields) > 1)
        foot = ink.keys(*moves, ("enter", "done"), ("esc", "back"))
        return box(lines, cells, rows, titled(self.heading), [], foot, "brass")
