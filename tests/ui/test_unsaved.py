"""The app, while its disk fails."""

import shutil

import pytest

from tests.keyboard import player, playing
from tests.kit import djinn, shown


@playing
async def test_a_failing_disk_is_said_and_quitting_asks(fight, home, tmp_path):
    async with player(fight("djinn")) as sultan:
        shutil.rmtree(home)
        if home.exists():
            pytest.skip("This system keeps a deleted folder for as long as it is watched.")
        await sultan.press("n")
        assert "NOT SAVED  its folder is missing" in await sultan.sees()
        assert "t-rescued.json" in "".join((await sultan.sees()).split())
        await sultan.press("q")
        assert "Save in another place" in await sultan.sees() and sultan.app.return_code is None
        await sultan.press("<enter>", "<enter>")
    assert shown(tmp_path / "t.json")["turn"] == "Drake" and not list(tmp_path.glob("*rescued*"))


@playing
async def test_a_save_that_goes_backwards_is_said_until_it_is_read(fight, home):
    async with player(game := fight("djinn"), (200, 24)) as sultan:
        earlier = game.file.path.read_bytes()
        await sultan.press(":", "note one", "<enter>", ":", "note two", "<enter>")
        game.file.path.write_bytes(earlier)
        await sultan.press("nn")
        assert "About the save" in await sultan.sees()
        assert str(home / "t-conflict.json") in sultan.app.screen.text
    assert "two" in djinn("log", "t-conflict").stdout


@playing
async def test_the_app_retries_by_itself(fight, home, monkeypatch):
    monkeypatch.setattr("djinn_tui.ui.screens.table.screen.RETRY", 0.01)
    async with player(fight("djinn")) as sultan:
        shutil.rmtree(home)
        await sultan.press("n")
        home.mkdir()
        for _ in range(200):
            if "NOT SAVED" not in await sultan.sees():
                break
    assert shown("t")["turn"] == "Drake"
