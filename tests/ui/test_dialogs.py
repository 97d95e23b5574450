"""How forms, menus and the command line take keys."""

import pytest

from tests.campaign import PARTY, a_week_passes
from tests.keyboard import player, playing
from tests.kit import CONFLICT, DUEL, Sultan


@playing
async def test_enter_accepts_a_suggestion(table):
    async with player(table("swordplay", *DUEL)) as sultan:
        await sultan.press("C", "<enter>", "T", "<enter>")
        assert sultan["Hassan"].conditions[0].name == "Dazzled"
        assert sultan.table.countdowns[0].name == "The guards arrive"


@playing
async def test_text_is_edited_with_textuals_own_keys(table):
    async with player(table("swordplay", *DUEL)) as sultan:
        await sultan.press("m", "the gate", "<ctrl+left>", "old ", "<ctrl+c>", "<enter>")
        assert "Note: the old gate" in await sultan.sees()
        await sultan.press(":", "note ab")
        await sultan.pilot.click("Input", offset=(6, 0))
        await sultan.press("-", "<enter>")
        assert "Note: a-b" in await sultan.sees()


@playing
async def test_the_words_of_a_refused_wish_are_not_keys(table):
    async with player(table("djinn", *CONFLICT, "next")) as sultan:
        before = sultan.table
        await sultan.press("w", "Shield Ali and End it, quick")
        assert "Drake's turn" in await sultan.sees()
        await sultan.press("<enter>")
        assert sultan.table is before and sultan.app.screen is sultan.table_screen


@pytest.mark.parametrize(
    ("keys", "name", "hits", "fire"),
    [(["<enter>", "1"], "Zahra", 0, 4), (["<down>", "<right>", "<enter>", "16"], "Drake", 0, 3)],
)
@playing
async def test_a_granted_wish_offers_its_likely_effect(table, keys, name, hits, fire):
    async with player(table("djinn", *CONFLICT, "hit Zahra")) as sultan:
        await sultan.press("w", *keys, "<enter>")
        assert (sultan[name].hits, sultan[name].element("fire")) == (hits, fire)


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
async def test_the_command_line_completes_recalls_and_asks_for_missing_dice(fight):
    async with player(fight("swordplay")) as sultan:
        await sultan.press(":", "att", "<tab>", "Ha", "<tab>", "Rsh", "<enter>")
        assert "Did you mean Rashid?" in await sultan.sees()
        await sultan.press(":", "<up>", "<ctrl+w>", "R", "<tab>", "dice=61", "<enter>")
        assert "Hassan's lower die for Strength" in await sultan.sees()
        await sultan.press("61")
        assert sultan["Rashid"].scratches == 1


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
