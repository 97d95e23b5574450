"""The sketch heeds every table rule and every timer. The rules are found, and never listed."""

from fractions import Fraction
from functools import cache
from math import sqrt

import pytest

from djinn_rules.games import GAMES
from djinn_rules.odds.forecast import rough
from djinn_rules.odds.sketch import finish
from djinn_tui.background import jobs
from scripts.figures import rate_of_winning
from tests.kit import Sultan

# Nobody wishes in a forecast. A new rule belongs here only if it cannot bear on one either.
NO_BEARING = {"wishes", "wish-time"}
CHANGES = [
    (game.name, rule, value)
    for game in GAMES.values()
    for rule in game.rules
    for value in list(game.rules[rule].words)[1:]
]
# Between them, these must let every rule show. Add one if a new rule needs it.
FIGHTS = {
    "djinn": [
        ("add A dragon side=heroes fire=2 sand=1 stone=1 glass=1 limit=1",
         "add B dragon fire=5 sand=1 stone=1 glass=1 limit=1"),
        ("add A dragon side=heroes fire=5 sand=1 stone=1 glass=1 limit=2",
         "add B dragon fire=5 sand=1 stone=1 glass=3 limit=2", "start dice=61"),
    ],
    "swordplay": [
        ("add A hero skill=3", "add B foe"),
        ("add A hero skill=3 armour=damaged", "add B foe skill=3"),
        ("add A hero", "add B foe skill=5 strength=5 weapon=bow"),
        ("add A hero skill=4 strength=4 weapon=bow count=3",
         "add B monster skill=7 strength=5 grace=1 limit=5"),
        ("add A hero skill=4 grace=1 temperament=wary auto=yes", "add B foe skill=4", "start",
         "target B A", "set A scratches=1"),
    ],
}  # fmt: skip


@cache
def figures(game, fight, **rules):
    """The heroes' chance, their deaths, and the pace."""
    result = finish(rough(GAMES[game].sketch(Sultan(game, *fight, **rules).table, float)))
    return result.win["heroes"], sum(result.slain.values()), 1 / result.rounds


def most_telling(game, rule, value):
    """The fight whose figures the rule moves most, and by how much."""

    def moved(fight):
        pairs = zip(figures(game, fight), figures(game, fight, **{rule: value}), strict=True)
        return max(abs(usual - changed) for usual, changed in pairs)

    fight = max(FIGHTS[game], key=moved)
    return fight, moved(fight)


@pytest.mark.parametrize(("game", "rule", "value"), CHANGES)
def test_each_table_rule_moves_some_forecast(game, rule, value):
    _, moved = most_telling(game, rule, value)
    assert moved == 0 if rule in NO_BEARING else moved > 0.05


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "rule", "value"), [each for each in CHANGES if each[1] not in NO_BEARING]
)
def test_under_each_table_rule_the_forecast_is_the_rate_of_real_play(game, rule, value):
    fight, _ = most_telling(game, rule, value)
    shown, *_ = figures(game, fight, **{rule: value})
    won = rate_of_winning(Sultan(game, *fight, **{rule: value}).table, None, 200)
    assert won == pytest.approx(shown, abs=3 * sqrt(shown * (1 - shown) / 200) + 0.02)


# Z lands a Hit in 3 × 5 × 5 throws of 216 while blazing, and never otherwise. Nobody else can hit.
HIT = Fraction(75, 216)
Z = "add Z dragon side=heroes fire=1 sand=1 stone=1 glass=2"
FOE = "add D dragon fire=1 sand=1 stone=1 glass=2 limit=1"


def chance(*commands):
    return pytest.approx(finish(jobs.full_forecast(Sultan("djinn", *commands).table)).win["heroes"])


@pytest.mark.parametrize("before", [[], ["pass Z"], ["pass Z", "pass D"]])
def test_two_rounds_are_two_attacks_whenever_they_are_set(before):
    blazing = "condition Z Blazing fire=+3 rounds=2"
    assert chance(Z, FOE, "start dice=61", *before, blazing) == float(1 - (1 - HIT) ** 2)


def test_a_condition_until_a_turn_that_is_set_before_the_start_goes_by_the_initiative():
    # Z, who was added first, goes first in 21 throws of 36.
    assert chance(Z, FOE, "condition Z Blazing fire=+3 until=turn of=D") == float(HIT * 21 / 36)


@pytest.mark.parametrize(("initiative", "wins"), [("416", 0), ("413", HIT)])
def test_it_ends_at_the_place_of_one_who_is_out(initiative, wins):
    cast = (Z, FOE, FOE.replace(" D ", " Imp "), f"start dice={initiative}")
    sultan = Sultan("djinn", *cast)
    while sultan.table.actor.name != "D":
        sultan.play("next")
    sultan.play("condition Z Blazing fire=+3 until=turn of=Imp", "hit Imp")
    assert finish(jobs.full_forecast(sultan.table)).win["heroes"] == pytest.approx(float(wins))
