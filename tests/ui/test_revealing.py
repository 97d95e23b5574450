"""Showing the players what is backstage or hidden, by key."""

from djinn_tui.text.players.projection import players_view
from tests.keyboard import player, playing
from tests.kit import DUEL


@playing
async def test_one_menu_reveals_the_backstage_and_then_the_hidden(table):
    foes = ("add Ghul ghul", "add Spy foe hidden=yes", "countdown Watch 2 hidden=yes")
    async with player(table("swordplay", *DUEL[:2], *foes)) as sultan:

        def shown():
            view = players_view(sultan.session.game.save)
            return [each.name for each in (*view.cast, *view.countdowns)]

        assert shown() == ["Hassan"]
        await sultan.press("Z", "<enter>")
        assert shown() == ["Hassan", "Rashid", "Ghul"]
        await sultan.press("Z", "watch", "<enter>")
        assert shown() == ["Hassan", "Rashid", "Ghul", "Watch"]
