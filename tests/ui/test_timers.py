"""Setting timers by hand."""

from tests.keyboard import player, playing
from tests.kit import CONFLICT, DUEL


@playing
async def test_a_countdown_is_lengthened_by_arrows(table):
    async with player(table("swordplay", *DUEL, "countdown Fire 2")) as sultan:
        await sultan.press("#", "<right>", "<right>", "<enter>")
        assert sultan.table.countdowns[0].ends_after_round == 4


@playing
async def test_a_timer_set_in_mid_roll_keeps_the_dice_and_can_be_a_whole_sides(table):
    cast = (*DUEL, "add Omar foe", "condition foes Smoke rounds=2")
    async with player(table("swordplay", *cast)) as sultan:
        await sultan.press("6#5")
        assert sultan.session.typed == "6"
        assert [sultan[n].conditions[0].ends_after_round for n in ("Rashid", "Omar")] == [5, 5]


@playing
async def test_the_dialog_counts_a_timer_set_in_mid_round_as_the_table_does(table):
    cast = (*DUEL, "attack Hassan dice=12", "countdown Fire 3")
    async with player(table("swordplay", *cast)) as sultan:
        await sultan.press("#", "<right>", "<enter>")
        assert "4 left  Fire" in await sultan.sees()


@playing
async def test_a_condition_can_last_until_a_turn_before_the_start(table):
    async with player(table("djinn", *CONFLICT[:2])) as sultan:
        await sultan.press("C", *["<down>"] * 3, "turn", "<enter>")
        assert sultan["Zahra"].conditions[0].turn_of == sultan["Zahra"].id
