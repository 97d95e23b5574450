"""The app, while another window or `djinn do` writes to its save."""

import asyncio

import pytest

from djinn_tui.session.game import OpenGame
from tests.keyboard import player, playing
from tests.kit import DUEL, djinn, shown


@playing
async def test_another_writers_step_appears_by_itself(table):
    async with player(opened := table("swordplay", *DUEL)) as sultan:
        await sultan.settle()
        OpenGame.open(opened.file.path).do_line("add Nadia hero")
        async with asyncio.timeout(30):
            while "Nadia" not in await sultan.sees():
                await asyncio.sleep(0.01)


@pytest.mark.parametrize(
    ("before", "after"), [("", "d"), ("", "u"), ("", " "), ("s", "<enter>"), ("t", "<enter>")]
)
@playing
async def test_what_was_meant_for_the_old_table_does_nothing(table, before, after):
    async with player(opened := table("swordplay", *DUEL, "add Omar foe")) as sultan:
        await sultan.settle()
        sultan.app.workers.cancel_group(sultan.table_screen, "follow")  # The key is the quicker.
        await sultan.press(before)
        other = OpenGame.open(opened.file.path)
        other.do_line("remove Hassan")
        await sultan.press(after)
        assert "another window" in await sultan.sees()
        assert OpenGame.open(opened.file.path).table == other.table


@playing
async def test_another_writers_step_does_not_shift_an_amendment_onto_the_wrong_one(table):
    async with player(opened := table("swordplay", *DUEL, "attack Hassan dice=6161")) as sultan:
        await sultan.press("xd")
        OpenGame.open(opened.file.path).do_line("note Keep this")
        await sultan.press("<enter>", "<enter>")
        assert "another window" in await sultan.sees()
        assert sultan.session.recent(1)[0].facts[0].text == "Keep this"


@playing
async def test_the_app_and_djinn_do_take_turns(fight):
    async with player(fight("swordplay")) as sultan:
        djinn("do", "t", "next")
        sultan.table_screen.dispatcher.catch_up()
        await sultan.press("n")
    assert shown("t")["round"] == 3
