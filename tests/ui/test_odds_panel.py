"""The odds on the table screen, and their three levels."""

import re

import pytest

from djinn_tui.session.settings import Settings
from tests.keyboard import player, playing
from tests.kit import DUEL, Sultan

NAMES = [f"{first} al-Rashid" for first in ("Layla", "Budur", "Karim", "Hamza", "Zayda", "Nadir")]
MELEE = (
    *(
        f'add "{name}" captain side={"heroes" if at < 2 else "foes"}'
        for at, name in enumerate(NAMES)
    ),
    "start",
    *["auto round"] * 3,
)


def percentages(screen):
    return re.findall(r"\d+%", screen)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize("game", ["djinn", "swordplay"])
@playing
async def test_odds_have_three_levels(table, game, size):
    async with player(table(game, *MELEE[:8]), size) as sultan:
        for keys in (" ", " ", "a", "b", "t", "v"):
            await sultan.press(keys)
            await sultan.settle()
            assert 1 <= len(percentages(await sultan.sees())) <= 3, keys
            await sultan.press(*["<escape>"] * (keys != " "))
        await sultan.press("%")
        await sultan.settle()
        assert "One to one" in await sultan.sees()
        await sultan.press("%")
        assert percentages(await sultan.sees()) == []


@pytest.mark.parametrize(("kept", "level"), [("true", "quiet"), ("false", "off")])
def test_odds_that_were_kept_as_a_switch(home, kept, level):
    (home / "settings.toml").write_text(f'theme = "day"\nodds = {kept}\n')
    assert Settings.load() == Settings("day", level)


@playing
async def test_a_lone_pair_have_one_figure(table):
    cast = ("add Layla hero strength=4 skill=4 grace=3", "add Mage sorcerer auto=yes", "start")
    async with player(table("swordplay", *cast)) as sultan:
        await sultan.press("%")
        await sultan.settle()
        screen = await sultan.sees()
        assert "heroes win" in screen and "One to one" not in screen


@playing
async def test_a_forecast_is_kept_until_something_changes(table):
    game = table("swordplay", *DUEL, "add G guard count=2")
    async with player(game) as sultan:
        await sultan.settle()
        first = sultan.table_screen.odds_panel.forecast
        await sultan.press("<down>", "<up>", "11", ":next", "<enter>")
        await sultan.settle()
        assert first and sultan.table_screen.odds_panel.forecast is first
        await sultan.press(">")
        await sultan.settle()
        assert sultan.table_screen.odds_panel.forecast.win["heroes"] < first.win["heroes"]


@playing
async def test_a_dead_child_costs_nothing_but_a_moment(table):
    async with player(table("swordplay", *DUEL)) as sultan:
        await sultan.settle()
        sultan.app.services.worker.child.kill()
        await sultan.press(">")
        await sultan.settle()
        assert sultan["Hassan"].scratches == 1 and "heroes win" in await sultan.sees()


@playing
async def test_with_no_child_at_all_only_the_odds_are_missing(table, monkeypatch):
    monkeypatch.setattr("sys.executable", "/no/such/python")
    async with player(table("swordplay", DUEL[0])) as sultan:
        await sultan.press("J", "<enter>", " ")
        await sultan.settle()
        assert sultan.table.running and "heroes win" not in await sultan.sees()


@playing
async def test_the_bestiary_says_how_many_make_a_fair_fight(tmp_path):
    """Like against like is an even fight, so four heroes want three or four of their own sort."""
    party = Sultan("swordplay", "add Friend guard side=heroes count=4")
    async with player(party.on_disk(tmp_path / "a.json")) as sultan:
        await sultan.press("b", "guard")
        await sultan.settle()
        row = next(row for row in (await sultan.sees()).splitlines() if " Guard " in row)
        assert "4 are fair" in row
