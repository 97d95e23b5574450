"""Whom the keys act for."""

import pytest

from tests.keyboard import player, playing


@playing
async def test_the_mouse_selects_and_presses(fight):
    async with player(fight("djinn")) as sultan:
        await sultan.pilot.click("Roster", offset=(10, 1))
        await sultan.press(">")
        await sultan.pilot.click("#prompt")
        await sultan.sees()
        await sultan.press()
        assert sultan["Drake"].hits >= 1 and sultan.table.actor.name == "Drake"


@playing
async def test_on_the_apps_move_the_keys_still_act_for_the_player(fight):
    game = fight("swordplay", "add Bow archer", "hand foes", "attack Hassan Rashid dice=1+")
    async with player(game) as sultan:
        assert "Bow shoots at Hassan" in await sultan.sees()
        await sultan.press("y ")
        assert (sultan["Hassan"].status, sultan["Bow"].status) == ("yielded", "fighting")


MELEE = ("add Layla hero", "add Omar hero", "add Chief captain", "add Guard guard count=4", "start")


@playing
async def test_the_selected_row_has_its_sign_whatever_else_marks_it(table):
    fought = (*MELEE, "attack Layla Chief dice=11+", 'set "Guard 4" status=slain')
    async with player(table("swordplay", *fought, 'bench "Guard 3"')) as sultan:
        for _ in sultan.table.everyone:
            await sultan.press("<down>")
            (marked,) = (row for row in (await sultan.sees()).splitlines() if "»" in row)
            assert marked.partition("»")[2].strip(" ▶✓").startswith(sultan.session.selected.name)


@pytest.mark.parametrize(("digit", "foe"), [("3", "Guard 3"), ("1", "Guard 1"), ("5", "Chief")])
@playing
async def test_any_other_target_takes_two_keys(table, digit, foe):
    async with player(table("swordplay", *MELEE)) as sultan:
        await sultan.press("t")
        assert f"{digit}  {foe}" in await sultan.sees()
        await sultan.press(digit)
        assert sultan["Layla"].target == sultan[foe].id and sultan.pressed == 2
        await sultan.press("t2z")
        assert "Attack Guard 2" in await sultan.sees()
        await sultan.press("<escape>", "tguard 4", "<enter>")
        assert sultan["Layla"].target == sultan["Guard 4"].id


@playing
async def test_a_condition_is_for_the_target_unless_someone_is_selected_by_hand(table):
    async with player(
        table("swordplay", *MELEE, "target Layla Chief", "target Omar Chief")
    ) as sultan:
        await sultan.press("C")
        assert "A condition on Chief" in await sultan.sees()
        await sultan.press("<down>", "<right>")
        assert "A condition on Layla" in await sultan.sees()
        await sultan.press("<escape>", "<down>", "C", "<enter>")
        assert [who.name for who in sultan.table.characters if who.conditions] == ["Omar"]
