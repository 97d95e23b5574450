"""Paths as people drag them, saves as they name them, and the ways of Windows and macOS."""

import codecs
import json
import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import run
from djinn_saves.storage import folder
from djinn_tui.ui.screens.table.files import call_for
from tests.keyboard import player, playing
from tests.kit import DUEL, ROOT, Sultan, djinn, shown

WINDOWS = sys.platform == "win32"
PROGRAM = [sys.executable, "-m", "djinn_tui"]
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


def test_the_twin_that_macos_leaves_is_no_game(game, home):
    (home / "._t.json").write_bytes(b"\0\5\26\7")
    assert folder.saves() == [home / "t.json"]


def test_a_game_is_found_by_its_title(game, home):
    raw = game.file.path.read_bytes().replace(b'"Test"', '"Ja’far: Who? 1/2"'.encode())
    (home / "one.json").write_bytes(raw)
    (home / "damaged.json").write_text("{")
    assert folder.find("ja'far: who? 1/2").name == "one.json"
    assert "Hassan" in djinn("show", "test").stdout
    (home / "two.json").write_bytes(raw)
    assert "one or two" in djinn("show", "Ja’far: Who? 1/2", status=1).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_refused_line_has_its_number(game, encoding, end):
    script = end.join(["# Two", "", "next", "", "attack Nobody", "next"]).encode(encoding)
    assert djinn("do", "t", input=script, status=1).stderr.startswith("Line 5: There is no")


def test_each_line_is_answered_before_the_next_is_sent(game):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*PROGRAM, "do", "t", "--json"], **pipes) as process:
        for expected in (2, 3):
            process.stdin.write(b"next\n")
            assert json.loads(process.stdout.readline())["round"] == expected


def test_a_script_in_a_code_page_is_told_so(game):
    assert "cp1252" in djinn("do", "t", input="add Zoë foe\n".encode("cp1252")).stderr


def test_output_writes_the_file_and_replaces_nothing_unasked(game, home):
    djinn("do", "t", "add شهرزاد hero")
    djinn("export", "t", "--output", "party.csv")
    raw = Path("party.csv").read_bytes()
    assert raw.startswith(codecs.BOM_UTF8 + b"name,") and "شهرزاد".encode() in raw
    assert djinn("export", "t", "--format", "csv").stdout_bytes == raw
    again = ("export", "t", "--format", "html", "--output")
    assert "--force" in djinn(*again, "party.csv", status=1).stderr
    assert Path("party.csv").read_bytes() == raw
    djinn(*again, "party.csv", "--force")
    assert b"<html" in Path("party.csv").read_bytes()
    assert "the save itself" in djinn(*again, home / "t.json", "--force", status=1).stderr
    assert "folder is missing" in djinn(*again, "no/x.html", status=1).stderr


@pytest.mark.parametrize("call", [["show"], ["log"], ["odds"], ["do", "copy شهرزاد"]])
def test_a_pipe_keeps_arabic_whatever_the_code_page(game, call):
    djinn("do", "t", "add شهرزاد hero")
    env = os.environ | ({} if WINDOWS else {"PYTHONIOENCODING": "cp1252"})
    assert "شهرزاد".encode() in subprocess.check_output(
        [*PROGRAM, call[0], "t", *call[1:]], env=env
    )


def test_a_note_is_saved_as_typed(game):
    note = "Paid $$ and 100%% of %USERNAME% in $HOME"
    subprocess.check_output([*PROGRAM, "do", "t", f"note {note}"])
    assert note in djinn("log", "t").stdout


@pytest.mark.parametrize("name", ["con.json", "x/NUL.json", "what?.json", "a:b:c.json"])
def test_a_name_that_windows_keeps_is_refused_there(name, monkeypatch):
    monkeypatch.setattr("djinn_saves.storage.folder.sys", type("sys", (), {"platform": "win32"}))
    assert "Windows allows no file" in djinn("new", name, "--game", "djinn", status=1).stderr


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


def test_the_tests_are_kept_from_the_real_profile(tmp_path, monkeypatch):
    monkeypatch.delenv("DJINN_HOME")
    assert Path.home() == tmp_path and folder.home().is_relative_to(tmp_path)


def test_an_old_python_is_told_where_to_get_a_new_one(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"(?s)3\.9.*python\.org"):
        patch.setattr("sys.version_info", (3, 9, 6))
        run.main()


def test_run_py_needs_no_pth_file(monkeypatch):
    def start(command):
        # -S skips every .pth file, as Python does with one that macOS has marked hidden.
        os.environ["PYTHONPATH"] += os.pathsep + sysconfig.get_path("purelib")
        sys.exit(subprocess.check_output([sys.executable, "-S", *command[1:]]).decode())

    for name in ("PYTHONPATH", "DJINN_RUN_PY"):
        monkeypatch.setenv(name, "")
    monkeypatch.setattr(run, "install", lambda _: None)
    monkeypatch.setattr("sys.argv", [str(ROOT / "run.py"), "--version"])
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("os.execv", lambda _, command: start(command))
    monkeypatch.setattr("subprocess.call", start)
    with pytest.raises(SystemExit, match=r"djinn 1\."):
        run.main()
