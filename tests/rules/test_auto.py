from random import Random

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_rules.games import GAMES
from djinn_rules.progress import is_over
from djinn_rules.solo.quests import CHANCES
from djinn_tui.commands.run import Run
from djinn_tui.commands.verbs.solo import Auto
from djinn_tui.library.bestiary import bestiary
from djinn_tui.library.tables import tables
from djinn_tui.text.log import narration
from scripts.quests import win_rate
from tests.kit import CONFLICT, DUEL, Sultan


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_500_automatic_fights_each_end_or_name_their_stalemate(game):
    rng, beasts = Random(0), list(bestiary(GAMES[game]))
    for seed in range(500):
        sultan = Sultan(game, "flavour off", seed=seed)
        for side in [
            "heroes",
            "foes",
            *rng.choices(["heroes", "foes", "rivals"], k=rng.randrange(3)),
        ]:
            temperament = rng.choice(["bold", "wary", "craven", "impious"])
            sultan.play(f"add X {rng.choice(beasts)} side={side} temperament={temperament}")
        play = Run(sultan.play("start").table, Auto("fight")).finish()
        assert (len(play.after.standing_sides) < 2) != (play.outcome == "stalemate")
        assert not play.after.defeated


@pytest.mark.parametrize("difficulty", CHANCES)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_each_difficulty_wins_about_as_often_as_the_manual_says(game, difficulty):
    said = {"easy": 0.9, "fair": 0.65, "deadly": 0.35}[difficulty]
    assert win_rate(game, difficulty, quests=10, fights=25) == pytest.approx(said, abs=0.1)


def test_the_craven_yield_and_only_the_impious_strike_them():
    sultan = Sultan("swordplay", *DUEL, "hand Rashid craven", "scratch Rashid", "next", "auto turn")
    assert "has had enough" in sultan.said and sultan["Rashid"].status == "yielded"
    with pytest.raises(Refusal, match="fight is over"):
        sultan.play("auto fight")
    assert "refuses mercy" in sultan.play("hand Hassan impious", "auto turn").said


def test_the_wary_run_recover_and_come_back():
    sultan = Sultan("swordplay", *DUEL, "hand Rashid wary", "scratch Rashid", "auto turn")
    assert "runs to recover" in sultan.said and sultan["Rashid"].status == "away"
    sultan.play("until")
    assert (sultan.table.round, sultan["Rashid"].scratches) == (8, 0)
    assert "comes back" in sultan.play("until").said


def test_temperaments_differ_in_djinn_too():
    brink = (
        *CONFLICT,
        "set Drake hits=2",
        "add Imp whelp dice=1",
        "add Omar guard side=heroes dice=1",
    )
    for temperament, status in {"bold": "fighting", "wary": "away", "craven": "yielded"}.items():
        sultan = Sultan(
            "djinn", *brink, "set Drake initiative=6", f"hand Drake {temperament}", "next"
        )
        assert sultan.play("auto turn")["Drake"].status == status
    sultan = Sultan(
        "djinn", *brink, "set Drake initiative=6", "hand Drake impious", "set Zahra hits=2"
    )
    assert "hounds the failing Zahra" in sultan.play("next", "auto turn").said


@pytest.mark.parametrize("limit", [2, 3, 4, 5])
def test_the_impious_hound_whoever_is_nearest_to_defeat(limit):
    omar = f"add Omar dragon side=heroes fire=2 sand=2 stone=2 glass=1 limit={limit} dice=1"
    sultan = Sultan("djinn", *CONFLICT, omar, "hand Drake impious", "set Drake initiative=6")
    sultan.play("set Zahra hits=1", f"set Omar hits={limit - 1}", "target Drake Zahra", "next")
    assert "hounds the failing Omar" in sultan.play("auto turn").said


@pytest.mark.parametrize(
    ("temperament", "fate"), [("bold", "disarmed"), ("wary", "wounded"), ("impious", "slain")]
)
def test_a_victor_chooses_by_temperament(temperament, fate):
    sultan = Sultan("swordplay", *DUEL, "scratch Hassan", "set Rashid skill=6")
    sultan.play(f"hand Rashid {temperament}", "scratch Hassan", "auto turn")
    assert sultan["Hassan"].status == fate


def test_foes_pair_off_then_gang_up_and_archers_shoot():
    cast = ("add Hassan hero", "add Layla hero", "add G guard count=3", "add Bow archer", "start")
    sultan = Sultan(
        "swordplay", *cast, "attack Hassan dice=21", "attack Layla dice=21", "auto round"
    )
    assert (sultan["Hassan"].target, sultan["Layla"].target) == (sultan["G 1"].id, sultan["G 2"].id)
    assert "G 3 gangs up on" in sultan.said and "Bow keeps a distance" in sultan.said


def test_a_round_stops_for_the_players_choice_of_fate():
    sultan = Sultan("swordplay", *DUEL, "set Hassan skill=7 strength=7", "hand foes")
    sultan.play("set Rashid skill=1 strength=1 scratches=1", "auto round")
    assert sultan.table.defeated and sultan.table.round == 1


def test_one_undo_takes_back_a_whole_fight_or_a_stopped_one():
    sultan = Sultan("djinn", *CONFLICT)
    before = sultan.table
    assert sultan.play("auto fight").view["winner"] and sultan.play("undo").table == before

    def stop_early(run):
        run.advance()
        run.stop()
        return run.finish()

    sultan.do_line("auto fight", stop_early)
    assert sultan.table.actor.name == "Drake" and sultan.play("undo").table == before


@pytest.mark.parametrize("seed", range(5))
def test_folding_hides_only_what_came_to_nothing(seed):
    step = Sultan("swordplay", *DUEL, "auto fight", seed=seed).done.step
    folded, whole = narration.narrate(step), narration.narrate(step, fold=False)
    opened = [e for entry in folded for e in (narration.entries(entry.folded) or [entry])]
    assert [entry.line for entry in opened] == [entry.line for entry in whole]
    inside = {fact.outcome or fact.event for entry in folded for _, fact in entry.folded}
    assert inside <= {"tie", "held", "round", "restart"}


def test_flavour_and_the_oracle_never_change_the_dice():
    plain = Sultan("swordplay", *DUEL, "flavour off", "auto fight")
    spiced = Sultan("swordplay", *DUEL, "flavour on", "ask", "draw name", "auto fight")
    facts = spiced.done.step.facts
    assert any(fact.event == "flavour" for fact in facts)
    assert plain.done.step.facts == tuple(fact for fact in facts if fact.event != "flavour")


def test_a_table_is_used_up_before_it_repeats():
    sultan, names = Sultan("djinn"), tables()["name"].entries
    assert sorted(sultan.play("draw name").done.step.facts[0].text for _ in names) == sorted(names)


def test_a_fight_is_over_with_one_side_left_unless_opponents_are_due():
    sultan = Sultan("swordplay", *DUEL)
    assert not is_over(sultan.table)
    assert is_over(sultan.play("set Rashid status=slain").table)
    assert not is_over(sultan.play("countdown Help 3 brings=guard").table)
