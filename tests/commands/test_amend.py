import re
import shutil
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from djinn_rules.core.refusal import Refusal
from djinn_saves.format import codec
from tests.kit import DUEL, FIXTURES, Sultan, djinn, shown, try_command

CASTS = {
    "swordplay": [f"add {n} monster side=heroes limit=4" for n in "AB"]
    + ["add C monster limit=4", "add D foe armour=sound", "start"],
    "djinn": [f"add {n} dragon fire=4 sand=2 stone=2 glass=1 limit=9" for n in "CD"]
    + [f"add {n} djinn fire=4 sand=2 stone=2 glass=1 wish=3" for n in "AB"]
    + ["start dice=1234"],
}


def digits(rng):
    return "dice=" + "".join(rng.choices("123456", k=8))


def a_move(rng, table):
    who = table.actor.name if table.actor else rng.choice("ABCD")
    foe = rng.choice("CD" if who in "AB" else "AB")
    others = ["next", "next", f"condition {foe} Hex rounds=2", "countdown Fire 3", "note Dust"]
    return rng.choice([*[f"attack {who} {foe} {digits(rng)}"] * 7, *others])


def unnumbered(fact):
    return evolve(fact, number=0) if fact.event == "note" else fact


def story(sultan):
    steps = sultan.save.history.told()
    return [[unnumbered(fact) for fact in step.facts if fact.event != "unused"] for step in steps]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("game", CASTS)
def test_an_amended_fight_is_the_same_fight_played_that_way_from_the_first(game, seed):
    rng, sultan, lines = Random(seed), Sultan(game, *CASTS[game]), []
    for _ in range(30):
        line = a_move(rng, sultan.table)
        lines += [line] * try_command(sultan, line)
    for _ in range(3):
        at, before = rng.randrange(len(lines)), sultan.table
        other = a_move(rng, Sultan(game, *CASTS[game], *lines[:at]).table)
        dice = digits(rng)
        ways = {"drop": [], other: [other], f"insert {other}": [other, lines[at]]}
        if "dice=" in lines[at]:
            ways[dice] = [lines[at].split("dice=")[0] + dice]
        way = rng.choice(list(ways))
        if not try_command(sultan, f"amend {len(lines) - at} skipping {way}"):
            assert not try_command(Sultan(game, *CASTS[game], *lines[:at]), other)
            continue
        afresh = Sultan(game, *CASTS[game])
        meant = [*lines[:at], *ways[way], *lines[at + 1 :]]
        lines = [line for line in meant if try_command(afresh, line)]
        counters = {"rolled": sultan.table.rolled, "last_id": sultan.table.last_id}
        assert sultan.table == evolve(afresh.table, **counters)
        assert story(sultan) == story(afresh)
        sultan.save = codec.decode(b" " + sultan.raw)
        assert sultan.play("undo").table == before
        sultan.play("redo")


def test_it_says_what_changes_and_what_cannot_stand():
    sultan = Sultan("swordplay", *DUEL, "attack Hassan dice=6161", "timer Rashid 2")
    with pytest.raises(Refusal, match=r"timer Rashid 2.*could no longer stand"):
        sultan.play("amend 2 dice=1616")
    assert "Hassan is scratched, not Rashid" in sultan.play("amend 2 skipping dice=1616").said
    assert [step.command for step in sultan.save.history.told()][-1].startswith("attack")


def test_the_log_and_the_chronicle_tell_the_corrected_story():
    djinn("new", "roof", "--game", "swordplay")
    djinn("do", "roof", *DUEL, "attack Hassan dice=6161", "next", "amend 2 dice=1616")
    log, chronicle = djinn("log", "roof").stdout, djinn("export", "roof").stdout
    assert re.findall(r"(\w+) is scratched", log) == ["Hassan"]
    assert re.findall(r"scratches ([A-Z]\w+)", chronicle) == ["Hassan"]


def test_a_step_saved_in_format_1_can_be_amended():
    shutil.copy(FIXTURES / "format-1" / "mid-recovery.json", "old.json")
    before = shown("old.json")
    commands = [step.command for step in codec.decode(Path("old.json").read_bytes()).history.told()]
    back = next(n for n, line in enumerate(reversed(commands), 1) if line.startswith("attack"))
    djinn("do", "old.json", f"amend {back} skipping drop")
    assert before["characters"][0]["scratches"] == 1
    assert shown("old.json")["characters"][0]["scratches"] == 0
    djinn("do", "old.json", "undo")
    assert shown("old.json") == before
