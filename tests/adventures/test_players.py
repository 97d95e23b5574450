"""What the players get of an adventure."""

import re
from random import Random

import pytest

from djinn_tui.text.chronicle.scope import Scope
from djinn_tui.text.chronicle.story import gather
from djinn_tui.text.players.projection import players_view
from tests.ferry import PARTY, ferry
from tests.kit import try_command
from tests.share.kit import all_they_get, words

PASSAGES = {
    "The Landing": ["The river is high", "He counts your coins"],
    "Midstream": ["Something knocks"],
    "The Far Bank": ["A lantern is raised"],
}


def chapters(sultan, players=True):
    story = gather(sultan.table, sultan.save.history.told(), "", Scope(players=players))
    return [
        (each.title, each.fight, sum(m.fact.event == "read-aloud" for m in each.moments))
        for each in story.scenes
    ]


def shown(sultan):
    prose = players_view(sultan.save).prose
    return prose and (prose.title, [words(line) for line in prose.paragraphs])


def test_a_passage_is_up_until_the_next_scene_or_the_second_round(tmp_path):
    sultan = ferry(tmp_path, "bring The Landing")
    assert shown(sultan) is None
    assert shown(sultan.play("read-aloud 2")) == ("The Landing", ["He counts your coins twice."])
    assert shown(sultan.play("bring Midstream")) is None
    assert shown(sultan.play("read-aloud", "start"))[0] == "Midstream"
    assert shown(sultan.play("next")) is None
    assert shown(sultan.play("read-aloud 1"))[0] == "Midstream"
    assert shown(sultan.play("undo")) is None


def test_a_scene_has_its_name_in_their_chronicle_once_a_passage_is_read(tmp_path):
    sultan = ferry(tmp_path, "bring The Landing", "read-aloud", "bring Midstream", "start", "end")
    assert chapters(sultan) == [("The Landing", 0, 1), ("Encounter 1", 1, 0)]
    sultan.play("read-aloud", "bring The Far Bank", "start", "read-aloud")
    named = [("The Landing", 0, 1), ("Midstream", 1, 1), ("The Far Bank", 2, 1)]
    assert chapters(sultan) == chapters(sultan, players=False) == named


@pytest.mark.parametrize("game", PARTY)
@pytest.mark.parametrize("seed", range(5))
def test_they_get_no_note_and_nothing_of_a_scene_before_it_is_read(tmp_path, game, seed):
    rng, sultan = Random(seed), ferry(tmp_path, game=game)
    for _ in range(25):
        scene = rng.choice(list(PASSAGES))
        lines = [f"go-to {scene}", f"press-on {scene}", "read-aloud", "read-aloud 2", "start"]
        lines += ["end", "undo", "auto round", f'prepare "{scene}" move 1', "end-story"]
        try_command(sultan, rng.choice(lines))
        facts = [fact for step in sultan.save.history.told() for fact in step.facts]
        read = " ".join(f"{f.detail} {f.text}" for f in facts if f.event == "read-aloud")
        got = repr(all_they_get(sultan.save))
        assert not re.search("SECRET|Qasim|Cannot swim", got)
        for text in (*PASSAGES, *(text for texts in PASSAGES.values() for text in texts)):
            assert (text in got) == (text in read), text


def test_the_closing_passage_outlasts_the_story_but_not_into_the_next_fight(tmp_path):
    sultan = ferry(tmp_path, "bring The Landing", "read-aloud", "end-story")
    assert shown(sultan)[0] == "The Landing"
    assert shown(sultan.play("add Thug guard", "start")) is None
