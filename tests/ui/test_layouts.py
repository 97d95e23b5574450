"""Russian, Arabic and AZERTY keyboards."""

import pytest
from textual import events

from djinn_tui.session.settings import Settings
from tests.keyboard import player, playing

# The keys in the places of n, u, U and m.
NEXT_UNDO_REDO_NOTE = {"russian": "тгГь", "arabic": "ىع‘ة"}


@pytest.mark.parametrize("layout", NEXT_UNDO_REDO_NOTE)
@playing
async def test_a_letter_does_what_the_one_in_its_place_does_but_in_a_text(fight, layout):
    on, undo, redo, note = letters = NEXT_UNDO_REDO_NOTE[layout]
    async with player(fight("swordplay")) as sultan:
        await sultan.press(on * 3, undo * 2, redo)
        assert sultan.table.round == 3
        await sultan.press(note, letters, "&é'-", "<enter>")
        assert sultan.session.recent(1)[0].facts[0].text == f"{letters}&é'-"
    assert Settings.load().keyboard == "auto"


@playing
async def test_a_list_is_searched_in_either_alphabet(fight):
    async with player(fight("swordplay", "add Пётр hero")) as sultan:
        await sultan.press("ы", "п", "<up>", "п", "<enter>")  # s, g for Grace, and a name.
        assert str(sultan.session.waiting) == "test Пётр grace 6"


@pytest.mark.parametrize("b", ["\ufefb", "لا"])
@playing
async def test_the_arabic_key_of_two_letters_is_one_key(fight, b):
    async with player(fight("djinn")) as sultan:
        keys = [events.Key(letter, letter) for letter in b]
        for key in keys:
            key.time = keys[0].time
            sultan.app.gate.admit(key)
        await sultan.press()
        assert type(sultan.app.screen).__name__ == "Bestiary" and "Type to" in await sultan.sees()


@playing
async def test_a_letter_of_another_alphabet_says_why_it_does_nothing(fight):
    async with player(fight("djinn")) as sultan:
        await sultan.press("λ")
        assert "λ is no key here" in await sultan.sees()


@playing
async def test_azertys_top_row_types_dice_and_is_remembered(fight):
    async with player(game := fight("swordplay")) as sultan:
        await sultan.press("&-é")
        assert sultan.session.typed == "162" and "- is 6" in await sultan.sees()
        await sultan.press("<escape>")
    async with player(game) as sultan:
        await sultan.press("-\"'")
        assert sultan.session.typed == "634"
        await sultan.press("<escape>", ")é")
        assert sultan["Hassan"].bonus.amount == -2


@playing
async def test_azertys_digits_choose_in_a_menu_but_not_in_a_name(fight):
    async with player(fight("swordplay", "add Guard guard count=3", "add Zoé hero")) as sultan:
        await sultan.press("s", "<up>", "zoé", "<enter>")
        assert str(sultan.session.waiting).startswith("test Zoé")
        await sultan.press("<escape>", 't"')
        assert sultan["Hassan"].target == sultan["Guard 3"].id


@playing
async def test_a_slip_on_qwerty_does_not_turn_the_penalty_into_a_die(fight):
    async with player(fight("swordplay")) as sultan:
        await sultan.press("'", "<backspace>", "3", "-2")
        assert sultan["Hassan"].bonus.amount == -2 and Settings.load().keyboard == "auto"
