"""Rebinding the table's keys in settings.toml."""

import re

import pytest

from djinn_tui.session.settings import Settings
from djinn_tui.text.markup import keys
from djinn_tui.ui.screens.games import EVERY_ACTION
from djinn_tui.ui.screens.table.action import keys_of
from djinn_tui.ui.screens.table.keymap import read_keymap
from tests.keyboard import player, playing
from tests.kit import ROOT

SOURCE = [path.read_text(encoding="utf-8") for path in (ROOT / "djinn_tui").rglob("*.py")]


def test_a_name_and_a_key_mean_the_same_action_in_both_games():
    pairs = {(key, action.name) for action in EVERY_ACTION for key in keys_of(action)}
    assert len(pairs) == len(dict(pairs))
    firsts = {(action.name, action.key) for action in EVERY_ACTION}
    assert len(firsts) == len(dict(firsts))


def test_every_key_that_a_text_names_is_an_actions():
    calls = r"""\b(?:key|bound)\(["']([^"']+)["']\)"""
    named = {key for text in SOURCE for key in re.findall(calls, text)}
    keyed = (text for text in SOURCE if "keyed(" in text and "def keyed" not in text)
    named |= {key for text in keyed for key in re.findall(r"<([a-z]+|.)>", text)}
    assert len(named) > 15 and named <= {action.key for action in EVERY_ACTION}


@playing
async def test_the_footer_the_prompt_and_the_help_follow_a_rebinding(fight, home):
    lines = ["[keys]", 'undo = ["Ctrl+Z", "f2"]', 'go = ","', 'remove = "u"', 'recap = "~"']
    (home / "settings.toml").write_text("\n".join(lines))
    async with player(fight("swordplay", "add Omar foe")) as sultan:
        await sultan.press(" d")
        screen = await sultan.sees()
        assert len(sultan.table.characters) == 3 and not sultan.table.mid_round
        assert ", rolls, or type" in screen and "^z undo" in screen
        await sultan.press("u")
        assert "Press Ctrl+Z to undo that" in await sultan.sees()
        await sultan.press("<f2>", ",")
        assert len(sultan.table.characters) == 3 and sultan.table.mid_round
        await sultan.press("?", "<right>")
        assert re.search(r"ctrl\+z +Undo", await sultan.sees())
        await sultan.press("<escape>", "~")
        assert sultan.app.screen is not sultan.table_screen


@playing
async def test_a_clash_is_named_and_costs_no_action_its_key(fight, home):
    (home / "settings.toml").write_text('[keys]\nundo = "n"\n')
    async with player(fight("swordplay")) as sultan:
        await sultan.settle()
        assert "n is the key of undo and next" in await sultan.sees()
        await sultan.press("nnu")
        assert sultan.table.round == 2


@pytest.mark.parametrize(
    ("typed", "holds", "said"),
    [
        ({"undo": ["n"], "next": ["u"]}, {"undo", "next"}, ""),
        ({"undo": ["f2"], "redo": ["F2"]}, {"undo"}, "F2 is the key of undo and redo"),
        ({"undo": ["n"], "redo": ["u"]}, set(), "u is the key of undo and redo"),
        ({"undo": ["3"], "redo": ["f3"]}, {"redo"}, "3 is a die"),
        ({"undo": ["ctrl+m"]}, set(), "Enter"),
        ({"undo": ["control z"]}, set(), "is no key"),
        ({"undoo": ["f2"]}, set(), "Did you mean undo?"),
        ({"go": []}, set(), "needs a key"),
        ({"remove": []}, {"remove"}, ""),
    ],
)
def test_only_the_rebinding_at_fault_is_refused(typed, holds, said):
    keymap = read_keymap(EVERY_ACTION, typed)
    assert set(keymap.chosen) == holds
    assert said in " ".join(keymap.slips) and bool(said) == bool(keymap.slips)


def test_an_action_with_no_key_is_pointed_to_in_the_palette():
    keys.rebind(read_keymap(EVERY_ACTION, {"undo": []}).moved)
    assert keys.keyed("Press <u> or <space>.") == "Press Ctrl+P or Space."


@pytest.mark.parametrize(
    "text", ['[keys]\nundo = "z" # Mine', '[Keys]\nUndo = ["z"]', 'keys.undo = "z"']
)
def test_the_keys_outlast_a_change_of_theme(home, text):
    (home / "settings.toml").write_text(text)
    settings = Settings.load()
    settings.theme = "day"
    assert not settings.keep()
    kept = Settings.load()
    assert (kept.theme, kept.keys, kept.slips) == ("day", {"undo": ["z"]}, "")


def test_a_list_of_keys_may_run_over_several_lines(home):
    text = '[keys]\nundo = [\n  "ctrl+z",  # As elsewhere\n  "]",\n]\nnote = oops\n'
    (home / "settings.toml").write_text(text, encoding="utf-8")
    settings = Settings.load()
    assert settings.keys == {"undo": ["ctrl+z", "]"]} and "line 6:" in settings.slips
