"""What a tale's writer is given: check-tale, turns of phrase, and files that harm no others."""

import json

import pytest

from tests.kit import FIXTURES, Sultan, djinn

HASSAN = "add Hassan hero skill=4 strength=4 grace=3 wisdom=3"
GATE = (FIXTURES / "gate.toml").read_text(encoding="utf-8")
SCOUT = '"A scout is on the road."'


@pytest.fixture
def write(home):
    (home / "tales").mkdir()

    def written(text):
        (home / "tales" / "gate.toml").write_text(text, encoding="utf-8")
        return home / "tales" / "gate.toml"

    return written


def test_a_sound_tale_is_played_in_each_of_its_games(write, monkeypatch):
    monkeypatch.setattr("djinn_tui.cli.check_tale.TELLINGS", 10)
    report = json.loads(djinn("check-tale", write(GATE), "--json").stdout)
    assert report["mistakes"] == [] and list(report["games"]) == ["djinn", "swordplay"]
    assert [sum(game["endings"].values()) for game in report["games"].values()] == [10, 10]


def test_every_mistake_is_named_at_once(write):
    slips = {
        'way = "endure"': 'way = "endur"',
        'gain = ["nur"]': 'gain = ["nour"]',
        'like = "bandit"': 'like = "bandet"',
        '"Shout"': '"[if nur] Shout"',
        SCOUT: '"[if nur A scout, {villain}."',
        'title = "The Road"': 'titel = "The Road"',
    }
    text = GATE
    for right, wrong in slips.items():
        text = text.replace(right, wrong)
    said = djinn("check-tale", write(text), status=1).stdout
    words = ("endur", "nour", "bandet", "has no effect", "is no condition", "{villain}", "titel")
    assert [word for word in words if word not in said] == []


@pytest.mark.parametrize(
    ("prose", "told"),
    [
        ("[if nur] With Nur. [else] Alone. [endif] Onward.", ["Alone.", "Onward."]),
        ("[unless nur] Alone.\\n\\n[else] With Nur.", ["Alone."]),
        ("[if: nur] With Nur.\\n\\nOnward.", ["Onward."]),
        ("Hail, {hero}.", ["Hail, Hassan."]),
    ],
)
def test_a_writers_turns_are_obeyed(write, prose, told):
    write(GATE.replace(SCOUT, f'"{prose}"'))
    facts = Sultan("swordplay", HASSAN, "tale the gate").done.step.facts
    assert [fact.text for fact in facts if fact.event == "tale-text"][1:] == told


def test_a_tale_needs_no_prize(write):
    write(GATE.replace("prize = {", "# {"))
    sultan = Sultan("swordplay", HASSAN, "tale the gate", "choose 1", "choose 2 dice=6")
    assert sultan.view["tale"]["ending"] == "bittersweet" and not sultan["Hassan"].conditions


def test_a_key_very_deep_harms_no_other_tale(write):
    write(".".join("a" * 1500) + " = 1\n" + GATE)
    sultan = Sultan("swordplay", HASSAN, "tale voice")
    assert sultan.table.in_tale and "gate.toml" in sultan.said


def test_an_heir_never_outgrows_a_name(write):
    name = "H" + "a" * 59
    write(GATE.replace('"Harun", about', f'"{name}", about').replace(', heirs = ["Bakr"]', ""))
    sultan = Sultan("swordplay", HASSAN, "tale the gate", "choose 1", "choose 1")
    sultan.play(f"set {name} status=slain", "end", "tale the gate", "choose 1", "choose 1")
    assert sultan["Haaa"].name.endswith("the Younger") and len(sultan["Haaa"].name) == 60


def test_a_second_telling_says_so_and_an_old_enemy_is_no_stranger(write):
    write(GATE)
    sultan = Sultan("swordplay", HASSAN, "tale the gate")
    assert "another telling" not in sultan.said
    sultan.play("choose 1", "choose 3", "tale the gate")
    assert "another telling" in sultan.said and "Harun is no stranger to you" in sultan.said
