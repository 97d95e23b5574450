"""Running an evening from its scenes."""

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_rules.odds.sketch import finish
from djinn_tui.background import jobs
from djinn_tui.session.next_move import next_move
from tests.ferry import PARTY, ferry, names
from tests.kit import Sultan


def space(sultan):
    return str(next_move(sultan.table).command)


def test_space_leads_through_every_scene_and_then_ends_the_story(tmp_path):
    sultan, taken = ferry(tmp_path), []
    for _ in range(6):
        taken.append(space(sultan))
        sultan.play(taken[-1], *(["end"] if taken[-1] == "start" else []))
    assert taken == [
        'bring "The Landing"',
        "bring Midstream",
        "start",
        'bring "The Far Bank"',
        "start",
        "end-story",
    ]


def test_a_jump_leaves_the_foes_behind_and_never_leads_back(tmp_path):
    sultan = ferry(tmp_path, "go-to Midstream", "countdown Dawn 9", "go-to The Far Bank")
    assert names(sultan.table.characters) == ["Layla", "Omar", "Guard 1", "Guard 2", "Qasim"]
    assert names(sultan.table.countdowns) == ["Dawn"]
    assert space(sultan.play("start", "end")) == "end-story"
    assert names(sultan.play("go-to The Far Bank", "start", "go-to The Landing").table.bench) == [
        "Qasim"
    ]
    assert (sultan.table.running, sultan.table.scene) == (False, "The Landing")


def test_a_countdown_does_not_outlast_a_scene_with_no_fight(tmp_path):
    text = "## A\n```swordplay\ncountdown Bell 2\nbench Omar\n```\n## B\n"
    sultan = ferry(tmp_path, "bring A", text=text)
    sultan.play(space(sultan))
    assert (sultan.table.countdowns, names(sultan.table.characters)) == ((), ["Layla", "Omar"])


def test_passages_are_read_in_turn_or_by_number(tmp_path):
    sultan = ferry(tmp_path, "bring The Landing", "read-aloud")
    assert sultan.said == "The river is high, and one boat is left."
    assert sultan.play("read-aloud").said == "He counts your coins twice."
    with pytest.raises(Refusal, match="last passage of The Landing has been read"):
        sultan.play("read-aloud")
    with pytest.raises(Refusal, match="has 2 passages, so there is no 3"):
        sultan.play("read-aloud 3")
    assert sultan.play("read-aloud 1").table.recital.words.startswith("The river")
    assert sultan.play("undo", "undo", "read-aloud").said == "He counts your coins twice."


def test_a_passage_can_be_read_after_the_fight_and_after_a_rename(tmp_path):
    sultan = ferry(tmp_path, "bring Midstream", "start", "end", "prepare Mid rename Rapids")
    assert sultan.play("read-aloud").table.recital.scene == "Rapids"


def test_a_scene_is_renamed_moved_and_rewritten(tmp_path):
    sultan = ferry(tmp_path, "prepare Midstream move 1", "prepare Midstream rename The Rapids")
    assert sultan.view["prepared"] == ["The Rapids", "The Landing", "The Far Bank"]
    sultan.play('prepare "The Rapids" text A note.↵↵> New words.', "bring The Rapids")
    assert sultan.play("read-aloud").said == "New words."
    for line, cause in {
        'prepare "The Rapids" rename the landing': "already a prepared encounter",
        'prepare "The Rapids" move 4': "from 1 to 3, not 4",
        "prepare Nowhere move 1": "no prepared encounter called",
        'prepare "The Rapids" text One↵↵## Two': "Line 3: That heading would begin another",
    }.items():
        with pytest.raises(Refusal, match=cause):
            sultan.play(line)


def test_a_countdown_is_changed_in_its_place():
    sultan = Sultan("swordplay", "prepare P countdown A 3 brings=guard", "prepare P countdown B 4")
    sultan.play("prepare P adjust A name=Help rounds=5 hidden=yes count=3")
    first, second = sultan.table.prepared[0].countdowns
    assert (first.name, first.ends_after_round, first.hidden) == ("Help", 5, True)
    assert (names(first.brings), second.name) == (["Guard"] * 3, "B")


def heroes_win(sultan):
    return finish(jobs.rough_forecast(sultan.table)).win["heroes"]


@pytest.mark.slow
@pytest.mark.parametrize("game", PARTY)
@pytest.mark.parametrize(("word", "middle"), [("easy", 0.875), ("fair", 0.615), ("deadly", 0.3)])
def test_no_other_count_comes_nearer_to_the_word(game, word, middle):
    def brought(count):
        line = f"prepare P add Foe bandit count={count}"
        return Sultan(
            game, *PARTY[game], "copy Layla", "prepare P add Chief guard", line, "bring P"
        )

    fitted = brought(word)
    size = len(fitted.table.characters) - 4
    gaps = [abs(heroes_win(brought(n)) - middle) for n in (max(1, size - 1), size + 1)]
    assert abs(heroes_win(fitted) - middle) <= min(gaps) + 0.04


def test_a_band_fits_those_who_are_there_on_the_night(tmp_path):
    def pirates(*commands):
        cast = ferry(tmp_path, *commands, "bring Midstream").table.characters
        return sum(not who.is_hero for who in cast)

    assert pirates("bench Omar") < pirates() < pirates("copy Layla", "copy Omar")
    assert pirates("prepare Midstream bench Omar") == pirates("bench Omar")
    assert pirates("bench heroes") == 1


def test_the_sultan_can_call_an_undecided_fight_and_the_villain_is_none_the_worse(tmp_path):
    sultan = ferry(tmp_path, "bring The Far Bank", "start")
    with pytest.raises(Refusal, match="side that still stands: heroes or foes"):
        sultan.play("end winner=pirates")
    assert "victory for the heroes" in sultan.play("end winner=party").said
    assert [(who.name, who.status) for who in sultan.table.bench] == [("Qasim", "fighting")]
    assert "victory for the foes" in sultan.play("undo", "end winner=foes").said
    assert sultan["Layla"].status == "fighting"
