"""A saga, played by its keys."""

import asyncio
import re

import pytest

from djinn_tui.text.panels.courses import courses_view
from tests.keyboard import player, playing
from tests.kit import Sultan
from tests.rules.test_sagas import SCHEME, begun, quests, saga, win


@playing
async def test_the_quick_start_offers_a_saga_which_remembers_a_retired_hero(home):
    win(quests(begun("djinn", "rain"), *[SCHEME] * 9).play("choose 1")).play("retire").on_disk(
        home / "old.json"
    )
    async with player() as solo:
        await solo.press("s", "<up>", "<right>", "<enter>", "<end>")
        await solo.settle()
        screen = await solo.sees()
        assert solo.table.title.startswith("The Saga of") and "If left:" in screen
        assert saga(solo).friends == ("Hero",) and "Zalzal" not in screen


@playing
async def test_a_gift_is_listed_and_spent_by_its_key(home):
    sultan = quests(begun(), SCHEME).play("choose 1", "choose 1", "set Hero scratches=1")
    (gift,) = saga(sultan).gifts
    async with player(sultan.on_disk(home / "s.json")) as solo:
        assert f"0 Spend {gift.name}" in await solo.sees()
        await solo.press("0", "<enter>")
        assert not saga(solo).gifts


@playing
async def test_the_quick_start_says_what_a_hero_is_no_good_at_only_for_a_saga(home):
    Sultan("djinn", "add Hot djinn fire=5 sand=1 stone=2 glass=1 wish=3").on_disk(home / "h.json")
    async with player() as solo:
        await solo.press("s", "<down>", "<down>", "<left>")
        screen = await solo.sees()
        assert "Hot: Fire 5" in screen and "hardly" not in screen
        await solo.press("<down>", "<down>", "<right>")
        assert "Hot will hardly win a saga's riddles or races." in await solo.sees()


@playing
async def test_a_crowded_finale_is_shown_before_its_figures_which_are_those_of_the_json(home):
    sultan = quests(begun(name="road"), *[SCHEME] * 9)
    weighing = asyncio.Event()
    async with player(sultan.on_disk(home / "s.json")) as solo:
        await solo.press("<end>")
        await solo.settle()
        screen = await solo.sees()
        for choice in sultan.view["tale"]["choices"]:
            assert re.search(r"\((.*)\)$", choice)[1] in screen

        worker = solo.table_screen.figures.worker
        ask = worker.ask

        async def held_back(*question):
            await weighing.wait()
            return await ask(*question)

        worker.ask = held_back
        await solo.pilot.press("1")
        assert len(re.findall("  … *$", await solo.sees(), re.MULTILINE)) >= 2
        weighing.set()
        await solo.settle()
        shown = re.findall(r" [<>]?(\d+)% *$", await solo.sees(), re.MULTILINE)
        wins = [each["win"] for each in courses_view(solo.table)]
        assert list(map(int, shown)) == pytest.approx([100 * win for win in wins], abs=1)


@playing
async def test_the_gift_menu_has_its_figures_while_a_roll_is_half_typed(home):
    sultan = quests(begun(), SCHEME).play("choose 1", "choose 1", "set Hero scratches=1")
    async with player(sultan.on_disk(home / "s.json")) as solo:
        await solo.press("1", "0")
        assert solo.session.waiting and re.search(r"Spend .* wins [<>]?\d+%", await solo.sees())
