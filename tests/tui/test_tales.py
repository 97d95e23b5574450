"""A tale, played by its keys."""

import subprocess
import sys

from tests.keyboard import player, playing
from tests.kit import Sultan

ZAHRA = "add Zahra djinn fire=4 sand=1 stone=1 glass=3 wish=3"


@playing
async def test_a_digit_chooses_and_the_next_is_the_die(home):
    async with player(Sultan("djinn", ZAHRA, "tale wells").on_disk(home / "t.json")) as solo:
        seen = await solo.sees()
        assert "When the dragons came" in seen and "Goal: Bring the water" in seen
        assert "Glass 50%" in seen
        await solo.press("1", "3")
        assert "You have: Maryam" in await solo.sees()
        await solo.press("2", "6")
        assert "Fight on" in await solo.sees() and solo["Dawud"].auto


@playing
async def test_a_tale_is_chosen_by_its_title(home):
    async with player(Sultan("djinn", ZAHRA).on_disk(home / "t.json")) as solo:
        await solo.press("N", "<right>", "<enter>")
        await solo.settle()
        assert solo.table.script.title == "The Ash Road"


def test_the_launch_loads_no_tale():
    code = "import sys, djinn_tui.ui.app, djinn_tui.ui.screens.games; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "djinn_tui.commands.tales" in loaded
    assert "djinn_rules.tales" not in loaded and "djinn_tui.library.tales" not in loaded
