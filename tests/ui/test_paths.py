"""Paths as people drag them in, and as the app hands them out."""

import shlex
import sys
from pathlib import Path

import pytest

from djinn_tui.ui.screens.table.files import call_for
from tests.keyboard import player, playing
from tests.kit import DUEL, Sultan, shown

WINDOWS = sys.platform == "win32"
DRAGS = {"double quotes": '"{}" '.format, "url": lambda path: Path(path).as_uri()}
DRAGS |= (
    {"powershell": lambda path: "& '{}'".format(path.replace("'", "''"))}
    if WINDOWS
    else {
        "quotes": shlex.quote,
        "backslashes": lambda path: "".join("\\" * (c in " '(&)") + c for c in path) + " ",
    }
)


@pytest.fixture
def game(home):
    return Sultan("swordplay", *DUEL).on_disk(home / "t.json")


@pytest.fixture
def party(tmp_path):
    (tmp_path / "Ja'far & co").mkdir()
    (path := tmp_path / "Ja'far & co" / "my party (2).csv").write_text("name,skill\nOmar,4\n")
    return path


@pytest.mark.parametrize("drag", DRAGS.values(), ids=DRAGS)
def test_a_dragged_file_on_the_command_line(party, drag):
    for option in ("", " encoding=utf-8"):
        assert Sultan("swordplay", f"import {drag(str(party))}{option}")["Omar"].skill == 4


@pytest.mark.parametrize("drag", DRAGS.values(), ids=DRAGS)
@playing
async def test_a_dragged_file_or_folder_in_each_dialog(game, party, drag):
    async with player(game) as sultan:
        for key, path in {"I": party, "X": party.parent, "W": party.parent}.items():
            await sultan.press(key)
            await sultan.sees()
            field = sultan.app.screen.query("Input").first()
            field.value = drag(str(path))
            field.focus()
            await sultan.sees()
            await sultan.press("<enter>", *["<enter>"] * (key == "I"))
    assert "Omar" in (party.parent / "t.md").read_text("utf-8")
    assert shown(party.parent / "t.json")["characters"][2]["name"] == "Omar"


@pytest.mark.parametrize(
    ("platform", "script", "call"),
    [
        ("linux", "", r"djinn watch 'C:\my games\t.json'"),
        ("darwin", "/a b/run.py", r"python3 '/a b/run.py' watch 'C:\my games\t.json'"),
        ("win32", r"C:\José\run.py", r'py C:\José\run.py watch "C:\my games\t.json"'),
    ],
)
def test_the_hint_for_the_players_view_can_be_typed(monkeypatch, platform, script, call):
    with monkeypatch.context() as patch:
        patch.setenv("DJINN_RUN_PY", script)
        patch.setattr("sys.platform", platform)
        said = call_for("watch", r"C:\my games\t.json")
    assert said == call
