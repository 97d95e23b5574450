"""The home screen."""

import shutil

from djinn_saves.storage import folder
from tests.keyboard import player, playing


@playing
async def test_a_newcomer_rolls_in_two_keys_on_a_copy_of_the_example():
    example = folder.examples()[0].read_bytes()
    async with player() as sultan:
        await sultan.press("<enter>", " ")
        assert "Zahra → Dune Drake:" in await sultan.sees()
        await sultan.press("H", "1")
    assert len(folder.saves()) == 2 and folder.examples()[0].read_bytes() == example


@playing
async def test_home_lists_the_rest_beside_a_damaged_save_and_offers_its_backup(fight, home):
    fight("swordplay").do_line("next")
    shutil.copy(home / "t.json", home / "good.json")
    (home / "t.json").write_text("{")
    async with player() as sultan:
        screen = await sultan.sees()
        assert "cannot be opened" in screen and "Arabian Nights · round 2" in screen
        await sultan.press("<ctrl+p>", "resume t", "<enter>", "<enter>")
        assert sultan.table.round == 1


@playing
async def test_a_deleted_save_comes_back_even_after_a_restart(fight):
    fight("djinn")
    async with player() as sultan:
        await sultan.press("d", "u", "d")
        assert folder.saves() == []
    async with player() as sultan:
        await sultan.press("b", "<enter>", "<enter>")
        assert sultan.table.actor.name == "Zahra"
