"""The register of each game's screen."""

from djinn_tui.ui.kit import Kit, Opening
from djinn_tui.ui.screens.duel import DuelScreen
from djinn_tui.ui.screens.initiative import InitiativeScreen
from djinn_tui.ui.screens.table.screen import TableScreen

SCREENS: dict[str, type[TableScreen]] = {
    screen.GAME: screen for screen in (InitiativeScreen, DuelScreen)
}


def screen_for(opening: Opening, kit: Kit) -> TableScreen:
    return SCREENS[opening.game.table.game](opening, kit)
