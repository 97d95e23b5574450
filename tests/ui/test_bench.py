"""Sitting out and coming on, by key."""

from tests.campaign import PARTY
from tests.keyboard import player, playing
from tests.kit import DUEL, Sultan


@playing
async def test_a_villain_can_be_kept_while_pressing_on(table):
    async with player(
        table("swordplay", *DUEL, "prepare Gate add Z foe", "yield Rashid")
    ) as sultan:
        await sultan.press(" ", "press on, with", "<enter>")
        assert [who.name for who in sultan.table.everyone] == ["Hassan", "Z", "Rashid"]
        assert sultan.table.running and sultan.table.bench


@playing
async def test_a_side_goes_to_the_bench_and_comes_back_in_one_step_each(tmp_path):
    async with player(Sultan("swordplay", *PARTY).on_disk(tmp_path / "a.json")) as sultan:
        await sultan.press("*", "foes", "<enter>")
        assert [who.name for who in sultan.table.bench] == ["Jafar", "Guard 1", "Guard 2"]
        await sultan.press("*", "foes", "<enter>")
        assert not sultan.table.bench
        assert len(sultan.session.game.save.history) == len(PARTY) + 2


@playing
async def test_two_heroes_race_while_the_rest_look_on(tmp_path):
    async with player(Sultan("swordplay", *PARTY).on_disk(tmp_path / "a.json")) as sultan:
        await sultan.press("<enter>", "start a race", "<enter>", "grace", "<up>", "some", "<enter>")
        await sultan.press(" ", "<down>", " ", "<enter>")
        assert [who.name for who in sultan.table.characters] == ["Hassan", "Zubaida"]
        assert sultan.table.manner == "race"


@playing
async def test_a_tick_shows_without_colour(fight):
    async with player(fight("swordplay")) as sultan:
        await sultan.press("*", "<down>", " ")
        screen = await sultan.sees()
        assert "[ ] Hassan" in screen and "[x] Rashid" in screen
