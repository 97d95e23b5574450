"""An untidy table, by keyboard."""

import asyncio
import re

import pytest

from djinn_tui.session.game import OpenGame
from tests.keyboard import player, playing
from tests.kit import CONFLICT, DUEL, Sultan

PARTY = [f"add {name} hero skill=3 strength=3 grace=3" for name in ("Hassan", "Layla", "Idris")]
PLANS = [f"prepare Roof add {name} foe skill=3 strength=3 grace=3" for name in ("Rashid", "Omar")]


def game(name, *commands, **rules):
    return Sultan(name, *commands, **rules).on_disk("evening.json")


async def cost(sultan, *keys):
    before = sultan.pressed
    await sultan.press(*keys)
    return sultan.pressed - before


@playing
async def test_an_untidy_evening():
    async with player(game("swordplay", *PARTY, *PLANS, "prepare Gate add Zayd foe")) as sultan:
        await sultan.press("<up>")
        assert await cost(sultan, "B") == 1
        assert [who.name for who in sultan.table.bench] == ["Idris"]
        assert "Roof comes to the table" in await sultan.sees()
        await sultan.press("  ", "6161", "6161", " ", "33")
        assert (sultan["Rashid"].scratches, sultan["Omar"].scratches) == (1, 1)

        keys = await cost(sultan, "x4", "<enter>", "1616")
        assert "Hassan is scratched, not Rashid" in await sultan.sees()
        assert keys + await cost(sultan, "<enter>") == 4 + len("1616")
        assert [who.scratches for who in sultan.table.characters] == [1, 0, 0, 1]

        sultan.session.select(sultan["Hassan"])
        assert await cost(sultan, "#2") == 2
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
            await sultan.press("y")
        assert "Press u to undo" in await sultan.sees()
        await sultan.press(" ", "press on into", "<enter>")
        assert sultan["Hassan"].scratches == 1 and sultan.table.scene == "Gate"
        sultan.session.select(sultan["Zayd"])
        await sultan.press("y ", "k", "<enter>")
        assert [who.name for who in sultan.table.bench] == ["Idris", "Zayd"]
        assert sultan["Hassan"].scratches == 0
        screen = await sultan.sees()
        assert "Idris" in screen and "Zayd" in screen
        await sultan.press("p")
        assert (await sultan.sees()).count("played") == 2


@playing
async def test_the_words_of_a_refused_wish_are_not_keys():
    async with player(game("djinn", *CONFLICT, "next")) as sultan:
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
async def test_a_granted_wish_offers_its_likely_effect(keys, name, hits, fire):
    async with player(game("djinn", *CONFLICT, "hit Zahra")) as sultan:
        await sultan.press("w", *keys, "<enter>")
        assert (sultan[name].hits, sultan[name].element("fire")) == (hits, fire)


@playing
async def test_initiative_typed_before_another_arrives_is_kept():
    async with player(game("djinn", *CONFLICT[:2])) as sultan:
        await sultan.press("6", "c", "12")
        assert [who.name for who in sultan.table.order] == ["Zahra", "Zahra 2", "Drake"]


@playing
async def test_a_countdown_is_lengthened_by_arrows():
    async with player(game("swordplay", *DUEL, "countdown Fire 2")) as sultan:
        await sultan.press("#", "<right>", "<right>", "<enter>")
        assert sultan.table.countdowns[0].ends_after_round == 5


@playing
async def test_a_timer_set_in_mid_roll_keeps_the_dice_and_can_be_a_whole_sides():
    cast = (*DUEL, "add Omar foe", "condition foes Smoke rounds=2")
    async with player(game("swordplay", *cast)) as sultan:
        await sultan.press("6#5")
        assert sultan.session.typed == "6"
        assert [sultan[n].conditions[0].ends_after_round for n in ("Rashid", "Omar")] == [5, 5]


@pytest.mark.parametrize("roll", ["low", "sum"])
@pytest.mark.parametrize("hand", ["note Both typed", "hand Rashid bold"])
@playing
async def test_the_dice_that_amend_recalls_give_the_same_step(roll, hand):
    async with player(game("swordplay", *DUEL, hand, "attack Hassan", roll=roll)) as sultan:
        before = [roll.die for roll in sultan.session.recent(1)[0].facts[0].rolls]
        await sultan.press("x", "<enter>")
        await sultan.press(re.search(r"They were (\d+)", await sultan.sees())[1], "<enter>")
        assert sultan.session.last.step.replaces == 1
        step = sultan.session.recent(1)[0]
        assert [roll.die for roll in step.facts[0].rolls] == before
        assert "left over" not in await sultan.sees()


@playing
async def test_an_amendment_that_leaves_a_fate_owed_keeps_the_later_steps():
    fight = ("add Omar foe", "scratch Rashid", "next", "attack Hassan Rashid dice=6116", "next")
    async with player(game("swordplay", *DUEL, *fight)) as sultan:
        await sultan.press("x2", "<enter>", "61616", "<enter>")
        assert (sultan["Rashid"].status, sultan.table.round) == ("disarmed", 3)


@playing
async def test_a_villain_can_be_kept_while_pressing_on():
    async with player(game("swordplay", *DUEL, "prepare Gate add Z foe", "yield Rashid")) as sultan:
        await sultan.press(" ", "press on, with", "<enter>")
        assert [who.name for who in sultan.table.everyone] == ["Hassan", "Z", "Rashid"]
        assert sultan.table.running and sultan.table.bench


@playing
async def test_no_condition_is_dropped_from_a_narrow_row_without_a_mark():
    hexes = [f'condition Hassan "Long hex {n}" skill=-1 grace=-1 rounds=2' for n in range(6)]
    async with player(game("swordplay", *DUEL, "add Omar foe", *hexes)) as sultan:
        row = next(row for row in (await sultan.sees()).splitlines() if "Hassan" in row)
        assert row.count("(3 left)") + int(re.search(r"& (\d) more", row)[1]) == 6


@playing
async def test_the_log_reads_on_from_its_beginning():
    notes = [f"note Line {number}." for number in range(150)]
    async with player(game("swordplay", *DUEL, *notes)) as sultan:
        await sultan.press("l", "<home>")
        assert "Hassan joins" in await sultan.sees()
        seen = ""
        for _ in range(9):
            await sultan.press(" ")
            seen += await sultan.sees()
        assert all(f"Line {number}." in seen for number in range(20, 150))
        await sultan.press("<home>", "<end>")
        assert "Line 149." in await sultan.sees()


@playing
async def test_the_full_log_has_a_notes_new_words_and_can_be_searched():
    async with player(game("swordplay", *DUEL, "note Dusk", "reword 1 Dawn")) as sultan:
        for key in ("l", "<home>"):
            await sultan.press(key)
            assert "Dawn" in await sultan.sees() and "Dusk" not in await sultan.sees()
        await sultan.press("/")
        assert "The journal" in await sultan.sees()


@playing
async def test_arabic_indic_digits_are_dice():
    async with player(game("swordplay", *DUEL)) as sultan:
        await sultan.press("٦١۶۱")
        assert sultan["Rashid"].scratches == 1


@playing
async def test_another_writers_step_appears_by_itself():
    async with player(opened := game("swordplay", *DUEL)) as sultan:
        await sultan.settle()
        OpenGame.open(opened.file.path).do_line("add Nadia hero")
        async with asyncio.timeout(30):
            while "Nadia" not in await sultan.sees():
                await asyncio.sleep(0.01)


@pytest.mark.parametrize(
    ("before", "after"), [("", "d"), ("", "u"), ("", " "), ("s", "<enter>"), ("t", "<enter>")]
)
@playing
async def test_what_was_meant_for_the_old_table_does_nothing(before, after):
    async with player(opened := game("swordplay", *DUEL, "add Omar foe")) as sultan:
        await sultan.settle()
        sultan.app.workers.cancel_group(sultan.table_screen, "follow")  # The key is the quicker.
        await sultan.press(before)
        other = OpenGame.open(opened.file.path)
        other.do_line("remove Hassan")
        await sultan.press(after)
        assert "another window" in await sultan.sees()
        assert OpenGame.open(opened.file.path).table == other.table


@playing
async def test_another_writers_step_does_not_shift_an_amendment_onto_the_wrong_one():
    async with player(opened := game("swordplay", *DUEL, "attack Hassan dice=6161")) as sultan:
        await sultan.press("xd")
        OpenGame.open(opened.file.path).do_line("note Keep this")
        await sultan.press("<enter>", "<enter>")
        assert "another window" in await sultan.sees()
        assert sultan.session.recent(1)[0].facts[0].text == "Keep this"
