"""The list of deeds."""

from tests.keyboard import player, playing

ARCHER = ("add Layla hero weapon=bow", "add Guard guard", "start")


def listed(sultan):
    return [item.label.split()[0] for item in sultan.app.screen.matches]


@playing
async def test_the_games_own_deeds_come_first_and_house_rules_are_folded(table):
    async with player(table("swordplay", *ARCHER)) as sultan:
        await sultan.press("z")
        assert listed(sultan) == ["Shoot", "Flee", "Yield", "Pass"]
        assert "More, by house rules" in await sultan.sees()
        await sultan.press("<up>", " ")
        assert len(listed(sultan)) == 13 and sultan.app.screen.highlighted.label.startswith("Stunt")


@playing
async def test_a_search_finds_a_folded_deed(table):
    async with player(table("swordplay", *ARCHER)) as sultan:
        await sultan.press("z", "sneak", "<enter>")
        assert str(sultan.session.waiting) == "sneak Layla Guard"


@playing
async def test_a_house_rule_that_fits_this_fighter_or_this_foe_is_not_folded(table):
    cast = ("add Layla hero sorcery=4 spells=bolt", "add Roc monster", "start")
    async with player(table("swordplay", *cast)) as sultan:
        await sultan.press("z")
        assert listed(sultan) == ["Attack", "Flee", "Yield", "Pass", "Cast", "Study"]
