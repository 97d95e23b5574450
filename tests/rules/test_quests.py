"""Quests as set pieces, the rivals who come back in them, and a Sultan's use of one."""

import re
from random import Random

import pytest
from attrs import evolve

from djinn_rules.games import GAMES
from djinn_rules.solo.quests import choose_foes, choose_sort
from djinn_rules.tales.state import tales_of
from djinn_saves.format import codec
from djinn_tui.library.bestiary import bestiary
from djinn_tui.library.set_pieces import set_pieces
from djinn_tui.library.tables import tables
from djinn_tui.session.waits import dilemma
from tests.kit import Sultan

HEROES = {
    "djinn": "add Hero djinn fire=4 sand=2 stone=2 glass=2 wish=2",
    "swordplay": "add Hero hero skill=4 strength=4 grace=4",
}


def leader(sultan):
    return sultan.table.by_id[tales_of(sultan.table).stakes.leader].name


def foes_yield(sultan):
    foes = [who.name for who in sultan.table.characters if who.side == "foes"]
    return sultan.play(*(f'set "{name}" status=yielded' for name in foes), "end")


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_twenty_set_pieces_that_its_bestiary_can_cast(game):
    pieces, beasts = set_pieces(GAMES[game]), bestiary(GAMES[game])
    assert len(pieces) >= 20 and {piece.sort for piece in pieces} == {"battle", "riddle", "race"}
    for piece in pieces:
        assert piece.stunts and beasts.keys() & piece.like, piece.title
        assert piece.clock.brings in ("", *beasts), piece.title


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_quest_has_a_place_a_clock_and_stunts_and_no_blank_is_left(game):
    sultan, places = Sultan(game, HEROES[game]), set()
    for _ in range(5):
        told = sultan.play("quest fair").said
        places.add(sultan.table.scene)
        assert sultan.play("start").view["countdowns"] and sultan.view["tale"]["stunts"]
        assert not re.search(r"[{}]", told + foes_yield(sultan).said)
    assert len(places) == 5


def test_a_quest_is_cast_from_the_players_people_and_threads():
    people = [f"person add Maha{n}, a ferry keeper" for n in range(9)]
    sultan = Sultan("swordplay", HEROES["swordplay"], "thread add Who sent the letter?", *people)
    told = sultan.play("quest battle").said
    assert "Who sent the letter?" in told and "Maha" in told


@pytest.mark.parametrize("game", GAMES)
def test_a_foe_who_won_comes_back_remembers_and_can_be_settled_with(game):
    sultan = Sultan(game, HEROES[game], "quest battle", "start")
    name, place = leader(sultan), sultan.table.scene.removeprefix("The ")
    sultan.play("set Hero status=yielded", "end", "end-story")
    assert f"Settle the score with {name}." in sultan.view["threads"]
    assert codec.decode(b" " + sultan.raw).table == sultan.table
    for _ in range(20):
        if leader(sultan.play("quest battle")) == name:
            break
        foes_yield(sultan.play("start"))
    assert place in sultan.said
    assert "Call it quits" in sultan.play("start").view["tale"]["stunts"][-1]
    assert not [thread for thread in foes_yield(sultan).view["threads"] if name in thread]


@pytest.mark.parametrize("game", GAMES)
def test_a_rematch_that_is_lost_can_be_undone(game):
    sultan = Sultan(game, HEROES[game], "quest battle", "start")
    name = leader(sultan)
    while True:
        before = sultan.play("set Hero status=yielded", "end", "end-story", "quest battle").table
        if leader(sultan.play("start")) == name:
            break
    stat = GAMES[game].stats[0]
    sultan.play(f'set "{name}" {stat}=1', "set Hero status=yielded", "end", *["undo"] * 4)
    assert sultan.table == before


def test_a_leader_who_fell_does_not_gloat_when_the_band_wins():
    sultan = Sultan("djinn", HEROES["djinn"], "quest battle", "add Thug guard", "start")
    name = leader(sultan)
    sultan.play(f'set "{name}" status=out', "set Hero status=out", "end")
    beaten = (line.replace("{foe}", name) for line in tables()["quest-beaten"].entries)
    assert not any(line in sultan.said for line in beaten) and not tales_of(sultan.table).rivals
    overrun = (line.replace("{foe}", name) for line in tables()["quest-overrun"].entries)
    assert any(line in sultan.said for line in overrun)


def test_a_slain_foe_is_no_rival():
    sultan = Sultan("swordplay", HEROES["swordplay"], "quest battle", "start")
    foes_yield(sultan).play("undo")
    sultan.play(f'set "{leader(sultan)}" status=slain', "end")
    assert not tales_of(sultan.table).rivals and not sultan.view["threads"]


@pytest.mark.parametrize("game", GAMES)
def test_a_sultan_plays_a_set_pieces_foes_and_keeps_no_rivals(game):
    sultan = Sultan(game, HEROES[game], "set-piece night ferry", "start")
    assert sultan.view["countdowns"][0]["name"] == "The ferry reaches the current"
    assert not any(who.auto for who in sultan.table.characters) and not dilemma(sultan.table)
    assert not foes_yield(sultan).view["threads"] and not sultan.table.people


def test_the_third_encounter_of_a_story_is_a_battle():
    table = Sultan("swordplay", HEROES["swordplay"] + " wisdom=4").table
    for before in range(9):
        sorts = {choose_sort(evolve(table, encounters=before), Random(n)) for n in range(40)}
        assert (sorts == {"battle"}) == (before in (2, 5, 8))


def test_a_band_grows_until_the_fight_is_fair_or_it_is_two_more_than_twice_the_party():
    table = Sultan("swordplay", HEROES["swordplay"]).table
    guard = [bestiary(GAMES["swordplay"])["guard"].who]

    def band(wanted):
        return choose_foes(
            table, guard, guard, wanted, lambda foes, _: 1 - len(foes) / 8, Random(0)
        )

    assert [len(band(wanted)) for wanted in (0.76, 0.63, 0.1)] == [2, 3, 4]


def test_a_lone_hero_meets_a_band_in_a_battle_but_never_in_a_contest():
    def foes(sort, seed):
        hero = "add Hero hero skill=7 strength=7 grace=7 wisdom=7 bearing=7"
        sultan = Sultan("swordplay", hero, f"quest deadly {sort}", seed=seed)
        return len(sultan.table.characters) - 1

    assert max(foes("battle", seed) for seed in range(3)) > 1
    assert {foes(sort, seed) for sort in ("race", "riddle") for seed in range(2)} == {1}


def test_a_leader_is_weakened_by_more_than_a_point_where_a_quest_would_not_be_easy():
    """Only a drake, a giant or a captain fits the part, and this hero seldom hits."""
    hero = "add Hero djinn fire=3 sand=2 stone=3 glass=1 wish=3"
    sultan = Sultan("djinn", hero, "set-piece easy shepherd", "start")
    foe = sultan[leader(sultan)]
    assert (foe.fire, foe.sand, foe.stone) == (2, 1, 1)  # The least that can still hit.
