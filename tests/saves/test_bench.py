"""The bench is part of the one cast, so an edit in the save holds wherever someone is."""

import json
from random import Random

import pytest

from djinn_saves.format import codec
from tests.kit import Sultan, try_command

PARTY = [f"add {name} hero skill=3" for name in ("Layla", "Omar", "Idris")]
MOVES = ["bench Omar", "enter Omar", "bench heroes", "enter heroes", "bench Layla", "enter Layla"]


def with_omars_skill(sultan, skill):
    document = json.loads(sultan.raw)
    table = document["table"]
    (omar,) = (who for who in table["characters"] + table.get("bench", []) if who["name"] == "Omar")
    omar["skill"] = skill
    sultan.save = codec.decode(json.dumps(document).encode())


def omar(sultan):
    return next(who for who in sultan.table.everyone if who.name == "Omar")


def test_an_edit_to_one_on_the_bench_outlives_the_undo_of_going_there():
    sultan = Sultan("swordplay", *PARTY, "bench Omar")
    with_omars_skill(sultan, 6)
    sultan.play("undo")
    assert [(who.name, who.skill) for who in sultan.table.characters] == [
        ("Layla", 3),
        ("Omar", 6),
        ("Idris", 3),
    ]


@pytest.mark.parametrize("seed", range(8))
def test_an_edit_holds_through_any_comings_and_goings(seed):
    rng = Random(seed)
    sultan = Sultan("swordplay", *PARTY, "add Foe foe", "start")
    lines = [*MOVES, "end", "add Foe foe", "start", "start Layla Foe", "next"]
    steps = sum(try_command(sultan, rng.choice(lines)) for _ in range(30))
    with_omars_skill(sultan, 6)
    edited = sultan.table
    for travel in ("undo", "redo"):
        assert {omar(sultan.play(travel)).skill for _ in range(steps)} == {6}
    assert sultan.table == edited


def test_moving_a_line_to_the_bench_by_hand_benches_them():
    sultan = Sultan("swordplay", *PARTY)
    document = json.loads(sultan.raw)
    document["table"]["bench"] = [document["table"]["characters"].pop(1)]
    sultan.save = codec.decode(json.dumps(document).encode())
    assert [who.name for who in sultan.play("enter Omar").table.characters] == [
        "Layla",
        "Idris",
        "Omar",
    ]
