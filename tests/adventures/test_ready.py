"""The adventures that come with Djinn."""

import re

import pytest

from djinn_rules import prepared, scenes
from djinn_rules.odds.sketch import finish
from djinn_tui.background import jobs
from djinn_tui.commands.language.words import quote
from djinn_tui.library.adventures import READY
from djinn_tui.text.markup import keys
from djinn_tui.ui.screens.games import SCREENS
from djinn_tui.ui.screens.table.action import keys_of
from tests.kit import Sultan

each_one = pytest.mark.parametrize(
    ("game", "ready"), [*zip(("djinn", "swordplay"), READY, strict=True)]
)


def imported(game, ready):
    return Sultan(game, f"import {quote(str(ready.path))}")


@each_one
def test_it_has_four_heroes_talk_a_contest_and_a_villain_who_returns(game, ready):
    sultan = imported(game, ready)
    plans, bench = sultan.table.prepared, sultan.table.bench
    assert sultan.said == f"The adventure {ready.title} comes in, with 6 scenes."
    assert [who.is_hero for who in bench] == [True] * 4 + [False]
    assert sum(plan.cue_for(bench[-1]) is not None for plan in plans) == 2
    assert any(not plan.brings_someone for plan in plans)
    assert any(plan.sort != "battle" for plan in plans)
    assert all(map(scenes.passages, plans))


@each_one
def test_every_key_that_its_notes_teach_is_one_of_its_game(game, ready):
    taught = re.findall("<kbd>(.+?)</kbd>", ready.path.read_text(encoding="utf-8"))
    known = {key for action in SCREENS[game].ACTIONS for key in keys_of(action)}
    assert taught and set(map(keys.named, taught)) <= known


@pytest.mark.slow
@each_one
@pytest.mark.parametrize("heroes", [2, 4])
def test_no_fight_is_beyond_the_party(game, ready, heroes):
    sultan = imported(game, ready)
    sultan.play("enter " + " ".join(who.name for who in sultan.table.bench[:heroes]))
    for plan in (plan for plan in sultan.table.prepared if plan.brings_someone):
        forecast = finish(jobs.rough_forecast(prepared.with_heroes(sultan.table, plan)))
        assert forecast.difficulty in ("easy", "fair"), plan.name
