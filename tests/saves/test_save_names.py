"""Finding a save by its name or title, and names that a system keeps."""

from pathlib import Path

import pytest

from djinn_saves.storage import folder
from tests.kit import DUEL, Sultan, djinn


@pytest.fixture
def game(home):
    return Sultan("swordplay", *DUEL).on_disk(home / "t.json")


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


@pytest.mark.parametrize("name", ["con.json", "x/NUL.json", "what?.json", "a:b:c.json"])
def test_a_name_that_windows_keeps_is_refused_there(name, monkeypatch):
    monkeypatch.setattr("djinn_saves.storage.folder.sys", type("sys", (), {"platform": "win32"}))
    assert "Windows allows no file" in djinn("new", name, "--game", "djinn", status=1).stderr


def test_the_tests_are_kept_from_the_real_profile(tmp_path, monkeypatch):
    monkeypatch.delenv("DJINN_HOME")
    assert Path.home() == tmp_path and folder.home().is_relative_to(tmp_path)
