"""What must be true of every saga's file, for it to be told without a slip."""

import re

import pytest
from attrs import asdict

from djinn_rules.games import GAMES
from djinn_rules.tales.marks import paragraphs
from djinn_tui.library import sagas
from djinn_tui.library.bestiary import bestiary
from djinn_tui.library.set_pieces import set_pieces

PLOTS = [(game, plot) for game in GAMES.values() for plot in sagas.plots(game)]


def texts(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list | tuple):
        for each in data.values() if isinstance(data, dict) else data:
            yield from texts(each)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_game_has_three_nemeses_and_a_second_stake_for_every_set_piece(game):
    assert len({plot.nemesis.name for plot in sagas.plots(game)}) >= 3
    assert {piece.title for piece in set_pieces(game)} <= sagas.extras().keys()
    assert set(game.stats) <= sagas.lines().lessons.keys()


@pytest.mark.parametrize(("game", "plot"), PLOTS, ids=[plot.title for _, plot in PLOTS])
def test_a_plot_asks_only_after_what_can_have_happened(game, plot):
    assert 6 <= len(plot.chapters) <= 9 and len(plot.finale.ways) == 3
    assert [each.errand.edge for each in plot.chapters].count("lieutenant") == 1
    assert {plot.nemesis.like, plot.lieutenant.like, plot.guard} <= bestiary(game).keys()
    known = []
    for chapter in plot.chapters:
        for each in paragraphs(chapter.text):
            assert {*each.needs, *each.unless} <= set(known), chapter.title
        known += [chapter.scheme.key, chapter.errand.key]
        assert "{friend}" in chapter.scheme.aim and "{foe}" in chapter.errand.aim
        # These are told of a lead that was never followed, whose people were never met.
        for aim in (chapter.scheme, chapter.errand):
            assert "{" not in aim.lost + aim.recall + chapter.scheme.mend
    assert len(set(known)) == len(known)
    for ending in plot.endings.values():
        for each in paragraphs(ending):
            assert {*each.needs, *each.unless} <= {*known, "slain nemesis"}
    blanks = {blank for text in texts(asdict(plot)) for blank in re.findall(r"\{\w*\}", text)}
    assert blanks == {"{friend}", "{foe}"}


def test_no_gambit_or_second_stake_spends_a_wish():
    ventures = [each for extra in sagas.extras().values() for each in (extra.gambit, extra.stake)]
    ventures += [plot.finale.stake for _, plot in PLOTS]
    assert all(each.way != "wish" for each in ventures)
