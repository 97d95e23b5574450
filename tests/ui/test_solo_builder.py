"""The builder holds a solo hero to the budget, and leaves a Sultan free."""

import pytest

from tests.keyboard import player, playing

SOLO = ("add Old hero", "tale dalma", "end-story")


@pytest.mark.parametrize("solo", [True, False])
@playing
async def test_a_hero_of_all_fives_is_refused_only_in_solo_play(table, solo):
    async with player(table("swordplay", *(SOLO if solo else ()))) as sultan:
        await sultan.press("aLayla", "<enter>", "555555")
        assert ("33 points over" in await sultan.sees()) == solo
        await sultan.press("<enter>")
        assert ("Layla" in [who.name for who in sultan.table.characters]) != solo
        if solo:
            await sultan.press("<ctrl+r>", "<enter>")
            assert sultan["Layla"].is_hero
