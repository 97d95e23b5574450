"""Whom the keys act for."""

from tests.keyboard import player, playing


@playing
async def test_the_mouse_selects_and_presses(fight):
    async with player(fight("djinn")) as sultan:
        await sultan.pilot.click("Roster", offset=(10, 1))
        await sultan.press(">")
        await sultan.pilot.click("#prompt")
        await sultan.sees()
        await sultan.press()
        assert sultan["Drake"].hits >= 1 and sultan.table.actor.name == "Drake"


@playing
async def test_on_the_apps_move_the_keys_still_act_for_the_player(fight):
    game = fight("swordplay", "add Bow archer", "hand foes", "attack Hassan Rashid dice=1+")
    async with player(game) as sultan:
        assert "Bow shoots at Hassan" in await sultan.sees()
        await sultan.press("y")
        assert (sultan["Hassan"].status, sultan["Bow"].status) == ("yielded", "fighting")
