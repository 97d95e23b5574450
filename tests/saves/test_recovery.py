"""What is said about the disk is true, and what can be recovered is."""

import threading
from pathlib import Path

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_saves.storage import disk, folder
from djinn_saves.storage.store import SaveFile
from tests.kit import DUEL, Sultan, djinn


@pytest.fixture
def game(home):
    return Sultan("swordplay", *DUEL).on_disk(home / "t.json")


@pytest.fixture
def long_game(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("djinn_saves.storage.store.LARGEST", 8000)
        game.do_line("note The very first")
        while not game.save.archives:
            game.do_line(f"note {'more ' * 40}")
    assert b"The very first" not in game.file.path.read_bytes()
    return game


def notes(path):
    steps = SaveFile(path).read().history.told()
    return [fact.text for step in steps for fact in step.facts if fact.event == "note"]


def test_history_files_follow_the_save(long_game, tmp_path):
    long_game.move_to(tmp_path / "moved.json")
    for save in ("t", tmp_path / "moved.json"):
        for call in ("export", "log"):
            result = djinn(call, save)
            assert "The very first" in result.stdout and not result.stderr


def test_they_replace_no_other_games(long_game, tmp_path):
    (theirs := tmp_path / "moved.json.history-1").write_text("another game's")
    with pytest.raises(Refusal, match="history-1 already exists"):
        long_game.move_to(tmp_path / "moved.json")
    assert theirs.read_text() == "another game's" and long_game.file.path.name == "t.json"


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("{ cut")])
def test_a_chronicle_that_lacks_a_history_file_says_so(long_game, spoil):
    spoil(long_game.file.archive(1))
    assert "t.json.history-1 cannot be read" in djinn("export", "t").stderr


def test_moving_without_a_history_file_says_so(long_game, tmp_path):
    long_game.file.archive(1).unlink()
    long_game.move_to(tmp_path / "moved.json")
    assert "t.json.history-1" in long_game.file.gaps


@pytest.mark.parametrize("way", ["as it was", "by an editor", "from the backup"])
def test_a_damaged_save_that_is_put_back_takes_the_waiting_steps(game, way):
    game.do_line("note one")
    path, sound = game.file.path, game.file.path.read_bytes()
    path.write_text("{ half an edit")
    game.do_line("note two")
    game.retry()
    assert "cannot be read" in game.unsaved
    if way == "from the backup":
        djinn("restore", "t")
    else:
        path.write_bytes(sound if way == "as it was" else sound.replace(b"\n", b"\r\n"))
    game.retry()
    assert not game.unsaved and notes(path) == ["one", "two"]


def test_one_that_comes_back_with_an_edit_is_not_overwritten(game):
    edited = game.file.path.read_bytes().replace(b'"name": "Hassan"', b'"name": "Hasan"')
    game.file.path.write_text("{ half an edit")
    game.do_line("note mine")
    game.file.path.write_bytes(edited)
    game.retry()
    assert "another program" in game.unsaved and game.file.path.read_bytes() == edited


def test_a_holder_file_that_will_not_go_is_no_failure(game, monkeypatch):
    unlink = Path.unlink

    def in_use(path, missing_ok=False):
        if path.suffix == ".holder":
            raise PermissionError(13, "It is being used by another process")
        unlink(path, missing_ok)

    monkeypatch.setattr(Path, "unlink", in_use)
    djinn("do", "t", "note one", "note two")
    assert notes(game.file.path) == ["one", "two"]


def test_deleting_waits_for_a_reader(game):
    with game.file.path.open("rb") as reader:
        threading.Timer(0.1, reader.close).start()
        assert folder.delete(game.file.path).exists() and folder.saves() == []


def test_macos_is_asked_to_flush_the_drive(tmp_path, monkeypatch):
    fcntl, calls = pytest.importorskip("fcntl"), []
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "darwin")
        patch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        patch.setattr(fcntl, "fcntl", lambda _, call: calls.append(call))
        disk.write_atomically(tmp_path / "x", [b"x"])
    assert calls == [51, 51]  # The file, and then the folder that holds its new name.
