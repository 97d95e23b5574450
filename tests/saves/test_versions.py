"""No step that was shown as saved is lost, whatever is put in the save's place."""

import os
import shutil
from contextlib import suppress
from random import Random

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_saves.storage import disk, folder
from djinn_saves.storage.store import SaveFile
from djinn_tui.session.game import OpenGame
from tests.kit import DUEL, Sultan, djinn


@pytest.fixture
def game(home):
    return Sultan("swordplay", *DUEL).on_disk(home / "g.json")


def notes(save):
    return [fact.text for fact in save.history.told_of("note")]


def notes_in(path):
    return notes(SaveFile(path).read())


def names():
    return sorted(path.name for path in folder.saves())


def break_writes_to(path, patch):
    write = disk.write_atomically

    def failing(target, *rest):
        if target == path:
            raise OSError("the disk is full")
        write(target, *rest)

    patch.setattr(disk, "write_atomically", failing)


def test_a_save_that_goes_backwards_is_kept_and_named(game, home):
    earlier = game.file.path.read_bytes()
    game.do_line("note one")
    game.do_line("note two")
    game.file.path.write_bytes(earlier)
    game.do_line("next")
    assert str(home / "g-conflict.json") in game.take_notice()
    assert notes_in(home / "g-conflict.json") == ["one", "two"] and not notes_in(game.file.path)
    game.do_line("next")
    assert names() == ["g-conflict.json", "g.json"] and not game.take_notice()


def test_two_windows_keep_one_copy(game):
    earlier = game.file.path.read_bytes()
    game.do_line("note one")
    other = OpenGame.open(game.file.path)
    game.file.path.write_bytes(earlier)
    assert game.refresh() and other.refresh()
    assert game.take_notice() == other.take_notice() and len(names()) == 2


def test_a_backup_with_steps_that_the_save_lacks_is_kept(game, home):
    earlier = game.file.path.read_bytes()
    djinn("do", "g", "note one", "note two")
    game.file.path.write_bytes(earlier)
    assert "g-conflict.json" in djinn("do", "g", "next", "--json").stderr
    assert notes_in(home / "g-conflict.json") == ["one"]


def test_a_newer_djinns_backup_is_kept(game, home):
    newer = game.file.path.read_bytes().replace(b'"format": ', b'"format": 9', 1)
    game.file.backup.write_bytes(newer)
    game.do_line("next")
    assert (home / "g-conflict.json").read_bytes() == newer


def test_another_writers_save_of_the_same_size_time_and_revision_is_noticed(game, tmp_path):
    path, by_size = game.file.path, {}
    for number in range(100, 130):  # Checksums vary in length, so two of one size are picked.
        other = OpenGame.open(shutil.copy(path, tmp_path))
        other.do_line(f"note {number}")
        raw = other.file.path.read_bytes()
        by_size.setdefault(len(raw), []).append((str(number), raw))
    (_, ours), (their_note, theirs), *_ = max(by_size.values(), key=len)
    path.write_bytes(ours)
    assert game.refresh()
    before = path.stat()
    path.write_bytes(theirs)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    game.do_line("note after")
    assert notes_in(path) == [their_note, "after"]


def test_a_save_that_is_replaced_just_after_a_write_is_noticed(game, tmp_path, monkeypatch):
    other = OpenGame.open(shutil.copy(game.file.path, tmp_path))
    other.do_line("note theirs")
    with monkeypatch.context() as patch:
        patch.setattr(disk, "_sync_folder", lambda _: shutil.copy(other.file.path, game.file.path))
        game.do_line("note mine")
    game.do_line("next")
    assert sorted(map(notes_in, folder.saves())) == [["mine"], ["theirs"]]


def test_a_lone_backup_keeps_its_name(game, home):
    game.do_line("note one")
    game.do_line("note two")
    game.file.path.unlink()
    assert "djinn restore" in djinn("new", "g", "--game", "djinn", status=1).stderr
    assert folder.new_path("G") == home / "g-2.json"
    djinn("restore", "g")
    assert notes_in(game.file.path) == ["one"]


def test_steps_are_rescued_as_the_write_fails_and_until_it_works(game, home, monkeypatch):
    with monkeypatch.context() as patch:
        break_writes_to(game.file.path, patch)
        for text in ("one", "two"):
            game.do_line(f"note {text}")
            assert notes_in(home / "g-rescued.json")[-1] == text
    game.retry()
    assert notes_in(game.file.path) == ["one", "two"] and not list(home.glob("*rescued*"))


def test_a_rescue_in_which_someone_plays_on_is_theirs(game, home, monkeypatch):
    with monkeypatch.context() as patch:
        break_writes_to(game.file.path, patch)
        game.do_line("note one")
        djinn("do", "g-rescued", "note theirs")
        game.do_line("note two")
        assert notes_in(game.rescue.path) == ["one", "two"]
    game.retry()
    assert notes_in(home / "g-rescued.json") == ["one", "theirs"] and len(names()) == 2


@pytest.mark.parametrize("stranger", [b"{ cut", Sultan("djinn").raw], ids=["damaged", "other"])
def test_a_save_that_is_spoilt_while_open_is_rescued_with_no_step(game, stranger):
    game.do_line("note one")
    game.file.path.write_bytes(stranger)
    with pytest.raises(Refusal):
        game.refresh()
    assert notes_in(game.rescue.path) == ["one"]
    game.do_line("note two")
    game.retry()
    assert game.file.path.read_bytes() == stranger and notes_in(game.rescue.path) == ["one", "two"]


def a_step(rng, window, number):
    with suppress(Refusal):
        window.do_line(rng.choice(["undo", "undo", "redo", "next", *[f"note n{number}"] * 4]))


@pytest.fixture
def quick_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


@pytest.mark.parametrize("seed", range(10))
def test_windows_that_take_turns_make_no_copies(game, quick_disk, seed):
    rng, windows = Random(seed), [game, OpenGame.open(game.file.path)]
    for number in range(15):
        window = rng.choice([*windows, OpenGame.open(game.file.path)])
        for each in range(rng.randint(1, 4)):
            a_step(rng, window, f"{number}-{each}")
    assert names() == ["g.json"]


@pytest.mark.parametrize("seed", range(20))
def test_every_note_that_was_shown_and_not_undone_is_in_some_save(
    game, tmp_path, quick_disk, monkeypatch, seed
):
    """A sync tool brings old copies and another computer's, and the disk comes and goes."""
    rng, path, shown, undone = Random(seed), game.file.path, set(), set()
    versions, abroad = [path.read_bytes()], tmp_path / "abroad" / "g.json"
    abroad.parent.mkdir()
    for number in range(25):
        event = rng.choice(["step"] * 5 + ["old", "abroad", "damage", "full"])
        if event == "old":
            path.write_bytes(rng.choice(versions))
        elif event == "abroad":
            abroad.write_bytes(rng.choice(versions))
            for each in range(rng.randint(1, 4)):
                OpenGame.open(abroad).do_line(f"note abroad{number}-{each}")
            shutil.copy(abroad, path)
        elif event == "damage":
            path.write_bytes(b"{ cut")
        with suppress(Refusal):
            game.refresh()
        before = set(notes(game.save))
        with monkeypatch.context() as patch:
            if event == "full":
                break_writes_to(path, patch)
            if event == "full" or rng.random() < 0.7:
                a_step(rng, game, number)
        shown |= set(notes(game.save))
        undone |= before - set(notes(game.save))
        kept = set()
        for each in folder.saves():  # As they would be found after a kill at this moment.
            with suppress(Refusal):
                kept.update(notes_in(each))
        assert shown - undone <= kept, (number, event)
        if game.unsaved and rng.random() < 0.3:  # Killed, and opened again from the rescue.
            path.write_bytes(game.rescue.path.read_bytes())
            game = OpenGame.open(path, forgiving=True)
        if not game.unsaved and not game.rescue.path:
            versions.append(path.read_bytes())


@pytest.mark.parametrize("abroad", [0, 3])
def test_a_redone_step_is_kept_when_a_copy_that_had_undone_it_comes_back(game, tmp_path, abroad):
    game.do_line("note one")
    game.do_line("undo")
    other = OpenGame.open(shutil.copy(game.file.path, tmp_path))
    game.do_line("redo")
    for _ in range(abroad):
        other.do_line("next")
    shutil.copy(other.file.path, game.file.path)
    game.do_line("next")
    assert ["one"] in map(notes_in, folder.saves())
