"""Fleeing and yielding, which must land on the hero who says so."""

import pytest

from djinn_tui.session.game import OpenGame
from tests.keyboard import player, playing
from tests.kit import CONFLICT

PARTY = ("add Layla hero", "add Omar hero", "add Guard guard count=2", "start")
SCRATCHED = (*PARTY, 'attack Layla "Guard 1" dice=1616')


@pytest.mark.parametrize("between", [(), ("note She bleeds",), ("next",)])
@playing
async def test_yielding_waits_and_starts_on_the_hero_who_was_just_hurt(table, between):
    async with player(table("swordplay", *SCRATCHED, *between)) as sultan:
        await sultan.press("y")
        assert "Layla yields" in await sultan.sees() and sultan["Layla"].status == "fighting"
        await sultan.press(" ")
        assert (sultan["Layla"].status, sultan["Omar"].status) == ("yielded", "fighting")


@playing
async def test_one_who_has_just_fought_flees_in_the_next_round(table):
    async with player(table("swordplay", *SCRATCHED)) as sultan:
        assert sultan.session.selected.name == "Omar"
        await sultan.press("f")
        assert "Layla flees in the next round" in await sultan.sees()
        await sultan.press("f")
        assert sultan["Layla"].fleeing and sultan["Omar"].status == "fighting"


@playing
async def test_the_arrows_change_who_and_esc_leaves_all_as_it_was(table):
    async with player(table("swordplay", *SCRATCHED)) as sultan:
        before = sultan.table
        await sultan.press("f", "<escape>")
        assert sultan.table == before and sultan.session.selected.name == "Omar"
        await sultan.press("f", "<down>")
        assert "Omar flees" in await sultan.sees()
        await sultan.press(" ")
        assert sultan["Omar"].status == "away" and not sultan["Layla"].fleeing


@pytest.mark.parametrize(
    ("after", "keys", "meant"),
    [(('attack Omar "Guard 2" dice=21',), (), "Layla"), ((), ("<down>",), "Guard 1")],
)
@playing
async def test_a_later_move_or_a_selection_by_hand_comes_first(table, after, keys, meant):
    hurt_omar = (*PARTY, 'attack Omar "Guard 1" dice=1616', "next")
    async with player(table("swordplay", *(hurt_omar if after else SCRATCHED), *after)) as sultan:
        await sultan.press(*keys, "y")
        assert f"{meant} yields" in await sultan.sees()


@playing
async def test_real_dice_for_a_parting_blow_confirm_the_flight(table):
    async with player(table("swordplay", *SCRATCHED, "next")) as sultan:
        await sultan.press("f")
        assert "type Guard 1's lower die for Skill" in await sultan.sees()
        await sultan.press("16")
        assert (sultan["Layla"].status, sultan["Layla"].scratches) == ("away", 1)


@playing
async def test_out_of_turn_it_says_why_not_and_nobody_else_runs(table):
    cast = (*CONFLICT[:2], "add Idris man fire=3 sand=2 stone=2 glass=2", "start dice=163")
    async with player(table("djinn", *cast, "attack Drake Zahra dice=166")) as sultan:
        await sultan.press("f")
        assert "It is Idris's turn, not Zahra's" in await sultan.sees()
        await sultan.press("3 ")
        assert all(who.status == "fighting" for who in sultan.table.characters)
        assert sultan.table.actor.name == "Idris"


@playing
async def test_another_writers_step_does_not_change_whom_it_asks_about(table):
    async with player(opened := table("swordplay", *SCRATCHED)) as sultan:
        await sultan.press("y")
        OpenGame.open(opened.file.path).do_line('attack Omar "Guard 2" dice=21')
        sultan.table_screen.dispatcher.catch_up()
        await sultan.press(" ")
        assert [who.name for who in sultan.table.characters if who.status == "yielded"] == ["Layla"]
