"""Who is selected, and what becomes of a half-typed roll, whoever writes the next step."""

from random import Random

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_tui.commands.run import parse
from djinn_tui.commands.verbs.table import Undo
from djinn_tui.session import flow
from djinn_tui.session.game import OpenGame
from djinn_tui.session.session import Session
from tests.kit import DUEL, FIGHTS, Sultan, random_command


@pytest.mark.parametrize("game", FIGHTS)
def test_after_another_writers_step_every_window_selects_the_same(home, game):
    rng, path = Random(5), home / "t.json"
    app = Session(Sultan(game, *FIGHTS[game], "add Guard guard count=2").on_disk(path))
    other = OpenGame.open(path)
    for _ in range(25):
        app.select(rng.choice(app.table.everyone))
        try:
            other.do_line(random_command(rng, other.table))
        except Refusal:
            continue
        app.catch_up()
        assert app.selected.id == Session(other).selected.id


def test_a_selection_outlasts_a_phones_die_but_not_its_roll():
    sultan = Sultan("swordplay", "add Zahra hero", "add Idris hero", "add G guard count=2", "start")
    app, phone = Session(sultan), Session(sultan)
    app.select(sultan["Idris"])
    phone.adopt(app.pick)
    flow.throw(phone, "2")
    app.look_ahead()
    assert app.chosen == sultan["Idris"].id
    flow.throw(phone, "1")
    phone.adopt(app._pick)  # The app has not heard yet, and its word is out of date.
    app.look_ahead()
    assert app.selected.name == phone.selected.name == "Zahra"


def test_a_roll_that_is_called_for_selects_the_one_who_rolls():
    session = Session(sultan := Sultan("swordplay", *DUEL, "add Idris hero"))
    session.select(sultan["Rashid"])
    session.do(parse(sultan.table, "test Idris grace 6")[0])
    assert session.selected.name == "Idris"


@pytest.mark.parametrize("by", ["the same window", "another writer"])
def test_half_typed_dice_do_not_outlive_an_undo(by):
    session = Session(sultan := Sultan("swordplay", *DUEL, "note The moon is up"))
    flow.throw(session, "6")
    assert session.typed == "6"
    if by == "another writer":
        sultan.play("undo")
        session.look_ahead()
    else:
        session.do(Undo())
    assert (session.typed, session.waiting, sultan.save.draft) == ("", None, None)
