"""The bottom line of keys. What does not fit gives way, but never help or quit."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from djinn_tui import ink
from djinn_tui.ink import Line
from djinn_tui.widgets.panel import Panel

Hint = tuple[str, str]
KEY_NAMES = {"esc": "escape", "^p": "ctrl+p", "^r": "ctrl+r"}


class KeyBar(Panel):
    def __init__(
        self,
        hints: Callable[[], Sequence[Hint]],
        press: Callable[[str], object],
        always: Sequence[Hint] = (("^p", "more"), ("?", "help"), ("q", "quit")),
    ) -> None:
        super().__init__(self._lines, "keys", self._clicked, ground="raised")
        self.hints, self.press, self.always = hints, press, always
        self.places: list[tuple[range, str]] = []

    def _lines(self, cells: int, rows: int) -> list[Line]:
        right, hints = [*ink.keys(*self.always), (" ", "")], self.hints()
        ends = accumulate(len(key) + len(does) + 3 for key, does in hints)
        shown = hints[: sum(end < cells - ink.width(right) for end in ends)]
        self.places = []
        for x, group in ((1, shown), (cells - ink.width(right), self.always)):
            for key, does in group:
                self.places.append((range(x, x + len(key) + len(does) + 1), key))
                x += len(key) + len(does) + 3
        return [ink.spread([(" ", ""), *ink.keys(*shown)], right, cells)]

    def _clicked(self, x: int, _: int) -> None:
        for place, key in self.places:
            if x in place:
                self.press(KEY_NAMES.get(key, key))
