"""Every running timer, to set with a digit or to nudge with an arrow."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from djinn_rules.core.refusal import plural
from djinn_tui.commands.language.command import Command
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line, Span
from djinn_tui.ui.dialogs.box import box
from djinn_tui.ui.page import Modal
from djinn_tui.ui.widgets.lines import Lines

SHOWN = 12


class TimerRow(NamedTuple):
    """A running timer, with the commands that set it and restart it."""

    label: str
    left: int
    most: int
    setting: Callable[[int], Command]
    restart: Command | None = None


class Clocks(Modal[Command]):
    """Lists the timers, and answers with the command that changes one."""

    BINDINGS = [
        Binding("escape", "dismiss"),
        Binding("down,j,tab", "move(1)"),
        Binding("up,k,shift+tab", "move(-1)"),
        Binding("right,plus,equals_sign", "nudge(1)"),
        Binding("left,minus", "nudge(-1)"),
        Binding("enter,space", "set"),
        Binding("r", "restart"),
    ]

    def __init__(self, clocks: Sequence[TimerRow]) -> None:
        super().__init__(classes="dialog")
        self.clocks, self.at, self.left = clocks, 0, clocks[0].left
        self.rows = Lines(self._rows)

    def compose(self) -> ComposeResult:
        restart = [("r", "restart")] if any(clock.restart for clock in self.clocks) else []
        with box("Timers", ("1-9", "set"), *restart, ("←→ enter", "adjust"), ("↑↓", "move")):
            yield self.rows

    def _rows(self, cells: int) -> list[Line]:
        lines: list[Line] = []
        for at, clock in enumerate(self.clocks):
            here = at == self.at
            left = f"{plural(self.left if here else clock.left, 'round')} left"
            label: Line = [
                ("▸ " if here else "  ", "brass"),
                (spans.short(clock.label, cells - 24), ""),
            ]
            count: Span = (f"◀ {left} ▶", "accent") if here else (f"{left}  ", "dim")
            lines.append(spans.spread(label, [count], cells))
        first = max(0, self.at + 1 - SHOWN)
        return lines[first : first + SHOWN]

    def action_move(self, step: int) -> None:
        self.at = (self.at + step) % len(self.clocks)
        self.left = self.clocks[self.at].left
        self.rows.redraw()

    def action_nudge(self, step: int) -> None:
        self.left = max(1, min(self.clocks[self.at].most, self.left + step))
        self.rows.redraw()

    def action_set(self) -> None:
        clock = self.clocks[self.at]
        self.dismiss(None if self.left == clock.left else clock.setting(self.left))

    def action_restart(self) -> None:
        if command := self.clocks[self.at].restart:
            self.dismiss(command)

    def on_key(self, event: events.Key) -> None:
        clock, digit = self.clocks[self.at], event.character or ""
        if digit.isdecimal():
            event.stop()  # Or the table, which is next on top, would take it for a die.
            self.dismiss(clock.setting(int(digit)))
