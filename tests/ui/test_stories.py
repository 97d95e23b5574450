"""Whole evenings, by keyboard."""

import os
import re
from pathlib import Path

import pytest

from djinn_rules.tales.state import tales_of
from djinn_saves.storage import folder
from tests.keyboard import player, playing
from tests.kit import ROOT


@playing
async def test_a_djinn_story_from_an_empty_home_screen():
    async with player() as sultan:
        await sultan.press("n", "<down>", "Dunes", "<enter>", "a", "Zahra", "<enter>", "1")
        screen = await sultan.sees()
        assert "Fire 1 can never hit" in screen and "3 points left" in screen
        await sultan.press("<enter>")
        assert "has 9 points" in await sultan.sees()
        await sultan.press("<up>", "42213", "<enter>")
        await sultan.press(" ", "Drake", "<enter>", "4221", "2", "<enter>", "61")
        assert "white under Fire 4, red above Sand 2, then red above Stone 2" in await sultan.sees()
        await sultan.press("333", "66", "w", "Sleep", "<down>", "<right>", "<enter>")
        assert "back-handed 50%" in await sultan.sees()
        await sultan.press("24", "<enter>")
        assert "Wish Token" in await sultan.sees() and sultan["Drake"].element("fire") == 3
        await sultan.press("c", "1", "n", "n", "35", "<backspace>", "3", "q")
    async with player() as sultan:
        assert "Zahra v Drake and Drake 2" in await sultan.sees()
        await sultan.press("<enter>")
        assert "red die against Stone:  3   3  _" in await sultan.sees()
        await sultan.press("3")
        assert sultan["Drake"].status == "out"
        await sultan.press(">>")
        assert "Victory for the heroes" in await sultan.sees()
        await sultan.press(" ", "S", "e", "5", "<enter>")
        assert (sultan.table.story, sultan["Zahra"].fire, sultan["Zahra"].experience) == (2, 5, 0)
        assert [who.name for who in sultan.table.characters] == ["Zahra"]


@playing
async def test_a_swordplay_story_from_an_empty_home_screen():
    async with player() as sultan:
        await sultan.press("n", "<right>", "<enter>", "a", "Hassan", "<enter>", "344", "<enter>")
        await sultan.press(" ", "Rashid", "<enter>", "332", "<enter>", " ", "1413")
        await sultan.settle()
        screen = await sultan.sees()
        assert "▱▱▱▱▱▱  6 left  ↻" in screen and "better to run" in screen
        await sultan.press("f", "<enter>", " ")
        assert "a clean escape" in await sultan.sees()
        await sultan.press("16")
        assert "6 left  ↻" in await sultan.sees()
        await sultan.press("nnn")
        assert "▰▰▱▱▱▱  4 left" in await sultan.sees()
        await sultan.press("r")
        assert "Hassan recovers" in await sultan.sees() and sultan.table.round == 9
        await sultan.press("f", "6161", " ", "6161")
        assert "Die + Skill: 4 or less slain" in await sultan.sees()
        await sultan.press("3", " ", "w", "<enter>")
        assert sultan["Rashid"].status == "wounded"
        await sultan.press("uU", " ", "<enter>", "S")
        assert (sultan.table.story, len(sultan.table.characters)) == (2, 1)


@playing
async def test_the_manuals_first_fight():
    text = (ROOT / "docs/sultans-guide.md").read_text(encoding="utf-8").split("![")[0]
    keys = re.findall("`(.+?)`", text)
    keys = [f"<{key.lower()}>" if key in ("Enter", "Right", "Space") else key for key in keys]
    async with player() as sultan:
        await sultan.press(*keys[: keys.index("q") + 1])
    async with player() as sultan:
        await sultan.press(*keys[keys.index("q") + 1 :])
        assert sultan.table.story == 2
        assert "Guard is disarmed" in await sultan.sees()


@pytest.mark.parametrize("game", ["djinn", "swordplay"])
@playing
async def test_a_solo_tale_from_the_quick_start(game):
    async with player(seed=3) as solo:
        await solo.press(
            "s", *["<right>"] * (game == "swordplay"), "<down>", "<down>", "<down>", "e"
        )
        await solo.press(*["<down>", "n"] * (game == "swordplay"), "<enter>")
        await solo.press("o", "Is it a trap?", "<enter>", "m", "I smell one.", "<enter>")
        for _ in range(600):
            if solo.table.story == 2:
                break
            asks = solo.session.next.needs and not solo.session.waiting
            await solo.press(*([" ", "<enter>"] if asks else " "))
        assert solo.table.story == 2 and solo.table.game == game
        hero = solo.table.characters[0]
        assert game == "swordplay" or hero.experience == 1
        await solo.press("X", "<enter>")
    (chronicle,) = (path.read_text(encoding="utf-8") for path in Path().glob("*.md"))
    assert tales_of(solo.table).tale.ending and tales_of(solo.table).script.title in chronicle
    assert "Is it a trap?" in chronicle and "> I smell one." in chronicle


@pytest.mark.skipif(os.name == "nt", reason="Needs a pty.")
@playing
async def test_a_prepared_ambush_with_a_second_process_watching():
    from scripts.terminal import DJINN, Terminal

    async with player() as sultan:
        await sultan.press("n", "<right>", "<enter>", "a", "Layla", "<enter>", "454", "<enter>")
        await sultan.press("p", "Ambush", "<enter>")
        await sultan.press("<enter>", "sorcerer", "<enter>", "<enter>")
        await sultan.press("<enter>", "archer", "<enter>", "<up>", "y", "<enter>")
        await sultan.press("count", "<enter>", "Hoofbeats", "<down>", "1", "<down>", "g", "<enter>")
        await sultan.press("note", "<enter>", "The vizier paid them.", "<enter>")
        await sultan.settle()
        assert "Archer (hidden)" in await sultan.sees() and "heroes win" in await sultan.sees()
        with Terminal([DJINN, "watch", str(folder.saves()[0])], (100, 30)) as watcher:
            watcher.wait_for("Layla")
            await sultan.press("bring", "<enter>", " ")
            watcher.wait_for("Hoofbeats 1 left")
            await sultan.press("51")
            watcher.wait_for("Sorcerer casts Bolt on Layla")
            watcher.wait_for("6 left")
            await sultan.press("16", "n")
            watcher.wait_for("Guard")
            await sultan.press("<down>", "11")
            assert "Archer shoots at Layla" in await sultan.sees()
            await sultan.press("n")
            watcher.wait_for("Round 3")
            for secret in (b"Archer", b"vizier", b"Ambush", b"+3=", b"%"):
                assert secret not in watcher.raw
            await sultan.press("<down>", "V")
            watcher.wait_for("Archer")
            watcher.send("q")
            assert watcher.wait_for_exit() == 0
