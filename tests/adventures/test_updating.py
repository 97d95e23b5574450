"""Importing an adventure again, after its file has been edited."""

from random import Random

import pytest

from tests.ferry import FERRY, ferry, importing, names

SCENES = ["The Landing", "Midstream", "The Far Bank"]


def text_of(sultan, at):
    return " ".join(part.markdown for part in sultan.table.prepared[at].text)


def test_the_same_file_changes_nothing(tmp_path):
    sultan = ferry(tmp_path, "bring The Landing", "read-aloud", "prepare Midstream add Eel foe")
    before = sultan.table
    sultan.play(importing(tmp_path))
    assert (sultan.table.prepared, sultan.table.everyone) == (before.prepared, before.everyone)
    assert sultan.said == "The Last Ferry is up to date already."


def test_scenes_to_come_are_updated_and_played_ones_are_left(tmp_path):
    sultan = ferry(tmp_path, "bring The Landing")
    edited = FERRY.replace("is high", "is low").replace("count=2", "count=3")
    sultan.play(importing(tmp_path, edited))
    assert names(sultan.table.prepared) == SCENES
    assert "is high" in text_of(sultan, 0)
    assert names(sultan.table.prepared[2].characters) == ["Guard 1", "Guard 2", "Guard 3"]
    assert "Played already, and so left alone: The Landing. Changed: The Far Bank." in sultan.said


def test_a_villain_keeps_his_wounds_and_his_new_name_and_takes_the_files_change(tmp_path):
    sultan = ferry(tmp_path, "set Qasim status=wounded name=Kassim strength=5")
    sultan.play(
        importing(tmp_path, FERRY.replace("skill=4 strength=3 al", "skill=5 strength=3 al"))
    )
    (villain,) = sultan.table.bench
    assert (villain.name, villain.status, villain.strength) == ("Kassim", "wounded", 5)
    assert villain.skill == 5
    assert "Changed: Kassim's skill 4 → 5." in sultan.said
    assert sultan.view["cues"]["The Far Bank"]["enter"] == ["Kassim"]


def test_a_villain_who_was_slain_and_cleared_away_stays_gone(tmp_path):
    sultan = ferry(tmp_path, "enter Qasim", "start", "set Qasim status=slain", "end")
    sultan.play(importing(tmp_path, FERRY.replace("A lantern", "A torch")), "bring The Far Bank")
    assert names(sultan.table.everyone) == ["Layla", "Omar", "Guard 1", "Guard 2"]


def test_work_done_in_the_app_is_named_when_the_file_overwrites_it(tmp_path):
    sultan = ferry(tmp_path, "prepare Midstream add Eel foe")
    sultan.play(importing(tmp_path, FERRY.replace('parts" 5', 'parts" 6')))
    told = "Overwritten: Midstream, and what was done in the app to its foes and countdowns."
    assert told in sultan.said
    assert "Eel" in names(sultan.play("undo").table.prepared[1].characters)


def test_scenes_are_added_in_their_place_and_taken_out(tmp_path):
    sultan = ferry(tmp_path, "prepare Own add Thief foe")
    start, end = FERRY.index("## Midstream"), FERRY.index("## The Far Bank")
    sultan.play(importing(tmp_path, f"{FERRY[:start]}## Fog\n\nIt is thick.\n\n{FERRY[end:]}"))
    assert names(sultan.table.prepared) == ["The Landing", "Fog", "The Far Bank", "Own"]


def test_a_scene_that_is_renamed_on_either_side_is_not_cloned(tmp_path):
    sultan = ferry(tmp_path, "bring The Landing", "prepare Midstream rename Rapids")
    edited = FERRY.replace("The Landing", "The Jetty").replace("knocks", "scrapes")
    sultan.play(importing(tmp_path, edited.replace("The Far Bank", "Ashore")))
    assert names(sultan.table.prepared) == ["The Landing", "Rapids", "Ashore"]
    assert "scrapes" in text_of(sultan, 1)


@pytest.mark.parametrize(("title", "file"), [("The Last Ferry", "copy.md"), ("New", "ferry.md")])
def test_it_is_known_by_its_title_or_by_its_file(tmp_path, title, file):
    sultan = ferry(tmp_path).play(importing(tmp_path, FERRY.replace("The Last Ferry", title), file))
    assert (names(sultan.table.prepared), names(sultan.table.bench)) == (SCENES, ["Qasim"])


def test_another_adventure_keeps_its_own_scenes(tmp_path):
    sultan = ferry(tmp_path).play(importing(tmp_path, "# Other\n## Midstream\nCalm.", "other.md"))
    assert names(sultan.table.prepared) == [*SCENES, "Midstream 2"]


@pytest.mark.parametrize("seed", range(20))
def test_with_nothing_played_an_update_gives_what_a_first_import_would(tmp_path, seed):
    rng = Random(seed)

    def version():
        scenes = [
            f"## S{n}\n> Said {n} {rng.randrange(2)}\n```swordplay\nadd F{n} foe\nenter V\n```\n"
            for n in rng.sample(range(6), rng.randint(1, 6))
        ]
        return f"# T\n```swordplay\nadd V foe skill={rng.randint(2, 4)}\n```\n" + "".join(scenes)

    def gist(sultan):
        plans = [(p.name, p.text, names(p.characters)) for p in sultan.table.prepared]
        return plans, sultan.view["cues"], sultan.view["bench"]

    first, second = version(), version()
    updated = ferry(tmp_path, text=first).play(importing(tmp_path, second))
    assert gist(updated) == gist(ferry(tmp_path, text=second))


def test_an_import_in_mid_fight_outlasts_an_amendment_and_its_file(tmp_path):
    sultan = ferry(tmp_path, "add Thug foe", "start", "attack Layla Thug dice=1166", text="## A")
    sultan.play(importing(tmp_path, FERRY, "late.md"), "enter Qasim")
    (tmp_path / "late.md").unlink()
    sultan.play("amend 3 insert add Cat foe")
    assert names(sultan.table.characters) == ["Layla", "Omar", "Thug", "Cat", "Qasim"]
    assert sultan.view["cues"]["The Far Bank"]["enter"] == ["Qasim"]
