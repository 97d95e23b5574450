"""The register of each game's view."""

from typing import cast

from djinn_rules.core.register import Register
from djinn_rules.core.table import Table
from djinn_tui.text.game_view import GameView


def _djinn() -> GameView:
    from djinn_tui.text.djinn import DjinnView

    return cast(GameView, DjinnView())


def _swordplay() -> GameView:
    from djinn_tui.text.swordplay import SwordView

    return cast(GameView, SwordView())


# Each is given only its own game's tables and characters.
VIEWS = Register(djinn=_djinn, swordplay=_swordplay)


def view_of(table: Table) -> GameView:
    return VIEWS[table.game]
