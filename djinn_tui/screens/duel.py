"""The duel, for Arabian Nights."""

from textual.app import ComposeResult

from djinn_rules.swordplay.rounds import recovering
from djinn_tui.screens.table import TableScreen
from djinn_tui.widgets.cards import cards, placed
from djinn_tui.widgets.panel import Panel


class DuelScreen(TableScreen):
    FIXED_ROWS = 8

    def field(self) -> ComposeResult:
        self.cards = Panel(
            lambda cells, rows: cards(self.desk, cells, rows), "cards", self._clicked
        )
        yield self.cards
        yield self.roster

    def _clicked(self, x: int, _: int) -> None:
        if who := placed(self.desk)[2 * x >= self.cards.size.width]:
            self.desk.select(who)

    def hints(self) -> list[tuple[str, str]]:
        who = self.desk.selected
        back = who and who.status in ("away", "yielded")
        rest = [("r", "rest")] * recovering(self.desk.table)
        return [
            (".", "roll on"),
            ("t", "target"),
            ("f", "return" if back else "flee"),
            ("u", "undo"),
            *rest,
        ]
