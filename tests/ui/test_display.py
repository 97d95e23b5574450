"""Themes, plain ASCII and small terminals."""

import re

from rich.color import Color, ColorSystem

from djinn_tui.session.settings import Settings
from djinn_tui.ui.palettes import PALETTES
from tests.keyboard import player, playing

PERCENT = re.compile(r"\d%")


def test_the_days_paper_is_cream_in_a_terminal_of_256_colours():
    ground = Color.parse(PALETTES["day"]["ground"]).downgrade(ColorSystem.EIGHT_BIT)
    assert ground.get_truecolor().hex == "#ffffd7"


@playing
async def test_odds_theme_and_ascii_are_remembered(fight):
    game = fight("swordplay", "scratch Hassan")
    async with player(game, (120, 40)) as sultan:
        assert "%" in await sultan.sees()
        await sultan.press("%%", "<ctrl+p>", "theme", "<enter>", "<ctrl+p>", "ascii", "<enter>")
    assert Settings.load() == Settings("day", odds="off", ascii=True)
    async with player(game, (120, 40)) as sultan:
        for keys in ("", "a", "b", "t", "v", "o", "l"):
            await sultan.press(keys)
            await sultan.settle()
            screen = await sultan.sees()
            assert not PERCENT.search(screen) and screen.isascii(), screen
            await sultan.press(*["<escape>"] * bool(keys))


@playing
async def test_a_small_terminal_says_so_and_takes_no_blind_move(fight):
    async with player(fight("djinn"), (60, 20)) as sultan:
        await sultan.press("n")
        assert "too small" in await sultan.sees()
        await sultan.pilot.resize_terminal(80, 24)
        assert "Zahra attacks Drake" in await sultan.sees() and sultan.table.actor.name == "Zahra"
