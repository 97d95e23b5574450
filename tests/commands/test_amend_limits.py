"""What an amendment may not do: reach before the start, or keep a step that no longer fits."""

import pytest
from attrs import evolve

from djinn_rules.core.refusal import Refusal
from djinn_rules.games import GAMES
from tests.kit import DUEL, FIGHTS, Sultan


@pytest.mark.parametrize("game", GAMES)
def test_it_reaches_the_start_and_no_further(game):
    *cast, start = FIGHTS[game]
    sultan = Sultan(game, *cast, "note Before", start, "note After")
    raw = sultan.raw
    with pytest.raises(Refusal, match="has 2 steps to amend, not 3"):
        sultan.play("amend 3 drop")
    assert sultan.raw == raw
    sultan.play("amend 2 insert note Just in time")


def after_an_edit_by_hand():
    """The caster is made to have yielded, so the spell cannot be played again."""
    cast = ("add Hassan hero sorcery=5 spells=mend", "add Ghul ghul limit=9", DUEL[2])
    sultan = Sultan("swordplay", *cast, "set Ghul scratches=3", "cast Hassan mend Ghul dice=61+")
    hassan, ghul = sultan.table.everyone
    assert ghul.scratches == 2
    sultan.save.table = evolve(sultan.table, everyone=(evolve(hassan, status="yielded"), ghul))
    return sultan


def test_a_step_that_cannot_be_played_again_stands_if_nothing_touches_it():
    sultan = after_an_edit_by_hand().play("amend 1 insert set Ghul grace=1")
    assert (sultan["Ghul"].grace, sultan["Ghul"].scratches) == (1, 2)


def test_such_a_step_is_not_kept_over_a_change_to_the_same_value():
    sultan = after_an_edit_by_hand()
    with pytest.raises(Refusal, match=r"cast Hassan.*could no longer stand"):
        sultan.play("amend 2 set Ghul scratches=6")
    sultan.play("amend 2 skipping set Ghul scratches=6")
    assert sultan["Ghul"].scratches == 6
    assert "cast" not in {step.verb for step in sultan.save.history.told()}
