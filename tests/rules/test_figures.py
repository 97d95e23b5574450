"""Each chance that is shown is the rate at which its course wins, when Space does the rest."""

from math import sqrt

import pytest

from djinn_rules.odds.sketch import finish
from djinn_tui.background import jobs
from djinn_tui.commands.run import parse
from djinn_tui.session.next_move import next_move
from scripts.figures import rate_of_winning
from tests.kit import Sultan

AL = "add Al hero strength=3 skill=3 grace=3 wisdom=2 bearing=2 sorcery=1"
ZAHRA = "add Al djinn fire=4 sand=2 stone=2 glass=2 wish=2"
FIGHTS = 150


def near(shown, fights=FIGHTS, margin=0.02):
    """Three standard errors, and the figure's own margin."""
    return pytest.approx(shown, abs=3 * sqrt(shown * (1 - shown) / fights) + margin)


def quest(seed, *then):
    return Sultan("swordplay", AL, "quest deadly battle", "start", *then, seed=seed)


def against(foe, *then, game="swordplay", hero=AL):
    """A quest's clock and stunts, with its foe's numbers and temperament laid down."""
    sultan = Sultan(game, hero, "quest deadly battle", seed=2)
    _, leader, *others = sultan.table.characters
    sultan.play(*(f'remove "{who.name}"' for who in others))
    return sultan.play(f'set "{leader.name}" name=Foe {foe}', "start", *then)


EVEN = "kind=foe strength=3 skill=3 grace=3 weapon=sword armour=none mounted=no"
WARY = f"{EVEN} temperament=wary"
POSITIONS = {
    "a first quest": lambda: quest(1),
    "a second quest": lambda: quest(2),
    "a wary foe": lambda: against(WARY),
    "a foe who has run": lambda: against(WARY, "scratch Foe", "next", "move Foe flee"),
    "on the brink, and chased": lambda: against(f"{EVEN} temperament=bold", "scratch Al", "next"),
    "on the brink, with the attack spent": lambda: against(WARY, "scratch Al", "pass Al"),
    "a band of djinn": lambda: against(
        "temperament=craven", "add Imp guard auto=yes temperament=wary", game="djinn", hero=ZAHRA
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", POSITIONS)
def test_each_course_wins_as_often_as_the_json_says(name):
    sultan = POSITIONS[name]()
    courses = sultan.view["tale"]["courses"]
    assert len(courses) > 1
    for course in courses:
        command, _ = parse(sultan.table, course["command"])
        assert rate_of_winning(sultan.table, command, FIGHTS) == near(course["win"]), course


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_lone_heros_forecast_is_one_story(seed):
    sultan = quest(seed)
    result = finish(jobs.rough_forecast(sultan.table))
    assert result.win["heroes"] + result.down["Al"] <= 1 + 1e-9
    assert result.win["heroes"] == pytest.approx(sultan.view["tale"]["courses"][0]["win"], abs=1e-4)


def test_when_the_foes_run_space_takes_the_certain_win():
    sultan = POSITIONS["a foe who has run"]()
    let_go, chase = sultan.view["tale"]["courses"]
    assert let_go == {"command": "end", "win": 1} and 0.3 < chase["win"] < 1
    assert str(next_move(sultan.table).command) == "end"


@pytest.mark.parametrize("temperament", ["craven", "wary"])
def test_fighting_on_never_takes_a_hero_out_of_the_fight(temperament):
    sultan = against(f"{EVEN} temperament=bold", f"set Al temperament={temperament}", "scratch Al")
    assert not {"yield", "flee"} & {fact.event for fact in sultan.play("fight-on").done.step.facts}


@pytest.mark.parametrize(("game", "hero"), [("swordplay", AL), ("djinn", ZAHRA)])
def test_fighting_on_springs_no_ambush(game, hero):
    sultan = against("temperament=bold", "add Ghul guard hidden=yes", game=game, hero=hero)
    blows = [fact for fact in sultan.play("fight-on").done.step.facts if fact.rolls]
    assert blows and not [fact for fact in blows if "Ghul" in (fact.who, fact.whom)]


# Each shows some temperament, flight or spell that the sketch must play as the rules do.
TABLES = {
    "the wary run and return": (
        "swordplay",
        "add A hero strength=3 skill=3",
        "add B foe strength=3 skill=3 temperament=wary auto=yes",
    ),
    "the wary mend and veil": (
        "swordplay",
        "add A hero strength=3 skill=3",
        "add B foe strength=3 skill=3 sorcery=4 spells=mend,veil temperament=wary auto=yes",
    ),
    "the Sultan's own craven fight on": (
        "swordplay",
        "add A hero strength=3 skill=3",
        "add B foe strength=3 skill=3 temperament=craven",
    ),
    "the impious hunt a runner": (
        "swordplay",
        "add A foe side=heroes strength=3 skill=3 temperament=wary auto=yes count=2",
        "add B foe strength=3 skill=3 grace=4 temperament=impious auto=yes count=2",
    ),
    "every temperament of djinn": (
        "djinn",
        "add A dragon side=heroes fire=5 sand=1 stone=2 glass=2 temperament=wary auto=yes count=2",
        "add B dragon fire=5 sand=2 stone=1 glass=2 temperament=impious auto=yes",
        "add C dragon fire=5 sand=1 stone=2 glass=3 temperament=craven auto=yes",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
def test_a_sultans_forecast_is_the_rate_at_which_space_wins(name):
    table = Sultan(*TABLES[name]).table
    shown = finish(jobs.rough_forecast(table)).win["heroes"]
    assert rate_of_winning(table, None, 2 * FIGHTS) == near(shown, 2 * FIGHTS)
