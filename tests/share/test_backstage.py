"""Nothing about a foe exists for the players until that foe is on stage."""

from random import Random

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_rules.games import GAMES
from djinn_saves.format import codec
from djinn_saves.format.save import Draft
from djinn_tui.text.players.projection import players_view
from tests.kit import DUEL, FIGHTS, FIXTURES, Sultan
from tests.share.kit import all_they_get, names, opened, secret_of, seen, table_at, told

HERO = DUEL[0]


# Each foe as it is meant, and roundabout ways to the same. Xq is never meant to be seen.
WAYS = [
    [
        ["add Ghul ghul"],
        ["add Xq ghul", "set Xq name=Ghul"],
        ["add Ghul ghul hidden=yes", "set Ghul hidden=no"],
        ["add Ghul ghul alias=Xq", "set Ghul alias="],
        ["add Xq ghul side=heroes", "set Xq side=foes", "set Xq name=Ghul"],
        ["add Ghul ghul", "bench Ghul", "enter Ghul"],
        ["prepare Xq add Ghul ghul", "bring Xq"],
        ["add Ghul ghul", "condition Ghul Xq", "lift Ghul Xq"],
        ["add Ghul ghul", "set Ghul status=yielded", "set Ghul status=fighting"],
    ],
    [
        ["add Xqv captain alias=Stranger"],
        ["add Xqv captain", "set Xqv alias=Stranger"],
        ["add Xqv captain alias=Xq side=xqs", "set Xqv side=foes alias=Stranger"],
    ],
    [
        ["add Guard guard count=2"],
        ["add Guard guard count=3", 'remove "Guard 1"'],
        ["add Guard guard count=3", 'bench "Guard 2"'],
    ],
    [
        ["add Bandit bandit"],
        ["add Bandit bandit count=2", 'remove "Bandit 1"'],
        ["add Bandit bandit count=2", 'remove "Bandit 2"'],
    ],
    [[], ["add Xqr roc", "remove Xqr"], ["add Xqr roc", "bench Xqr"]],
]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", GAMES)
def test_two_ways_of_setting_up_a_scene_look_the_same(game, seed):
    rng, (hero, *_) = Random(seed), FIGHTS[game]
    earlier = (*FIGHTS[game], "end") if seed % 2 else (hero,)
    plain, roundabout = Sultan(game, *earlier), Sultan(game, *earlier)
    at_first = all_they_get(plain.save)
    for ways in WAYS:
        plain.play(*ways[0])
        roundabout.play(*rng.choice(ways[1:]))
        assert all_they_get(plain.save) == all_they_get(roundabout.save) == at_first
    dice = " dice=654321+" if game == "djinn" else ""
    for line in ("reveal",) * (seed % 4 // 2) + (f"start{dice}", "next", "end"):
        got = all_they_get(plain.play(line).save)
        assert all_they_get(roundabout.play(line).save) == got, line
        assert "Stranger" in repr(got) and "Xq" not in repr(got)


def test_a_foe_comes_on_stage_in_an_open_roll_but_not_in_a_secret_one():
    sultan = Sultan("swordplay", HERO, "add Ghul ghul", "add Jafar foe", "add Roc roc")
    assert names(sultan.play("test Ghul skill 5", "lie Jafar Hassan")) == ["Hassan"]
    sultan.play("contest Hassan wisdom Jafar wisdom", "note Later")
    assert names(sultan) == ["Hassan", "Jafar"]
    assert told(sultan)[-1].startswith("Hassan strives against Jafar")


def test_a_seat_is_told_whom_it_rolls_against_unless_the_roll_is_a_secret(home):
    game = table_at(home / "a.json", "swordplay", HERO, "add Jafar foe", "add Xq foe")
    shared = opened(game)
    game.set_draft(Draft("contest Jafar wisdom Hassan wisdom", "4"))
    assert "Jafar's Wisdom" in seen(shared, "Hassan")["seat"]["ask"]["need"]
    game.set_draft(Draft("lie Xq Hassan", "4"))
    view = seen(shared, "Hassan")
    assert view["seat"]["ask"] and "Xq" not in str(view)


def test_reveal_shows_the_hidden_only_by_name():
    foes = ("add Ghul ghul", "add Imp guard side=imps", "add Spy foe hidden=yes", "add Roc roc")
    sultan = Sultan("swordplay", HERO, *foes)
    assert names(sultan.play("reveal imps")) == ["Hassan", "Imp"]
    assert names(sultan.play("reveal")) == ["Hassan", "Ghul", "Roc", "Imp"]
    for line in ("reveal", "reveal Ghul", "reveal foes"):
        with pytest.raises(Refusal, match=r"backstage|already"):
            sultan.play(line)
    assert told(sultan.play("reveal Spy"))[-1] == "Spy joins the foes."
    assert "Spy" not in names(sultan.play("undo"))


def test_one_who_joins_a_running_fight_is_on_stage_at_once():
    assert told(Sultan("swordplay", *DUEL, "add Ghul ghul"))[-1] == "Ghul joins the foes."


def test_a_villain_waits_backstage_again_and_keeps_the_name_that_they_knew():
    sultan = Sultan("swordplay", *DUEL, "set Rashid name=Xq", "end keep Xq", "enter Xq")
    assert names(sultan) == ["Hassan"]
    assert names(sultan.play("start")) == ["Hassan", "Rashid"]


def test_an_old_saves_scene_was_set_backstage_too():
    """It adds Xqa and renames him Jafar, veils Xqv as the Stranger, and benches Xqb."""
    raw = (FIXTURES / "format-3" / "scene-set-with-slips.json").read_bytes()
    sultan = Sultan("swordplay")
    sultan.save = codec.decode(raw)
    assert names(sultan) == ["Layla"]  # The next scene has Xqn, who is then renamed Ghul.
    for line in ("start", *["undo"] * 6, "redo", "redo"):
        assert "Xq" not in repr(all_they_get(sultan.play(line).save)), line
        assert "Jafar" in all_they_get(sultan.save)[2]
        sultan.save = codec.decode(sultan.raw)
    sultan.save = codec.decode(raw)
    assert names(sultan.play("undo", "undo", "undo")) == ["Layla", "Jafar", "Stranger"]


def countdowns(sultan):
    return [(timer.name, timer.left) for timer in players_view(sultan.save).countdowns]


def test_a_hidden_countdown_stays_hidden_until_it_is_revealed():
    sultan = Sultan("swordplay", *DUEL, "countdown Watch 3 hidden=yes", "countdown Watch 5")
    assert countdowns(sultan) == [] and "stays hidden" in sultan.said
    assert countdowns(sultan.play("reveal countdown=Watch")) == [("Watch", 5)]


@pytest.mark.parametrize("seed", range(6))
def test_hidden_countdowns_leave_no_gap_among_their_public_twins(seed):
    rng, plain, sly = Random(seed), Sultan("swordplay", *DUEL), Sultan("swordplay", *DUEL)
    for rounds in range(2, 9):
        line = f"countdown Watch {rounds} brings=guard"
        if rounds == 2 or rng.random() < 0.5:
            sly.play(f"{line} hidden=yes")
        else:
            assert countdowns(sly.play(line)) == countdowns(plain.play(line))
    assert len({timer.name for timer in sly.table.countdowns}) == 7


def test_a_new_hero_never_inherits_an_undone_heros_link(home):
    game = table_at(home / "a.json", "swordplay", HERO, "add Layla hero")
    laylas = secret_of(opened(game), "Layla")
    game.do_line("set Layla name=Leila")
    assert secret_of(opened(game), "Leila") == laylas
    game.do_line("undo")
    assert secret_of(opened(game), "Layla") == laylas
    for line in ("undo", "add Omar hero"):
        game.do_line(line)
    shared = opened(game)
    assert secret_of(shared, "Omar") != laylas and b'"seat"' not in shared.views[laylas]
