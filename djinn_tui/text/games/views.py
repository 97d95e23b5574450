"""The register of each game's view."""

from typing import cast

from djinn_rules.core.table import Table
from djinn_tui.text.games.djinn import DjinnView
from djinn_tui.text.games.game_view import GameView
from djinn_tui.text.games.swordplay import SwordView

# Each is given only its own game's tables and characters.
VIEWS = {"djinn": cast(GameView, DjinnView()), "swordplay": cast(GameView, SwordView())}


def view_of(table: Table) -> GameView:
    return VIEWS[table.game]
