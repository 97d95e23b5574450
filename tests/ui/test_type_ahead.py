"""Typing in a list that has no search box."""

import pytest
from textual import events

from djinn_tui.ui.widgets.type_ahead import PAUSE, TypeAhead
from tests.keyboard import player, playing
from tests.kit import DUEL, Sultan

NAMES = ["nobody", "guard 1", "guard 2", "archer", "captain", "roc", "ghul", "Vizier Ja’far"]


def chosen_by(typed):
    """A comma is a pause, and < is Backspace."""
    search, at, now = TypeAhead(), 0, 0.0
    for letter in typed:
        now += 2 * PAUSE if letter == "," else 0.1
        if letter != ",":
            key = events.Key("backspace", None) if letter == "<" else events.Key(letter, letter)
            key.time = now
            found = search.find(key, NAMES, at)
            at = at if found is None else found
    return NAMES[at]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("arch", "archer"),
        ("a,r,c,h", "archer"),  # A slow typist.
        ("archr", "archer"),  # A slip chooses nothing else.
        ("ARCH,roc", "roc"),
        ("gg", "guard 2"),
        ("gggg", "guard 1"),
        ("guard 2", "guard 2"),
        ("gu<h", "ghul"),
        ("ja'f", "Vizier Ja’far"),
        ("werecat", "nobody"),
    ],
)
def test_a_word_is_sought_whole(typed, name):
    assert chosen_by(typed) == name


@playing
async def test_a_countdown_brings_the_foe_that_was_typed():
    async with player(Sultan("swordplay", *DUEL).on_disk("t.json")) as sultan:
        await sultan.press("T", "<down>", "<down>", "arch", "<enter>")
        assert [who.name for who in sultan.table.countdowns[0].brings] == ["Archer"]


@playing
async def test_a_short_menu_is_searched_by_the_whole_word():
    game = Sultan("swordplay", *DUEL, "add Dawud foe", "add Wahid foe").on_disk("t.json")
    async with player(game) as sultan:
        await sultan.press("t", "wahid", "<enter>")
        assert sultan["Hassan"].target == sultan["Wahid"].id
