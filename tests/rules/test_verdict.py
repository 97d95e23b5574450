"""The heading, the prompt, the JSON and the log name the same winner."""

from random import Random

import pytest

from djinn_rules.core.verdict import verdict
from djinn_tui.session.session import Session
from djinn_tui.text.markup import spans
from djinn_tui.text.panels import prompt, sheets
from tests.kit import Sultan, random_command, try_command

HEROES = {
    "djinn": "add Al djinn fire=4 sand=2 stone=2 glass=2 wish=2",
    "swordplay": "add Al hero strength=3 skill=3 grace=3",
}


def test_foes_who_stay_away_until_the_clock_ends_have_lost():
    sultan = Sultan("swordplay", HEROES["swordplay"], "set-piece", "start")
    for foe in sultan.table.characters[1:]:
        sultan.play(f'flee "{foe.name}"')
    assert sultan.view["winner"] is None  # At a Sultan's table they may yet come back.
    while sultan.view["countdowns"]:
        sultan.play("next")
    assert verdict(sultan.table) == ("heroes", "escaped")
    assert sultan.view["winner"] == "heroes"
    assert sheets.heading(sultan.table) == "The heroes have won"
    assert "victory for the heroes" in sultan.play("end").said


@pytest.mark.parametrize("opening", ["quest battle", "set-piece", "add Foe guard count=2"])
@pytest.mark.parametrize("game", HEROES)
@pytest.mark.slow
def test_everything_that_names_a_winner_agrees(game, opening):
    rng, winners = Random(1), 0
    for seed in range(3):
        sultan = Sultan(game, HEROES[game], opening, "start", seed=seed)
        for _ in range(80):
            line = rng.choice(["auto turn", "next", random_command(rng, sultan.table)])
            if not try_command(sultan, line) or not sultan.table.running or sultan.table.defeated:
                continue
            winner, heading = sultan.view["winner"], sheets.heading(sultan.table)
            said = spans.plain(prompt.next_up(sultan.table, Session(sultan).next)[0])
            assert (f"The {winner} have won" in heading) if winner else ("won" not in heading)
            assert ("You have won" in said) <= (winner == "heroes")
            assert ("You have lost" in said) <= (winner != "heroes")
            assert ("Victory for" in said) <= (f"Victory for the {winner}" in said)
            (ending,) = (fact for fact in sultan.play("end").done.step.facts if fact.event == "end")
            assert ending.text == (winner or "")
            sultan.play("undo")
            winners += winner is not None
    assert winners
