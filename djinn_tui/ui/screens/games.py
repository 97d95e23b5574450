"""The register of each game's screen."""

from djinn_tui.ui.screens.duel import DuelScreen
from djinn_tui.ui.screens.initiative import InitiativeScreen
from djinn_tui.ui.screens.table.screen import TableScreen
from djinn_tui.ui.services import GameToOpen, Services

SCREENS: dict[str, type[TableScreen]] = {"djinn": InitiativeScreen, "swordplay": DuelScreen}
EVERY_ACTION = [action for screen in SCREENS.values() for action in screen.ACTIONS]


def screen_for(opening: GameToOpen, services: Services) -> TableScreen:
    return SCREENS[opening.game.table.game](opening, services)
