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
    known, marks, fates = [], set(), {"slain nemesis"}
    for chapter in plot.chapters:
        for each in paragraphs(chapter.text):
            assert {*each.needs, *each.unless} <= set(known), chapter.title
        known += [chapter.scheme.key, chapter.errand.key]
        assert "{friend}" in chapter.scheme.aim and "{foe}" in chapter.errand.aim
        # These are told of a lead that was never followed, whose people were never met.
        for aim in (chapter.scheme, chapter.errand):
            assert "{" not in aim.lost + aim.recall + chapter.scheme.mend
        assert chapter.interlude, chapter.title
        for each in paragraphs(chapter.interlude.text):
            assert {*each.needs, *each.unless} <= {*known, *marks, *fates}, chapter.interlude.title
        assert {answer.undoes for answer in chapter.interlude.answers} <= {*known, ""}
        marks |= {answer.mark for answer in chapter.interlude.answers}
        fates |= {f"slain {answer.friend}" for answer in chapter.interlude.answers}
    assert len(set(known)) == len(known) and not marks & set(known)
    for ending in plot.endings.values():
        for each in paragraphs(ending):
            assert {*each.needs, *each.unless} <= {*known, *marks, *fates}
    blanks = {blank for text in texts(asdict(plot)) for blank in re.findall(r"\{\w*\}", text)}
    assert blanks == {"{friend}", "{foe}", "{thing}"}
    asked = {key for text in texts(asdict(plot)) for p in paragraphs(text) for key in p.needs}
    assert marks - {""} <= asked


@pytest.mark.parametrize("plot", [plot for _, plot in PLOTS], ids=lambda plot: plot.title)
def test_an_interlude_always_leaves_a_choice_and_each_answer_wins_one_thing(plot):
    for interlude in (chapter.interlude for chapter in plot.chapters):
        always = [a for a in interlude.answers if not a.undoes and (a.way or not a.price)]
        assert len(always) >= 2 and any(a.way != "wish" for a in always), interlude.title
        for answer in interlude.answers:
            assert sum(map(bool, (answer.gift, answer.friend, answer.undoes))) <= 1
            assert bool(answer.way) == bool(answer.lose), answer.text
            assert len(answer.text) <= (61 if answer.way else 69)  # One row, at 80 columns.
            pays_in_kind = not answer.way and answer.price in ("gift", "friend")
            assert ("{" in answer.win + answer.lose) == pays_in_kind, answer.text


@pytest.mark.parametrize("plot", sagas.plots(GAMES["swordplay"]), ids=lambda plot: plot.title)
def test_a_friend_who_may_be_slain_is_not_spoken_of_afterwards_as_living(plot):
    interludes = [chapter.interlude for chapter in plot.chapters]
    for at, interlude in enumerate(interludes):
        later = [*(each.text for each in interludes[at + 1 :]), plot.endings["triumph"]]
        for friend in filter(None, (answer.friend for answer in interlude.answers)):
            for each in (each for text in later for each in paragraphs(text)):
                assert friend not in each.text or f"slain {friend}" in each.unless


def test_no_line_that_takes_turns_comes_twice_in_a_saga():
    lines, chapters = sagas.lines(), max(len(plot.chapters) for _, plot in PLOTS)
    once = (lines.scheme, lines.errand, lines.foiled, lines.stopped, lines.lesson, lines.beaten)
    assert min(map(len, (*once, lines.won_friend, lines.gifts))) >= chapters
    assert min(len(lines.elsewhere), len(lines.meanwhile)) >= 2 * chapters


def test_no_gambit_or_second_stake_spends_a_wish():
    ventures = [each for extra in sagas.extras().values() for each in (extra.gambit, extra.stake)]
    ventures += [plot.finale.stake for _, plot in PLOTS]
    assert all(each.way != "wish" for each in ventures)
