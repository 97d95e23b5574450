"""A list of things to know about a file, with what can be done about it."""

from collections.abc import Sequence
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding

from djinn_rules.core.refusal import Slips
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.box import box
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.dialogs.menu import Menu
from djinn_tui.ui.widgets.lines import Lines

R = TypeVar("R")


class Report(Menu[R]):
    """A short menu under lines that scroll, however many they are."""

    BINDINGS = [
        Binding("pagedown", "turn(1)", priority=True),
        Binding("pageup", "turn(-1)", priority=True),
    ]

    def __init__(self, title: str, told: Sequence[Line], items: Sequence[Item[R]]) -> None:
        super().__init__(title, items)
        self.told = Lines(
            lambda cells: [row for line in told for row in spans.wrap(line, cells - 1, 2)], "told"
        )

    def compose(self) -> ComposeResult:
        with box(self.heading, ("↑↓", "move"), ("enter", "choose"), ("pgdn", "more")):
            yield self.told
            yield self.options

    def action_turn(self, pages: int) -> None:
        self.told.scroll_relative(y=pages * (self.told.size.height - 1), animate=False)


def slips_report(refusal: Slips, again: R, others: Sequence[Item[R]] = ()) -> Report[R]:
    told: list[Line] = [[(refusal.cause, "bad")]]
    told += [[(slip, "")] for slip in refusal.slips]
    return Report(
        "The adventure has slips", told, [Item("It is mended: try again", again), *others]
    )
