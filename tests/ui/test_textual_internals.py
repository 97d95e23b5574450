"""The private parts of Textual on which the app leans. A failure here means that one has gone."""

import ast
import dataclasses
import inspect
import sys
import tomllib

import pytest
import textual
from textual import events
from textual.command import CommandPalette
from textual.fuzzy import Matcher
from textual.widgets import Footer

from djinn_tui.session.settings import Settings
from djinn_tui.ui import textual_internals, themes
from djinn_tui.ui.app import DjinnApp
from tests.keyboard import player, playing
from tests.kit import DUEL, ROOT, Sultan


def test_textual_is_bounded_at_the_next_minor_version():
    major, minor = map(int, textual.__version__.split(".")[:2])
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (wanted,) = (line for line in project["dependencies"] if line.startswith("textual"))
    assert wanted.endswith(f",<{major}.{minor + 1}")


def test_no_other_module_imports_a_private_part():
    found = set()
    for path in (ROOT / "djinn_tui").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("textual"):
                parts = [*node.module.split("."), *(name.name for name in node.names)]
                if any(part.startswith("_") or part == "drivers" for part in parts):
                    found.add(path.name)
    assert found == {"textual_internals.py"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a driver of its own.")
def test_the_terminals_reader_takes_its_decoder_from_where_it_is_replaced(monkeypatch):
    driver = textual_internals.linux_driver
    assert "getincrementaldecoder(" in inspect.getsource(driver.LinuxDriver.run_input_thread)
    monkeypatch.setattr(driver, "getincrementaldecoder", driver.getincrementaldecoder)
    textual_internals.forgive_bad_bytes()
    assert driver.getincrementaldecoder("utf-8")().decode(b"a\xffb") == "ab"


def test_the_terminals_parser_reads_a_long_phrase_and_the_same_keys_as_before(monkeypatch):
    module = textual_internals._xterm_parser

    def keys(sent):
        return [(key.key, key.character) for key in module.XTermParser().feed(sent)]

    usual = "\x1b[A\x1b[1;5C\x1b[3~\x1b[13u\x1b[112;5u\x1b[97;2;65u\x1b[97;;97u\x1bOP\x1b[Z"
    before = keys(usual)
    for name in ("_MAX_SEQUENCE_SEARCH_THRESHOLD", "_re_extended_key"):
        monkeypatch.setattr(module, name, getattr(module, name))
    textual_internals.read_whole_phrases()
    assert keys(usual) == before and len(before) == 9
    assert keys("\x1b[0;;" + ":".join(["30722"] * 500) + "u") == [("砂", "砂")] * 500


def test_a_resumed_screen_can_be_spared_its_restyling():
    assert "refresh_styles" in {field.name for field in dataclasses.fields(events.ScreenResume)}


def test_the_footer_and_the_palette_still_wait_for_what_is_set_early():
    assert "_bindings_ready" in inspect.getsource(Footer.compose)
    assert f"CommandPalette.{textual_internals.PALETTE_READY} " in CommandPalette.DEFAULT_CSS


def test_a_screen_has_no_tooltip_and_no_toasts():
    found = set()

    async def look(pilot):
        await pilot.pause()
        found.update(type(widget).__name__ for widget in pilot.app.screen.walk_children())
        pilot.app.exit()

    DjinnApp().run(headless=True, auto_pilot=look)  # `run_test` would leave both out itself.
    assert "KeyFooter" in found and not found & {"Tooltip", "ToastRack"}


@playing
async def test_a_tick_box_is_replaced_whole_and_still_takes_a_click(home):
    async with player(Sultan("swordplay", *DUEL).on_disk(home / "t.json")) as sultan:
        await sultan.press("*")
        assert "│ [ ] Hassan" in await sultan.sees()
        await sultan.pilot.click("TickList", offset=(1, 0))
        assert "│ [x] Hassan" in await sultan.sees()


def test_a_fuzzy_match_gives_the_letters_and_reads_no_markup():
    score, letters = textual_internals.fuzzy_match(Matcher("orc"), "orc", "[/] Orc")
    assert score > 0 and letters == [4, 5, 6]


@playing
async def test_the_first_screen_has_the_chosen_theme_and_its_footer():
    Settings("day").keep()
    async with player() as sultan:
        assert sultan.app.screen.styles.background.hex.lower() == themes.PALETTES["day"]["ground"]
        assert "quit" in (await sultan.sees()).splitlines()[-1]
