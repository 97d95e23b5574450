"""A test for a whole side."""

import json

from tests.keyboard import player, playing
from tests.kit import djinn

HEROES = ("Hassan", "Layla", "Omar", "Idris")
PARTY = (*(f"add {name} hero grace={n}" for n, name in enumerate(HEROES, 2)), "add Guard guard")


@playing
async def test_everyone_leaps_in_five_keys_and_again_in_two(table):
    async with player(table("swordplay", *PARTY)) as sultan:
        assert await sultan.press("K", "g", "<down>", "7", "<enter>") == 5
        assert "Each of the heroes tests Grace 7" in await sultan.sees()
        await sultan.press("33")
        screen = await sultan.sees()
        # Omar needs a 3 on the lower of two dice: (4/6)².
        assert "Omar's lower die for Grace" in screen and "Omar succeeds 44%" in screen
        assert sultan.session.selected.name == "Omar"
        await sultan.press("33")
        assert [*sultan.session.last.outcome.values()] == ["miss", "miss", "hit", "hit"]
        assert await sultan.press("K", "<enter>") == 2
        assert str(sultan.session.waiting) == "test heroes grace 7"
        await sultan.press("<escape>", "s", "<enter>")
        assert str(sultan.session.waiting) == "test Hassan grace 7"


@playing
async def test_a_bonus_in_mid_test_goes_to_the_one_whose_die_is_wanted(table):
    async with player(table("swordplay", *PARTY)) as sultan:
        await sultan.press("Kg", "<enter>", "1", "+2", "111")
        assert [*sultan.session.last.outcome.values()] == ["miss", "hit", "miss", "hit"]


def test_the_json_gives_each_outcome_by_name(table):
    table("swordplay", *PARTY)
    view = json.loads(djinn("do", "t", "test heroes grace 6 dice=4141", "--json").stdout)
    assert view["outcomes"] == dict(zip(HEROES, ("hit", "miss", "hit", "hit"), strict=True))
