"""A list to choose from, narrowed by typing. The command palette is one."""

from collections.abc import Callable, Iterator, Sequence

from attrs import define, field

from djinn_tui import ink
from djinn_tui.ink import Line
from djinn_tui.screens.page import Dialog
from djinn_tui.widgets.editor import Editor
from djinn_tui.widgets.panel import box, titled, window


@define
class Item:
    label: str
    choose: Callable[[], object]
    note: Line = field(factory=list)  # At the right.
    about: str = ""  # Shown below while it is highlighted, and searched too.


class Menu(Dialog):
    def __init__(
        self,
        title: str,
        items: Sequence[Item],
        above: Callable[[int], list[Line]] = lambda _: [],
        job: Iterator[None] | None = None,
        empty: str = "Nothing matches. Backspace widens the search.",
    ) -> None:
        """`above` paints what stands over the list, and `job` fills in notes meanwhile."""
        super().__init__()
        self.heading, self.items, self.above, self.job, self.empty = title, items, above, job, empty
        self.search = Editor()
        self.cursor = 0
        self.in_view = range(0)
        self.first_row = 0

    def on_mount(self) -> None:
        if self.job:
            self.background(self.job)

    @property
    def matches(self) -> list[Item]:
        typed = self.search.text.casefold().strip()
        found = [
            item
            for item in self.items
            if all(word in f"{item.label} {item.about}".casefold() for word in typed.split())
        ]
        labels = [item.label.casefold() for item in found]
        ranks = [
            (label != typed, not label.startswith(typed), typed not in label) for label in labels
        ]
        return [item for _, item in sorted(zip(ranks, found, strict=True), key=lambda p: p[0])]

    def press(self, key: str) -> None:
        step = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1, "pagedown": 8, "pageup": -8}.get(
            key
        )
        if key == "escape":
            self.app.close(self)
        elif key == "enter" and self.matches:
            self.app.close(self)
            self.matches[self.cursor].choose()
        elif step:
            self.cursor = (self.cursor + step) % max(1, len(self.matches))
        elif self.search.press(key):
            self.cursor = 0

    def paste(self, text: str) -> None:
        self.search.insert(text)
        self.cursor = 0

    def clicked(self, x: int, y: int) -> None:
        if 0 <= y - self.first_row < len(self.in_view):
            self.cursor = self.in_view[y - self.first_row]
            self.press("enter")

    def _about_rows(self) -> int:
        return 3 * any(item.about for item in self.items)

    def wanted_rows(self, inner: int) -> int:
        rows = 3 + len(self.above(inner)) + max(1, len(self.items)) + self._about_rows()
        return min(rows, self.app.size.height - 2, 36)

    def lines(self, cells: int, rows: int) -> list[Line]:
        inner, matches = cells - 4, self.matches
        lines = self.above(inner)[: max(0, rows - 3 - min(len(self.items), 6) - self._about_rows())]
        lines.append(
            [
                ("> ", "brass"),
                *self.search.line(inner - 2, "" if self.search.text else "Type to search"),
            ]
        )
        room = rows - 2 - len(lines) - self._about_rows()
        self.first_row, self.in_view = len(lines) + 1, window(len(matches), room, self.cursor)
        for index in self.in_view:
            here, item = index == self.cursor, matches[index]
            label = ink.short(item.label, inner - 3 - ink.width(item.note))
            line = ink.spread([("▸ " if here else "  ", "brass"), (label, "")], item.note, inner)
            lines.append(ink.tinted(line, "chosen") if here else line)
        lines += [] if matches else [[(self.empty, "dim")]]
        if self._about_rows() and matches:
            lines += [[]] * (room - len(self.in_view) + 1)
            lines += ink.paragraph(matches[self.cursor].about, inner, "dim")
        count = [(f"{self.cursor + 1} of {len(matches)}", "dim")] if len(matches) > room else []
        foot = ink.keys(("↑↓", "move"), ("enter", "choose"), ("esc", "back"))
        return box(lines, cells, rows, titled(self.heading), count, foot, "brass")
