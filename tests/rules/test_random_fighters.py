"""Fighters whose stats are rolled for them."""

from random import Random

import pytest

from djinn_rules.games import GAMES
from djinn_rules.tales.games import trials_of


@pytest.mark.parametrize(
    ("kind", "bodily", "others", "sorcery"),
    [("hero", {3, 4, 5}, {2, 3, 4}, {1, 2, 3, 4}), ("foe", {2, 3, 4}, {2, 3}, {1, 2, 3})],
)
def test_each_stat_covers_its_range(kind, bodily, others, sorcery):
    rng = Random(0)
    rolled = [GAMES["swordplay"].characters.random_stats(kind, rng) for _ in range(100)]
    assert {stat: {each[stat] for each in rolled} for stat in rolled[0]} == {
        **dict.fromkeys(("strength", "skill", "grace"), bodily),
        **dict.fromkeys(("wisdom", "bearing"), others),
        "sorcery": sorcery,
    }


def test_a_tales_foes_are_fitted_to_a_hero_of_middling_skill_and_strength():
    fresh = trials_of(GAMES["swordplay"].table()).fresh_hero()
    assert (fresh.skill, fresh.strength) == (4, 4)  # A rolled hero has from 3 to 5.
