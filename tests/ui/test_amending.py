"""The dialog that amends a past step."""

import re

import pytest

from tests.keyboard import player, playing
from tests.kit import DUEL


@pytest.mark.parametrize("roll", ["low", "sum"])
@pytest.mark.parametrize("hand", ["note Both typed", "hand Rashid bold"])
@playing
async def test_the_dice_that_amend_recalls_give_the_same_step(table, roll, hand):
    async with player(table("swordplay", *DUEL, hand, "attack Hassan", roll=roll)) as sultan:
        before = [roll.die for roll in sultan.session.recent(1)[0].facts[0].rolls]
        await sultan.press("x", "<enter>")
        await sultan.press(re.search(r"They were (\d+)", await sultan.sees())[1], "<enter>")
        assert sultan.session.last.step.replaces == 1
        step = sultan.session.recent(1)[0]
        assert [roll.die for roll in step.facts[0].rolls] == before
        assert "left over" not in await sultan.sees()


@playing
async def test_an_amendment_that_leaves_a_fate_owed_keeps_the_later_steps(table):
    fight = ("add Omar foe", "scratch Rashid", "next", "attack Hassan Rashid dice=6116", "next")
    async with player(table("swordplay", *DUEL, *fight)) as sultan:
        await sultan.press("x2", "<enter>", "61616", "<enter>")
        assert (sultan["Rashid"].status, sultan.table.round) == ("disarmed", 3)
