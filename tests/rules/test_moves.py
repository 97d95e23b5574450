"""The list of what a fighter can do now."""

from djinn_rules.games import GAMES
from tests.kit import DUEL, Sultan

SWORDPLAY = GAMES["swordplay"]


def deeds(sultan, name):
    moves = SWORDPLAY.open_deeds(sultan.table, sultan[name], None)
    return {(move.verb, move.whom and move.whom.name) for move in moves}


def test_only_an_opponent_who_runs_can_be_chased():
    sultan = Sultan("swordplay", *DUEL, "add Omar hero", "add Thug foe", "flee Omar", "flee Thug")
    sultan.play("next")
    assert {whom for verb, whom in deeds(sultan, "Hassan") if verb == "chase"} == {"Thug"}


def test_one_who_has_yielded_can_return_but_not_yield_again():
    sultan = Sultan("swordplay", *DUEL)
    assert ("yield", None) in deeds(sultan, "Hassan")
    after = deeds(sultan.play("yield Hassan"), "Hassan")
    assert ("return", None) in after and ("yield", None) not in after
