"""The `:` line, with completion and history."""

from collections.abc import Sequence

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.suggester import Suggester
from textual.widgets import Input

from djinn_rules.core.table import Table
from djinn_tui.commands.completion import completions
from djinn_tui.commands.games import commands_of
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.box import box
from djinn_tui.ui.page import Modal
from djinn_tui.ui.widgets.lines import Lines


class Completer(Suggester):
    """Suggests the rest of a line, in faint letters."""

    def __init__(self, table: Table) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self.table = table

    async def get_suggestion(self, value: str) -> str | None:
        return next((x for x in completions(self.table, value) if x.startswith(value)), None)


class CommandLine(Modal[str]):
    """Asks for one table command, and shows its usage while it is typed."""

    BINDINGS = [
        Binding("escape", "dismiss"),
        Binding("backspace", "back_out", priority=True),
        Binding("tab", "complete"),
        Binding("up", "recall(-1)", priority=True),
        Binding("down", "recall(1)", priority=True),
    ]

    def __init__(self, table: Table, history: Sequence[str]) -> None:
        super().__init__()
        self.table, self.history = table, history
        self.recalled = len(history)
        self.cycle: list[str] = []  # What Tab goes through. The last is the one shown.
        self.input = Input(suggester=Completer(table), select_on_focus=False)
        self.input.cursor_blink = False
        self.below = Lines(self._below)

    def compose(self) -> ComposeResult:
        with box("Command", ("enter", "run"), ("tab", "complete"), ("↑↓", "history")):
            yield self.input
            yield self.below

    def _below(self, cells: int) -> list[Line]:
        typed = self.input.value
        verb = next(iter(typed.lower().split()), "")
        if entry := commands_of(self.table.game).get(verb):
            return spans.wrap([(entry.usage, "key"), (f"  {entry.about}", "dim")], cells)[:2]
        options = self.cycle or completions(self.table, typed)
        return spans.paragraph(" ".join(option.split()[-1] for option in options), cells, "dim")[:2]

    def _show(self, text: str) -> None:
        self.input.value, self.input.cursor_position = text, len(text)

    @on(Input.Changed)
    def _follow(self, event: Input.Changed) -> None:
        if self.cycle and self.cycle[-1] != event.value:
            self.cycle = []
        self.below.redraw()

    @on(Input.Submitted)
    def _run(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip() or None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back_out" or not self.input.value

    def action_back_out(self) -> None:
        self.dismiss()

    def action_complete(self) -> None:
        match self.cycle or completions(self.table, self.input.value):
            case [only]:
                self._show(only if only.endswith("=") else f"{only} ")
            case [first, *others]:
                self.cycle = [*others, first]
                self._show(first)

    def action_recall(self, step: int) -> None:
        self.recalled = max(0, min(len(self.history), self.recalled + step))
        self._show(self.history[self.recalled] if self.recalled < len(self.history) else "")
