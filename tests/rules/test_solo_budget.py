"""The solo budget, and the experience that a story has to earn."""

from random import Random

import pytest

from djinn_rules.games import GAMES
from djinn_rules.solo import budget
from djinn_tui.session.next_move import next_move
from tests.kit import Sultan

FIVES = "add Hero hero strength=5 skill=5 grace=5 wisdom=5 bearing=5 sorcery=5"
FOURS = "add Hero hero strength=4 skill=4 grace=4 wisdom=4 bearing=4 sorcery=1"
DJINN = "add Hero djinn fire=4 sand=2 stone=2 glass=2 wish=2"


@pytest.mark.parametrize(
    ("game", "hero", "excess"),
    [
        ("swordplay", FOURS, 0),
        ("swordplay", FIVES, 6 * 9 - 21),
        ("swordplay", f"{FOURS} armour=sound mounted=yes spells=bolt,mend", 4),
        ("swordplay", "add Hero hero strength=1 skill=1 grace=6 wisdom=6 bearing=6 sorcery=6", 37),
        ("swordplay", FOURS.replace("hero", "monster side=heroes limit=4"), 8),
        ("swordplay", "add Hero hero strength=2 skill=1 grace=1 wisdom=5 bearing=5 sorcery=1", 2),
        ("djinn", DJINN, 0),
        ("djinn", "add Hero dragon side=heroes fire=5 sand=5 stone=5 glass=5 actions=2", 11),
    ],
)
def test_a_tale_says_by_how_much_a_hero_is_over_and_a_sultan_is_told_nothing(game, hero, excess):
    sultan = Sultan(game, hero)
    assert "budget" not in sultan.said
    told = sultan.play("tale").said
    assert (
        f"Hero is {excess} points over the solo budget." in told if excess else "budget" not in told
    )


def test_a_rolled_hero_keeps_to_the_budget_and_spends_it():
    costs = {1: 1, 2: 2, 3: 3, 4: 4, 5: 9}
    heroes = [budget.rolled(GAMES["swordplay"], Random(seed)) for seed in range(100)]
    assert {sum(map(costs.get, stats.values())) for stats in heroes} == {21}
    assert min(stats["strength"] + stats["skill"] for stats in heroes) == 8


def test_a_story_that_is_cut_short_earns_no_experience():
    sultan = Sultan("djinn", DJINN, "tale wells", "end-story")
    assert "no experience" in sultan.said
    assert (
        sultan.play("end-story", "quest easy", "start", "end", "end-story")["Hero"].experience == 0
    )


@pytest.mark.slow
def test_three_quests_earn_a_point_as_any_story_of_a_sultans_does():
    sultan = Sultan("djinn", DJINN, "end-story")
    assert sultan["Hero"].experience == 1
    sultan.play(*["quest easy", "start", "auto fight", "end"] * 3, "end-story")
    assert sultan["Hero"].experience == 2


@pytest.mark.slow
def test_a_quest_that_is_given_up_is_not_one_of_a_storys_three():
    sultan = Sultan("djinn", DJINN, *["quest easy", "start", "auto fight", "end"] * 2)
    sultan.play("quest easy", "start", "end")
    assert str(next_move(sultan.table).command) == "quest"
    assert sultan.play("end-story")["Hero"].experience == 0


@pytest.mark.parametrize(("bearing", "later"), [(6, "100%"), (5, "69%"), (4, "69%")])
def test_a_sure_test_makes_the_next_of_its_stat_one_harder(home, bearing, later):
    """Fair is 6 or more, and the lower of two dice is at least 2 in 25 throws of 36."""
    scene = """
        [scenes.{0}]
        title = "Door"
        text = "Shut."
        to = "{1}"
        choices = [
          {{ text = "Ask", way = "talk", win = {{ text = "Yes." }}, lose = {{ text = "No." }} }},
          {{ text = "Pick", way = "riddle", win = {{ text = "Yes." }}, lose = {{ text = "No." }} }},
        ]
    """
    head = """
        title = "Doors"
        games = ["swordplay"]
        goal = "Get in."
        adversary = "porter"
        opening = "Two doors."
        endings = { triumph = "In.", bittersweet = "Half in.", ruin = "Out." }
        cast.porter = { name = "Harun", about = "a porter" }
    """
    (home / "tales").mkdir()
    (home / "tales" / "d.toml").write_text(
        head + scene.format("a", "b") + scene.format("b", "ruin")
    )
    sultan = Sultan("swordplay", f"add Hero hero bearing={bearing} wisdom=4", "tale doors")
    assert ("harder after this" in sultan.view["tale"]["choices"][0]) == (bearing > 4)
    ask, pick = sultan.play("choose 1").view["tale"]["choices"]
    assert f"Bearing {later}" in ask and "Wisdom 69%" in pick
