"""The initiative order, for Man, Djinn & Dragon."""

from textual.app import ComposeResult

from djinn_tui.screens.table import TableScreen
from djinn_tui.widgets.cards import duel_bar
from djinn_tui.widgets.panel import Panel


class InitiativeScreen(TableScreen):
    FIXED_ROWS = 1

    def field(self) -> ComposeResult:
        yield self.roster
        bar = Panel(lambda cells, _: [duel_bar(self.desk, cells)], "bar")
        bar.set_rows(self.FIXED_ROWS)
        yield bar

    def hints(self) -> list[tuple[str, str]]:
        return [
            (".", "roll on"),
            ("t", "target"),
            ("w", "wish"),
            ("s", "test"),
            ("u", "undo"),
            ("f", "flee"),
        ]
