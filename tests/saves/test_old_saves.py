"""Saves as released versions wrote them. Never regenerate or edit these fixtures."""

import shutil

import pytest

from djinn_saves.storage import folder
from djinn_tui.commands.language.words import Digits
from djinn_tui.session.game import OpenGame
from djinn_tui.session.session import Session
from tests.kit import FIXTURES, djinn, shown

OLD = sorted(FIXTURES.glob("format-*/*.json"))


def opened(name, form=1):
    return shutil.copy(FIXTURES / f"format-{form}" / f"{name}.json", "old.json")


@pytest.mark.parametrize("path", [*OLD, *folder.examples()], ids=lambda path: path.stem)
def test_it_opens_undoes_to_the_start_redoes_and_plays_to_the_end(path):
    shutil.copy(path, "old.json")
    before, steps = shown("old.json"), len(OpenGame.open(path).save.history)
    djinn("do", "old.json", *["undo"] * steps)
    assert shown("old.json")["characters"] == []
    djinn("do", "old.json", *["redo"] * steps)
    assert shown("old.json") == before
    djinn(
        "do",
        "old.json",
        *["fate wound"] * bool(before["pending"]),
        "add G guard",
        *["start"] * (not before["round"]),
        "auto fight",
        "end-story",
    )
    assert "Story 1 ends" in djinn("export", "old.json").stdout


def test_fate_owed():
    assert shown(opened("fate-owed"))["pending"] == "fate"
    assert "Rashid is disarmed" in djinn("do", "old.json", "fate disarm").stdout


def test_mid_recovery():
    assert shown(opened("mid-recovery"))["characters"][0]["recovers_after_round"] == 8
    djinn("do", "old.json", "rest")
    assert (shown("old.json")["round"], shown("old.json")["characters"][0]["scratches"]) == (9, 0)


def test_half_typed_roll():
    session = Session(OpenGame.open(opened("half-typed-roll")))
    assert session.die.name == "Zahra's red die against Stone"
    session.do(session.waiting, Digits(session.typed + "3"))
    assert shown("old.json")["characters"][1]["hits"] == 1


def test_after_undo():
    assert shown(opened("after-undo"))["wish_token"] is None
    djinn("do", "old.json", "redo")
    assert shown("old.json")["wish_token"] == "Zahra"


def test_house_rules_and_a_prepared_encounter():
    view = shown(opened("house-rules"))
    assert view["prepared"] == ["Ambush"] and view["countdowns"][0]["name"] == "Help"
    assert "Archer joins" in djinn("do", "old.json", "bring Ambush").stdout


def test_a_bench_an_amendment_and_timers_set_by_hand():
    view = shown(opened("untidy-table", 2))
    assert ([who["name"] for who in view["bench"]], view["played"]) == (["Idris"], ["Roof"])
    assert [who["rounds_to_recover"] for who in view["characters"]] == [2, None, None]
    assert view["countdowns"] == [{"name": "Fire", "ends_after_round": 6, "rounds_left": 5}]
    assert "Rashid is scratched" not in djinn("log", "old.json").stdout


def test_mid_tale_with_a_journal():
    view = shown(opened("mid-tale", 2))
    assert view["tale"]["title"] == "The Seven Wells" and "Who sent the letter?" in view["threads"]
    assert "Dawn" in djinn("export", "old.json").stdout
    assert "You choose" in djinn("do", "old.json", "choose 1").stdout


def test_mid_fight_beside_an_ally():
    view = shown(opened("tale-with-an-ally", 2))
    assert [who["side"] for who in view["characters"]] == ["heroes", "foes", "heroes"]
    assert "Nur came along." in djinn("do", "old.json", "yield Harun", "end").stdout
    assert [who["name"] for who in shown("old.json")["characters"]] == ["Hassan"]


def test_a_campaign_with_an_alias_a_cue_and_a_bonus():
    view = shown(opened("campaign", 3))
    assert [(who["alias"], who["about"]) for who in view["bench"]] == [
        ("Pilgrim", "He has the ring.")
    ]
    assert view["cues"] == {"Finale": {"enter": ["Jafar"], "bench": []}}
    assert view["characters"][0]["bonus"] == {"amount": 2, "stat": "skill"}
    assert [who["name"] for who in view["characters"]] == ["Hassan", "Sentry 1", "Sentry 2"]


@pytest.mark.parametrize("name", ["a-quest-and-a-rival", "a-tales-clock"])
def test_a_fight_with_a_clock_and_stunts(name):
    view = shown(opened(name, 3))
    assert view["countdowns"] and view["tale"]["stunts"]
    djinn("do", "old.json", "try 1")
    assert len(shown("old.json")["tale"]["stunts"]) < len(view["tale"]["stunts"])


def test_an_old_timer_and_an_old_third_side_keep_their_results_through_an_amendment():
    path = opened("an-ally-a-timer-and-the-bench", 3)
    before = shown(path)
    assert before["countdowns"] == [{"name": "Tide", "ends_after_round": 4, "rounds_left": 4}]
    assert [who["side"] for who in before["characters"]] == ["heroes", "foes", "heroes", "allies"]
    djinn("do", path, "amend 5 insert target Thug Nur", "amend 4 dice=44")
    assert shown(path) == before


def test_an_adventure_goes_on_where_it_was_left():
    view = shown(opened("an-adventure-in-midstream", 4))
    assert (view["scene"], view["played"]) == ("Rapids", ["The Landing", "Rapids"])
    told = djinn("do", "old.json", "go-to The Far Bank", "read-aloud").stdout
    assert "Qasim comes on" in told and "A lantern is raised." in told


def test_a_saga_goes_on_where_it_was_left():
    assert shown(opened("mid-saga", 4))["saga"]["chapter"] == 3
    djinn("do", "old.json", "auto fight", "end")
    assert shown("old.json")["tale"]["choices"]


def test_an_interlude_still_offers_to_undo_what_was_lost():
    view = shown(opened("at-an-interlude", 4))
    assert view["tale"]["scene"] == "The Judge's Garden" and view["saga"]["friends"] == ["Zahwa"]
    assert "Gone: an edge" in djinn("do", "old.json", "choose 1 dice=1").stdout
