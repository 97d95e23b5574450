"""Space, the full stop and typed dice, at the prompt."""

import pytest

from djinn_rules.core.combatant import Bonus
from djinn_rules.core.verdict import winner_of
from tests.keyboard import player, playing
from tests.kit import CONFLICT, DUEL, FIGHTS, Sultan


@playing
async def test_extra_full_stops_stay_out_of_dialogs_and_space_takes_the_fate(table):
    game = table("swordplay", *DUEL, "set Hassan skill=6 strength=7", "set Rashid skill=1")
    async with player(game) as sultan:
        await sultan.press("." * 30)
        assert sultan.app.screen is sultan.table_screen and sultan.table.defeated
        await sultan.press(" ", "...")
        assert "Type to search" not in await sultan.sees()
        await sultan.press(" ", "...")
        assert sultan["Rashid"].status == "disarmed" and sultan.table.running


@playing
async def test_initiative_typed_before_another_arrives_is_kept(table):
    async with player(table("djinn", *CONFLICT[:2])) as sultan:
        await sultan.press("6", "<up>", "c", "12")
        assert [who.name for who in sultan.table.order] == ["Zahra", "Zahra 2", "Drake"]


@playing
async def test_arabic_indic_digits_are_dice(table):
    async with player(table("swordplay", *DUEL)) as sultan:
        await sultan.press("٦١۶۱")
        assert sultan["Rashid"].scratches == 1


@playing
async def test_a_hidden_foe_acts_on_its_turn_by_the_key_that_the_prompt_names(fight):
    async with player(fight("djinn", "set Drake hidden=yes", "next")) as sultan:
        assert "Drake passes (hidden: t chooses a target)" in await sultan.sees()
        await sultan.press("t", "<enter>")
        assert "Drake attacks Zahra" in await sultan.sees()


@playing
async def test_a_run_can_be_stopped_and_its_quiet_stretch_opened(fight):
    async with player(fight("djinn", "set Drake limit=99 fire=1")) as sultan:
        await sultan.press("F", "<escape>")
        assert "Stopped by hand" in await sultan.sees() and winner_of(sultan.table) is None
        await sultan.press("u", "F", " ")
        assert winner_of(sultan.table) == "heroes"
        await sultan.press("l")
        rows = (await sultan.sees()).splitlines()[:-1]
        up = next(back for back, row in enumerate(reversed(rows)) if "▸" in row)
        await sultan.press(*["<up>"] * up, "<enter>")
        assert "▾ Nothing comes of" in await sultan.sees()


@pytest.mark.parametrize("game", FIGHTS)
@playing
async def test_space_offers_a_lone_runner_the_way_back(fight, game):
    async with player(fight(game, "hand foes")) as sultan:
        await sultan.press("f .")
        screen = await sultan.sees()
        assert "until someone returns" in screen and "returns (or E ends the encounter)" in screen
        await sultan.press(" ")
        assert sultan.table.characters[0].status == "fighting"


@playing
async def test_space_neither_attacks_the_hidden_nor_selects_the_dead(fight):
    game = fight("swordplay", "set Rashid hidden=yes", "set Hassan status=slain", "add Layla hero")
    async with player(game) as sultan:
        assert "Begin round 2" in await sultan.sees()
        assert sultan.session.selected.name != "Hassan"


@playing
async def test_a_bonus_keeps_the_dice_that_are_in_and_other_keys_drop_it(tmp_path):
    async with player(Sultan("djinn", *CONFLICT).on_disk(tmp_path / "a.json")) as sultan:
        await sultan.press("+", " ", "-", "<escape>", "+", "5")
        assert "-3 to 3" in (await sultan.sees()).replace("−", "-").replace("+", "")
        assert len(sultan.session.game.save.history) == len(CONFLICT)
        await sultan.press("!", "<enter>", "-1")
        assert sultan["Zahra"].bonus == Bonus(-1)
        assert sultan.session.waiting.verb == "stunt"
