"""Scripts that come in and text that goes out, in any encoding."""

import codecs
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.kit import DUEL, Sultan, djinn

WINDOWS = sys.platform == "win32"
PROGRAM = [sys.executable, "-m", "djinn_tui"]


@pytest.fixture
def game(home):
    return Sultan("swordplay", *DUEL).on_disk(home / "t.json")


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
