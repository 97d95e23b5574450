"""A list to choose from. A long one is narrowed by typing."""

from collections.abc import Sequence
from string import digits
from typing import TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, OptionList

from djinn_rules.core.values import loosely
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.box import INNER, box
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.page import Modal
from djinn_tui.ui.themes import content
from djinn_tui.ui.widgets.lines import Lines, Paint
from djinn_tui.ui.widgets.type_ahead import TypeAhead

R = TypeVar("R")
NO_MATCH = "Nothing matches. Backspace widens the search."
UNFOLD = "Space shows them, and a search finds them too."
FEW = 3  # So many need no search.
LIST_KEYS = (  # For a list under a search box, which would otherwise take them.
    Binding("escape", "dismiss"),
    Binding("down,tab", "move(1)", priority=True),
    Binding("up,shift+tab", "move(-1)", priority=True),
    Binding("pagedown", "move(8)", priority=True),
    Binding("pageup", "move(-8)", priority=True),
)


def _row(item: Item[R]) -> Content:
    note = [*item.note, (" ", "")]
    digit: Line = [(f" {item.digit}", "key"), (" ", "")] if item.digit else []
    label = spans.short(item.label, INNER - 2 - spans.width([*digit, *note]))
    return content(spans.spread([*digit, (f" {label}", "")], note, INNER))


class Search(Input):
    """The box that narrows a menu."""

    def __init__(self) -> None:
        super().__init__(placeholder="Type to search")
        self.cursor_blink = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Until something is typed, Space and the digits are left to the menu's own keys."""
        choosing = not self.value and (key == "space" or key.isdecimal())
        return super().check_consume_key(key, character) and not choosing


class Menu(Modal[R]):
    """Asks for one of some items, and answers with that item's value."""

    BINDINGS = [
        *LIST_KEYS,
        Binding("enter,space", "choose", priority=True),
        *(Binding(digit, f"take('{digit}')", priority=True) for digit in digits),
    ]

    def __init__(
        self,
        title: str,
        items: Sequence[Item[R]],
        above: Paint | str = "",
        empty: str = "",
        more: str = "More",
    ) -> None:
        """`more` is the row that stands for any items that are folded."""
        super().__init__(classes="dialog")
        self.heading, self.empty = title, empty
        self.items = sorted(items, key=lambda item: item.folded)
        self.more = more
        self.is_folded = 1 < sum(item.folded for item in items) < len(items)
        self.matches = [item for item in self.items if not (self.is_folded and item.folded)]
        self.options = OptionList(*self._rows())
        self.options.can_focus = False
        self.above = Lines(above if callable(above) else lambda cells: _told(above, cells))
        self.about = Lines(self._about)
        self.search = TypeAhead()

    @property
    def highlighted(self) -> Item[R] | None:
        at = self.options.highlighted or 0
        return self.matches[at] if at < len(self.matches) else None

    def _rows(self, searching: bool = False) -> list[Content]:
        rows = [_row(item) for item in self.matches]
        if self.is_folded and not searching:
            rows.append(content([(" ▸ ", "brass"), (self.more, "dim")]))
        return rows

    def compose(self) -> ComposeResult:
        choosers = "digit or space" if any(item.digit for item in self.items) else "space"
        with box(self.heading, ("↑↓", "move"), (choosers, "choose")):
            yield self.above
            if len(self.items) > FEW:
                yield Search()
            yield self.options
            yield self.about

    def _about(self, cells: int) -> list[Line]:
        if (item := self.highlighted) is None and self.matches:
            return [[], [(UNFOLD, "dim")], []]
        if item is None:
            return spans.paragraph(NO_MATCH if self.items else self.empty, cells, "dim")
        lines = [[], *spans.paragraph(item.about, cells, "dim"), []]
        return lines[:3] if any(other.about for other in self.items) else []

    def annotate(self, index: int, note: Line) -> None:
        """Replace the note beside an item, whether or not the search shows it."""
        old = self.items[index]
        new = self.items[index] = old._replace(note=note)
        if old in self.matches:
            at = self.matches.index(old)
            self.matches[at] = new
            self.options.replace_option_prompt_at_index(at, _row(new))

    @on(Input.Changed)
    def _narrow(self, event: Input.Changed) -> None:
        self._show(loosely(event.value).strip())

    def _show(self, typed: str) -> None:
        def rank(item: Item[R]) -> tuple[bool, bool, bool]:
            label = loosely(item.label)
            return label != typed, not label.startswith(typed), typed not in label

        open_to = (item for item in self.items if typed or not (self.is_folded and item.folded))
        texts = ((item, loosely(f"{item.label} {item.about}")) for item in open_to)
        found = (item for item, text in texts if all(word in text for word in typed.split()))
        self.matches = sorted(found, key=rank)
        self.options.set_options(self._rows(searching=bool(typed)))
        self.options.highlighted = 0 if self.matches else None
        self.about.redraw()

    def on_key(self, event: events.Key) -> None:
        """Letters reach this only in a list with no search box."""
        if len(self.items) <= FEW and event.key != "space":
            labels = [item.label for item in self.matches]
            found = self.search.find(event, labels, self.options.highlighted or 0)
            if found is not None and labels:
                self.options.highlighted = found

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "take" or any(item.digit == parameters[0] for item in self.items)

    def action_take(self, digit: str) -> None:
        self.dismiss(next(item.value for item in self.items if item.digit == digit))

    def action_move(self, step: int) -> None:
        if self.matches:
            at, count = (self.options.highlighted or 0) + step, self.options.option_count
            wraps = abs(step) == 1  # A page stops at the end.
            self.options.highlighted = at % count if wraps else max(0, min(at, count - 1))
            self.search.forget()

    @on(OptionList.OptionHighlighted)
    def _describe(self) -> None:
        self.about.redraw()

    @on(OptionList.OptionSelected)
    def action_choose(self) -> None:
        if (item := self.highlighted) and self.is_active:
            self.dismiss(item.value)
        elif self.matches and self.is_active:
            first, self.is_folded = len(self.matches), False
            self._show("")
            self.options.highlighted = first


def _told(text: str, cells: int) -> list[Line]:
    return [*spans.paragraph(text, cells), []] if text else []
