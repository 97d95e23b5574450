"""Whole games, played by keyboard from end to end."""

import os
import re
from pathlib import Path

import pytest

from djinn_rules.core.combatant import Bonus
from djinn_rules.tales.state import tales_of
from djinn_saves.storage import folder
from djinn_tui.session.game import OpenGame
from tests.campaign import PARTY, a_week_passes
from tests.keyboard import player, playing
from tests.kit import ROOT, Sultan, djinn

TRIO = [f"add {name} hero skill=3 strength=3 grace=3" for name in ("Hassan", "Layla", "Idris")]
PLANS = [f"prepare Roof add {name} foe skill=3 strength=3 grace=3" for name in ("Rashid", "Omar")]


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
        await sultan.press("f", " ", " ")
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
        await sultan.press("<enter>", "archer", "<enter>", "<up>", "<up>", "y", "<enter>")
        await sultan.press("count", "<enter>", "Hoofbeats", "<down>", "1", "<down>", "g", "<enter>")
        await sultan.press("note", "<enter>", "The vizier paid them.", "<enter>")
        await sultan.settle()
        assert "Archer (hidden)" in await sultan.sees() and "heroes win" in await sultan.sees()
        with Terminal([DJINN, "watch", str(folder.saves()[0])], (100, 30)) as watcher:
            watcher.wait_for("Layla")
            await sultan.press("bring", "<enter>", " ")
            watcher.wait_for("Hoofbeats 1 left")
            await sultan.press("5161")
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


@playing
async def test_a_melee_is_amended_rested_chased_and_pressed_on(table):
    async with player(table("swordplay", *TRIO, *PLANS, "prepare Gate add Zayd foe")) as sultan:
        await sultan.press("<up>")
        assert await sultan.press("B") == 1
        assert [who.name for who in sultan.table.bench] == ["Idris"]
        assert "Roof comes to the table" in await sultan.sees()
        await sultan.press("  ", "6161", "6161", " ", "33")
        assert (sultan["Rashid"].scratches, sultan["Omar"].scratches) == (1, 1)

        keys = await sultan.press("x4", "<enter>", "1616")
        assert "Hassan is scratched, not Rashid" in await sultan.sees()
        assert keys + await sultan.press("<enter>") == 4 + len("1616")
        assert [who.scratches for who in sultan.table.characters] == [1, 0, 0, 1]

        sultan.session.select(sultan["Hassan"])
        assert await sultan.press("#2") == 2
        assert sultan.table.rounds_to_recover(sultan["Hassan"]) == 2
        assert not sultan.session.typed
        await sultan.press("#r")
        assert sultan.table.rounds_to_recover(sultan["Hassan"]) == 6

        before = sultan.table
        await sultan.press("r", "<enter>", "E ", "S", "<escape>")
        assert sultan.table is before

        await sultan.press("n")
        sultan.session.select(sultan["Omar"])
        await sultan.press("f16", "n")
        sultan.session.select(sultan["Layla"])
        await sultan.press("G61")
        assert sultan["Omar"].status == "fighting"

        for name in ("Omar", "Rashid"):
            sultan.session.select(sultan[name])
            await sultan.press("y ")
        await sultan.press(" ", "press on into", "<enter>")
        assert sultan["Hassan"].scratches == 1 and sultan.table.scene == "Gate"
        sultan.session.select(sultan["Zayd"])
        await sultan.press("y  ", "k", "<enter>")
        assert [who.name for who in sultan.table.bench] == ["Idris", "Zayd"]
        assert sultan["Hassan"].scratches == 0
        screen = await sultan.sees()
        assert "Idris" in screen and "Zayd" in screen
        await sultan.press("p")
        assert (await sultan.sees()).count("played") == 2


@playing
async def test_improvised_deeds_are_recapped_a_week_later(tmp_path):
    path = tmp_path / "bazaar.json"
    async with player(Sultan("swordplay", *PARTY).on_disk(path)) as sultan:
        await sultan.press("P", "The Bazaar", "<enter>", "M", " ", "Who is the beggar?", "<enter>")
        assert "bestiary" in await sultan.sees()  # One thread leaves the Sultan's footer alone.
        await sultan.select("Jafar")
        await sultan.press("e", "<up>", "<up>", "<up>")
        builder = sultan.app.screen
        builder.form.go_to(builder.fields.more)
        await sultan.press(" ", *["<down>"] * 30)
        builder.form.go_to(builder.fields.others["about"])
        await sultan.press("Wants the lamp", "<enter>")
        await sultan.press("B", " ")
        assert "Yet to attack" in await sultan.sees()

        # Skill 4 against 3, and then 6 against 3.
        await sultan.select("Hassan")
        before = sultan.session.chances
        assert await sultan.press("+2") == 2
        assert sultan["Hassan"].bonus == Bonus(2)
        assert "+2 next roll" in await sultan.sees()
        assert next(iter(sultan.session.chances.values())) > next(iter(before.values()))

        assert await sultan.press("!", "<enter>") == 2
        assert str(sultan.session.waiting).startswith("stunt Hassan grace")
        await sultan.press("6161")
        assert sum(who.harm for who in sultan.table.characters if who.side == "foes") == 1
        assert sultan.table.has_acted(sultan["Hassan"])
        assert sultan["Hassan"].bonus is None

        await sultan.select("Zubaida")
        assert await sultan.press("z", "p", "<enter>") == 3
        assert "✓ Zubaida" in await sultan.sees()

        await sultan.select("Jafar")
        assert "Wants the lamp" in await sultan.sees()
        assert await sultan.press("z", " ") == 2
        assert sultan.session.waiting.verb == "attack"  # His sword, though Bolt is better.
        await sultan.press("<escape>", "<escape>", "<escape>")
        assert sultan.app.screen is sultan.table_screen

        await sultan.select("Guard 2")
        assert await sultan.press("Y", " ") == 2
        assert sultan["Guard 2"].side == "heroes"
        assert "side: heroes" in await sultan.sees()

        for name in ("Guard 1", "Jafar"):
            await sultan.select(name)
            await sultan.press("y ")
        await sultan.press(" ")
        assert [who.name for who in sultan.table.bench] == ["Jafar"]  # With no question asked.

        await sultan.press("p", "The Palace", "<enter>", "who c", "<enter>")
        await sultan.press("jaf", " ", "zub", " ", "<enter>")
        assert "Coming on: Jafar; sitting out: Zubaida." in await sultan.sees()
        await sultan.press("<escape>", "q")

    a_week_passes(path)
    async with player(OpenGame.open(path, forgiving=True)) as sultan:
        screen = await sultan.sees()
        for told in (
            "The Bazaar: The heroes won in round 1",
            "Wants the lamp",
            "Who is the beggar?",
        ):
            assert told in screen
        assert "The Palace: coming on: Jafar" in screen
        steps = len(sultan.session.game.save.history)
        await sultan.press(" ")
        assert sultan.app.screen is sultan.table_screen
        assert len(sultan.session.game.save.history) == steps

        await sultan.press(" ")
        assert {who.name for who in sultan.table.characters} == {"Hassan", "Guard 2", "Jafar"}

    for printed in (djinn("recap", path, "--players"), djinn("export", path, "--players")):
        assert "The beggar" in printed.stdout
        for secret in ("Jafar", "lamp", "Palace", "Who is"):
            assert secret not in printed.stdout
