"""Killed writers, racing writers and failing disks."""

import errno
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_saves.storage import folder
from djinn_saves.storage.store import SaveFile
from djinn_tui.session.game import OpenGame
from tests.kit import DUEL, Sultan, djinn

PROGRAM = [sys.executable, "-m", "djinn_tui"]


@pytest.fixture
def game(home):
    return Sultan("swordplay", *DUEL).on_disk(home / "t.json")


def notes(path):
    return [
        f.text
        for step in SaveFile(path).read().history.told()
        for f in step.facts
        if f.event == "note"
    ]


def writer(path, texts):
    commands = [f"note {text}" for text in texts]
    return subprocess.Popen(
        [*PROGRAM, "do", str(path), "--json", *commands], stdout=subprocess.PIPE
    )


@pytest.mark.slow
def test_kill_9_at_any_moment_keeps_every_reported_step_and_leaves_no_lock(game):
    rng, path = Random(0), game.file.path
    for attempt in range(12):
        with writer(path, (f"{attempt}-{n}" for n in range(2000))) as process:
            reported = [process.stdout.readline() for _ in range(rng.randint(1, 10))]
            time.sleep(rng.random() / 100)
            process.kill()
            reported += process.stdout.readlines()
        kept = [text for text in notes(path) if text.startswith(f"{attempt}-")]
        assert len(reported) <= len(kept) <= len(reported) + 1 < 2000
    game.do_line("note alive")
    assert notes(path)[-1] == "alive"


@pytest.mark.slow
def test_racing_writers_lose_nothing(game):
    processes = [writer(game.file.path, (f"{who}{n}" for n in range(40))) for who in "abc"]
    mine = 0
    while any(process.poll() is None for process in processes):
        game.do_line(f"note me{mine}")
        mine += 1
        for process in processes:
            process.stdout.readline()
    assert [process.communicate() and process.returncode for process in processes] == [0, 0, 0]
    kept = notes(game.file.path)
    for who, count in {"a": 40, "b": 40, "c": 40, "me": mine}.items():
        assert [text for text in kept if text.startswith(who)] == [
            f"{who}{n}" for n in range(count)
        ]


def test_a_writer_who_waits_too_long_is_told_who_has_the_save(game):
    with SaveFile(game.file.path).lock(), pytest.raises(Refusal, match=f"process {os.getpid()}"):
        game.do_line("next")
    assert game.table.round == 1


def fail_at(stage, monkeypatch):
    real_open = Path.open

    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    def open_(path, mode="r", *args, **kwargs):
        if mode == "xb" and stage == "create":
            full()
        file = real_open(path, mode, *args, **kwargs)
        if mode == "xb":
            file.writelines = lambda parts: file.write(next(iter(parts))) and full()
        return file

    target, fake = {
        "lock": ("filelock.BaseFileLock.acquire", full),
        "create": ("pathlib.Path.open", open_),
        "write": ("pathlib.Path.open", open_),
        "sync": ("os.fsync", full),
        "rename": ("pathlib.Path.replace", full),
        "read-only": ("os.access", lambda *_: False),
    }[stage]
    monkeypatch.setattr(target, fake)


@pytest.mark.parametrize("stage", ["lock", "create", "write", "sync", "rename", "read-only"])
def test_a_failing_disk_costs_neither_the_save_nor_the_moves(game, monkeypatch, stage):
    before = game.file.path.read_bytes()
    with monkeypatch.context() as patch:
        fail_at(stage, patch)
        refused = djinn("do", "t", "note lost", status=1)
        assert "Cannot write" in refused.stderr and not refused.stdout
        game.do_line("note one")
        game.do_line("note two")
        assert game.unsaved and game.file.path.read_bytes() == before
    game.retry()
    assert not game.unsaved and notes(game.file.path) == ["one", "two"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no flock")
@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOTSUP])
def test_a_folder_without_locks_still_takes_steps_one_writer_at_a_time(game, monkeypatch, code):
    def flock(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr("fcntl.flock", flock)
    game.do_line("note one")
    djinn("do", "t", "note two")
    assert not game.unsaved and notes(game.file.path) == ["one", "two"]
    with game.file.lock(), ThreadPoolExecutor() as other, pytest.raises(BlockingIOError):
        other.submit(game.file.lock(0.05).__enter__).result()


def test_a_file_system_without_links_still_gets_its_backup(game, monkeypatch):
    monkeypatch.setattr("os.link", lambda *_: (_ for _ in ()).throw(PermissionError()))
    game.do_line("note one")
    game.do_line("note two")
    assert notes(game.file.backup) == ["one"]


def test_a_missing_folder_is_not_made_again_and_play_can_move(game, home, tmp_path):
    shutil.rmtree(home)
    game.do_line("note one")
    assert "folder is missing" in game.unsaved and not home.exists()
    game.move_to(tmp_path / "safe.json")
    game.do_line("note two")
    assert notes(tmp_path / "safe.json") == ["one", "two"]


def test_unsaved_steps_never_overwrite_another_writers(game, monkeypatch):
    with monkeypatch.context() as patch:
        fail_at("sync", patch)
        game.do_line("note mine")
    djinn("do", "t", "note theirs")
    game.retry()
    assert "another program" in game.unsaved and notes(game.file.path) == ["theirs"]


def test_a_file_damaged_while_open_is_not_overwritten(game):
    game.file.path.write_text("{ half an edit")
    game.do_line("note mine")
    assert game.unsaved and game.file.path.read_text() == "{ half an edit"


def test_a_damaged_save_offers_its_backup(game, home):
    djinn("do", "t", "note one", "note two")
    game.file.path.write_bytes(b"rubbish")
    assert "djinn restore" in djinn("show", "t", status=1).stderr
    djinn("restore", "t")
    assert notes(game.file.path) == ["one"]
    assert (home / "t.json.damaged").read_bytes() == b"rubbish"


def test_bringing_back_a_deleted_save_replaces_nothing(game, home):
    game.do_line("note old")
    binned = folder.delete(game.file.path)
    assert folder.saves() == []
    djinn("new", "t", "--game", "djinn")
    back = folder.undelete(binned)
    assert notes(back) == ["old"] and Path(f"{back}.bak").exists()
    assert OpenGame.open(home / "t.json").table.game == "djinn"


def test_another_game_put_in_its_place_is_not_overwritten(game):
    other = Sultan("djinn").raw
    game.file.path.write_bytes(other)
    game.do_line("next")
    assert game.unsaved and game.file.path.read_bytes() == other
