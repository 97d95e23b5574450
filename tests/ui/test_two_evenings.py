"""A Sultan who says yes to the players, and comes back a week later. All of it is by key."""

import os
import time

import pytest

from djinn_rules.core.table import Bonus
from djinn_tui.session.game import OpenGame
from djinn_tui.ui.screens.duel import OWN
from djinn_tui.ui.screens.table.action import Action, bindings
from tests.keyboard import player, playing
from tests.kit import CONFLICT, DUEL, Sultan, djinn

PARTY = (
    "add Hassan hero skill=4 strength=3 grace=5",
    "add Zubaida hero skill=5 strength=4",
    "add Guard guard count=2",
    'add Jafar foe skill=5 strength=3 sorcery=5 spells=bolt alias="The beggar"',
    "bench Jafar",
)


async def keys_for(sultan, *words):
    before = sultan.pressed
    await sultan.press(*words)
    return sultan.pressed - before


async def select(sultan, name):
    while sultan.session.selected.name != name:
        await sultan.press("<down>")


def a_week_passes(path):
    then = time.time() - 7 * 24 * 3600
    os.utime(path, (then, then))


@playing
async def test_two_evenings(tmp_path):
    path = tmp_path / "bazaar.json"
    async with player(Sultan("swordplay", *PARTY).on_disk(path)) as sultan:
        await sultan.press("P", "The Bazaar", "<enter>", "M", " ", "Who is the beggar?", "<enter>")
        assert "bestiary" in await sultan.sees()  # One thread leaves the Sultan's footer alone.
        await select(sultan, "Jafar")
        await sultan.press("e", "<up>", "<up>", "<up>")
        builder = sultan.app.screen
        builder.form.go_to(builder.fields.more)
        await sultan.press(" ", *["<down>"] * 30)
        builder.form.go_to(builder.fields.others["about"])
        await sultan.press("Wants the lamp", "<enter>")
        await sultan.press("B", " ")
        assert "Yet to attack" in await sultan.sees()

        # Skill 4 against 3, and then 6 against 3.
        await select(sultan, "Hassan")
        before = sultan.session.chances
        assert await keys_for(sultan, "+2") == 2
        assert sultan["Hassan"].bonus == Bonus(2)
        assert "+2 next roll" in await sultan.sees()
        assert next(iter(sultan.session.chances.values())) > next(iter(before.values()))

        assert await keys_for(sultan, "!", "<enter>") == 2
        assert str(sultan.session.waiting).startswith("stunt Hassan grace")
        await sultan.press("61")
        assert sum(who.harm for who in sultan.table.characters if who.side == "foes") == 1
        assert sultan.table.has_acted(sultan["Hassan"])
        assert sultan["Hassan"].bonus is None

        await select(sultan, "Zubaida")
        assert await keys_for(sultan, "z", "p", "<enter>") == 3
        assert "✓ Zubaida" in await sultan.sees()

        await select(sultan, "Jafar")
        assert "Wants the lamp" in await sultan.sees()
        assert await keys_for(sultan, "z", " ") == 2
        assert sultan.session.waiting.verb == "attack"  # His sword, though Bolt is better.
        await sultan.press("<escape>", "<escape>", "<escape>")
        assert sultan.app.screen is sultan.table_screen

        await select(sultan, "Guard 2")
        assert await keys_for(sultan, "Y", " ") == 2
        assert sultan["Guard 2"].side == "heroes"
        assert "side: heroes" in await sultan.sees()

        for name in ("Guard 1", "Jafar"):
            await select(sultan, name)
            await sultan.press("y")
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


@pytest.mark.parametrize("key", ["q", "<ctrl+p>", "<ctrl+c>", "<escape>", "u", "3"])
@playing
async def test_the_key_that_leaves_the_recap_does_nothing_else(tmp_path, key):
    game = Sultan("swordplay", *DUEL).on_disk(tmp_path / "duel.json")
    a_week_passes(game.file.path)
    async with player(game) as sultan:
        assert "The story so far" in await sultan.sees()
        await sultan.press(key)
        await sultan.sees()
        assert sultan.app.screen is sultan.table_screen
        assert sultan.app.return_code is None
        assert (len(game.save.history), game.save.draft) == (len(DUEL), None)


@playing
async def test_a_bonus_keeps_the_dice_that_are_in_and_other_keys_drop_it(tmp_path):
    async with player(Sultan("djinn", *CONFLICT).on_disk(tmp_path / "a.json")) as sultan:
        await sultan.press("+", " ", "-", "<escape>", "+", "5")
        assert "-3 to 3" in (await sultan.sees()).replace("−", "-").replace("+", "")
        assert len(sultan.session.game.save.history) == len(CONFLICT)
        await sultan.press("!", "<enter>", "-1")
        assert sultan["Zahra"].bonus == Bonus(-1)
        assert sultan.session.waiting.verb == "stunt"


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
async def test_escape_goes_back_one_dialog_at_a_time(tmp_path):
    game = Sultan("swordplay", *PARTY, "prepare Docks add Corsair foe")
    async with player(game.on_disk(tmp_path / "a.json")) as sultan:
        await sultan.press("p", " ")
        assert (await sultan.sees()).count("Corsair") == 2  # In the summary, and its one row.
        await sultan.press(" ", " ")
        for title in ("Add: ", "Bestiary", "Docks", "Prepared encounters"):
            assert f"─ {title}" in await sultan.sees()
            await sultan.press("<escape>")
        assert sultan.app.screen is sultan.table_screen


@playing
async def test_the_bestiary_says_how_many_make_a_fair_fight(tmp_path):
    """Like against like is an even fight, so four heroes want three or four of their own sort."""
    party = Sultan("swordplay", "add Friend guard side=heroes count=4")
    async with player(party.on_disk(tmp_path / "a.json")) as sultan:
        await sultan.press("b", "guard")
        await sultan.settle()
        row = next(row for row in (await sultan.sees()).splitlines() if " Guard " in row)
        assert "4 are fair" in row


@pytest.mark.parametrize("word", ["attack", "sword", "bonus", "stunt", "pass"])
@playing
async def test_the_palette_finds_the_words_that_a_sultan_tries(tmp_path, word):
    async with player(Sultan("swordplay", *DUEL).on_disk(tmp_path / "a.json")) as sultan:
        assert any(word in entry.title.lower() for entry in sultan.table_screen.offers())


@pytest.mark.parametrize("keys", [{"key": "n"}, {"key": "Q", "also": "r"}, {"key": "3"}])
def test_two_actions_cannot_share_a_key(keys):
    with pytest.raises(ValueError, match="More than one action"):
        bindings([*OWN, Action(group="Fighting", title="Trial", act=print, **keys)])
