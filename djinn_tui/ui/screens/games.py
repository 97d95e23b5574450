"""The register of each game's screen."""

from djinn_rules.core.register import Register
from djinn_tui.ui.screens.table.screen import TableScreen
from djinn_tui.ui.services import Opening, Services


def _djinn() -> type[TableScreen]:
    from djinn_tui.ui.screens.initiative import InitiativeScreen

    return InitiativeScreen


def _swordplay() -> type[TableScreen]:
    from djinn_tui.ui.screens.duel import DuelScreen

    return DuelScreen


SCREENS = Register(djinn=_djinn, swordplay=_swordplay)


def screen_for(opening: Opening, services: Services) -> TableScreen:
    return SCREENS[opening.game.table.game](opening, services)
