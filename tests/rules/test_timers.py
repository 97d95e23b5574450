"""Three rounds are three rounds (B1, B2), and a turn that would have come ends a condition."""

from random import Random

import pytest

from tests.kit import Sultan, try_command

MONSTERS = ("add A monster side=heroes limit=99", "add B monster limit=99")
DRAGONS = [
    f"add {name} dragon fire=1 sand=2 stone=2 glass=1 limit=2 {rest}"
    for name, rest in (("A", "side=heroes actions=2"), ("B", ""), ("C", ""), ("D", "side=heroes"))
]
HEX = "condition A Hex until=turn of=C"


def timers(sultan):
    view = sultan.view
    return [
        *view["countdowns"],
        *(held for who in view["characters"] for held in who["conditions"]),
    ]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("game", ["djinn", "swordplay"])
def test_a_timer_lasts_its_full_rounds_and_never_shows_more(game, seed):
    rng = Random(seed)
    sultan = Sultan(game, *(DRAGONS if game == "djinn" else MONSTERS), "start", seed=seed)
    acted_in = 0
    for _ in range(rng.randrange(8)):
        began = sultan.table.round
        sultan.play("auto turn")
        acted_in = began if sultan.table.round == began else 0
    rounds, set_in = rng.randint(1, 4), sultan.table.round
    sultan.play(f"prepare Wave countdown Horn {rounds}", "bring Wave")
    sultan.play(f"countdown Tide {rounds}", f"condition A Hex rounds={rounds}")
    first = set_in + 1 if acted_in == set_in else set_in
    while (now := sultan.table.round) < first + rounds:
        assert [timer["rounds_left"] for timer in timers(sultan)] == [
            rounds - max(0, now - first)
        ] * 3
        try_command(sultan, "next")
    assert not timers(sultan)


@pytest.mark.parametrize("before", [(), ("pass A",)])
def test_with_no_rounds_it_ends_with_the_present_one(before):
    sultan = Sultan("swordplay", *MONSTERS, "start", *before, "countdown Tide 0")
    assert timers(sultan) == [{"name": "Tide", "ends_after_round": 1, "rounds_left": 1}]


def test_a_timer_set_by_hand_shows_what_was_typed():
    sultan = Sultan("swordplay", *MONSTERS, "start", "pass A", "countdown Tide 3")
    for typed, shown in (("2", 2), ("+3", 5), ("-4", 1)):
        (timer,) = timers(sultan.play(f"retime Tide {typed}"))
        assert (timer["rounds_left"], timer["ends_after_round"]) == (shown, 1 + shown)


@pytest.mark.parametrize("gone", ["set C status=out", "set C status=away", "note C fights on"])
@pytest.mark.parametrize("opening", [(HEX, "start dice=6543"), ("start dice=6543", HEX)])
def test_until_a_turn_ends_when_that_turn_would_have_come(opening, gone):
    sultan = Sultan("djinn", *DRAGONS, *opening, gone, "next")
    assert sultan.view["turn"] == "B" and sultan["A"].conditions
    assert not sultan.play("next")["A"].conditions and sultan.table.round == 1


def test_a_place_that_has_gone_by_comes_again_in_the_next_round():
    sultan = Sultan("djinn", *DRAGONS, "start dice=6543", "set C status=out", "next", "next", HEX)
    assert sultan.view["turn"] == "D"
    assert sultan.play("next", "next").view["turn"] == "B" and sultan["A"].conditions
    assert not sultan.play("next")["A"].conditions


def test_a_prepared_condition_keeps_whose_turn_it_waits_for():
    plan = [f"prepare Cave {line}" for line in (*DRAGONS[1:3], "condition B Hex until=turn of=C")]
    sultan = Sultan("djinn", DRAGONS[0], *plan, "bring Cave", "start dice=645")
    assert sultan["B"].conditions and not sultan.play("next")["B"].conditions
