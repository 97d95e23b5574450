"""A list in which to tick several."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.strip import Strip
from textual.widgets import SelectionList

from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui import textual_internals
from djinn_tui.ui.dialogs.box import box
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.page import Modal
from djinn_tui.ui.themes import content
from djinn_tui.ui.widgets.lines import Lines
from djinn_tui.ui.widgets.type_ahead import TypeAhead

R = TypeVar("R")


class TickList(SelectionList[int]):
    """Shows a tick as a sign. Textual draws an X in every box, and tells them apart by colour."""

    def render_line(self, y: int) -> Strip:
        line, at = super().render_line(y), self.scroll_offset.y + y
        if at >= self.option_count:
            return line
        return textual_internals.with_tick_box(line, "[x]" if at in self.selected else "[ ]")


class Ticks(Modal[list[R]]):
    """Asks for some of the items, and answers with their values in the list's order."""

    BINDINGS = [Binding("enter", "done", priority=True), Binding("escape", "dismiss")]

    def __init__(
        self,
        title: str,
        items: Sequence[Item[R]],
        above: str,
        ticked: Collection[R] | None = None,
        warning: str = "",
    ) -> None:
        """Unless some come `ticked`, Enter with no ticks takes the highlighted item."""
        super().__init__(classes="dialog")
        self.heading, self.items, self.above, self.warning = title, items, above, warning
        self.needs_one = ticked is None
        rows = (
            (content([(item.label, ""), ("  ", ""), *item.note]), at, item.value in (ticked or ()))
            for at, item in enumerate(items)
        )
        self.options = TickList(*rows)
        self.search = TypeAhead()

    def compose(self) -> ComposeResult:
        with box(self.heading, ("↑↓", "move"), ("space", "tick"), ("enter", "done")):
            yield Lines(self._above)
            yield self.options

    def _above(self, cells: int) -> list[Line]:
        warning = spans.paragraph(self.warning, cells, "brass") if self.warning else []
        return [*spans.paragraph(self.above, cells), *warning, []]

    def on_key(self, event: events.Key) -> None:
        if event.key == "space":
            self.search.forget()
            return
        labels = [item.label for item in self.items]
        if (found := self.search.find(event, labels, self.options.highlighted or 0)) is not None:
            self.options.highlighted = found

    def action_done(self) -> None:
        places = sorted(self.options.selected)
        if self.needs_one and not places:
            places = [self.options.highlighted or 0]
        self.dismiss([self.items[at].value for at in places])
