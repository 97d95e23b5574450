"""The bench is part of the cast, so every way out of a game and into another keeps it."""

import json
from pathlib import Path
from random import Random

import pytest

from djinn_rules.secrets import party_of
from djinn_saves.format import codec
from djinn_saves.rosters.files import write_roster
from tests.kit import CONFLICT, Sultan, try_command

NAMES = {"Layla": "heroes", "Omar": "heroes", "Idris": "heroes", "Vizier": "foes", "Spy": "foes"}
WAYS = {
    "out.csv": lambda sultan: write_roster(sultan.table).encode(),
    "save.json": lambda sultan: sultan.raw,
    "view.json": lambda sultan: json.dumps(sultan.view).encode(),
}


def shuffled_about(game, seed):
    rng = Random(seed)
    sultan = Sultan(game, *(f"add {name} captain side={side}" for name, side in NAMES.items()))
    sultan.play(f"bench {rng.choice(list(NAMES))}")
    for _ in range(8):
        verb = rng.choice(["bench", "bench", "enter"])
        try_command(sultan, rng.choice([f"{verb} {rng.choice(list(NAMES))}"] * 4 + ["start"]))
    return sultan


def places(cast):
    return [(who.name, who.side, who.benched) for who in cast]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("seed", range(6))
def test_everyone_arrives_in_the_place_that_they_had(way, seed):
    rng = Random(seed)
    source = shuffled_about(rng.choice(["djinn", "swordplay"]), seed)
    Path(way).write_bytes(WAYS[way](source))
    for game in ("djinn", "swordplay"):
        arrived = Sultan(game, f"import {way}").table.everyone
        assert places(arrived) == places(source.table.everyone)


@pytest.mark.parametrize("seed", range(6))
def test_the_players_export_has_every_hero_and_no_foe(seed):
    source = shuffled_about("swordplay", seed)
    text = write_roster(party_of(source.table))
    assert "Vizier" not in text and "Spy" not in text
    Path("out.csv").write_text(text, encoding="utf-8")
    heroes = [who for who in source.table.everyone if NAMES[who.name] == "heroes"]
    assert places(Sultan("swordplay", "import out.csv").table.everyone) == places(heroes)


def test_the_new_column_is_the_last():
    assert write_roster(Sultan("djinn").table).strip().endswith(",alias,about,benched")


def test_one_who_arrives_on_the_bench_rolls_no_initiative():
    Path("in.csv").write_text("name,kind,benched\nLate,guard,yes\n", encoding="utf-8")
    sultan = Sultan("djinn", *CONFLICT)
    before = sultan.table
    after = sultan.play("import in.csv").table
    assert (after.rolled, after.characters) == (before.rolled, before.characters)


def test_scratches_on_the_bench_have_their_timer():
    source = Sultan("swordplay", "add A hero", "add B foe", "start", "scratch A", "bench A")
    Path("in.csv").write_text(write_roster(source.table), encoding="utf-8")
    sultan = Sultan("swordplay", "import in.csv")
    assert sultan.table.bench[0].scratches == 1
    assert codec.decode(b" " + sultan.raw).table == sultan.table
