"""A seat's die, and the links."""

import sys
from collections import Counter

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_saves.save import Draft
from djinn_tui.session import dice_in, flow
from djinn_tui.session.game import OpenGame
from djinn_tui.session.session import Session
from djinn_tui.share.messages import AppState
from djinn_tui.share.shared_table import Unwanted
from tests.kit import CONFLICT, Sultan
from tests.share.kit import PARTY, opened, secret_of, seen, table_at


def ask_of(shared, name):
    return seen(shared, name)["seat"]["ask"]


def tap(shared, name, face):
    return shared.take_die(secret_of(shared, name), ask_of(shared, name)["ticket"], face)


def refused(shared, secret, ticket):
    path = shared.session.game.file.path
    before = path.read_bytes()
    with pytest.raises(Unwanted, match="nothing changed"):
        shared.take_die(secret, ticket, 6)
    assert path.read_bytes() == before


def test_a_seat_throws_a_whole_attack(home):
    game = table_at(home / "a.json", "djinn", *CONFLICT)
    shared, asked = opened(game), []
    for face in (3, 3, 3):  # Under Fire 4, above Sand 2, above Stone 2.
        asked.append(ask_of(shared, "Zahra"))
        tap(shared, "Zahra", face)
    assert [(ask["die"], ask["colour"]) for ask in asked] == [
        ("white die", "white"),
        ("red die against Sand", "red"),
        ("red die against Stone", "red"),
    ]
    assert {ask["purpose"] for ask in asked} == {"Zahra attacks Drake"}
    game.refresh()
    assert [who.harm for who in game.table.characters] == [0, 1]
    assert ask_of(shared, "Zahra") is None


def test_a_seat_answers_a_foe_who_is_played_by_the_app(home):
    cast = (PARTY[2], PARTY[0], "hand Rashid", "start")
    game = table_at(home / "a.json", "swordplay", *cast)
    shared = opened(game)
    assert ask_of(shared, "Hassan")["purpose"] == "Rashid attacks Hassan"
    tap(shared, "Hassan", 6)  # 6 + Skill 4 beats any roll of Skill 3, so Strength follows.
    tap(shared, "Hassan", 6)
    rolls = seen(shared)["dice"]
    assert [die["face"] for die in rolls if die["caption"] == "Hassan"] == [6, 6]


def test_a_die_twice_late_or_from_another_seat_changes_nothing(party):
    shared = opened(party)
    hassan, first = secret_of(shared, "Hassan"), ask_of(shared, "Hassan")["ticket"]
    assert ask_of(shared, "Layla") is None
    refused(shared, secret_of(shared, "Layla"), first)
    refused(shared, shared.links.view, first)
    tap(shared, "Hassan", 6)
    refused(shared, hassan, first)  # The foe's die is wanted.
    party.set_draft(Draft("attack Hassan Rashid", "61"))
    refused(shared, hassan, first)  # Hassan's second is.
    party.set_draft(None)
    refused(shared, hassan, first)  # The first is, but anew.
    again = ask_of(shared, "Hassan")["ticket"]
    party.do_line("attack Hassan dice=12")
    party.do_line("next")
    refused(shared, hassan, again)


def test_a_step_that_slips_in_before_the_lock_is_not_overwritten(party, monkeypatch):
    shared = opened(party)
    file, ticket = shared.session.game.file, ask_of(shared, "Hassan")["ticket"]

    def overtaken(patience):
        monkeypatch.undo()
        party.set_draft(Draft("attack Hassan Rashid", "2"))
        return file.lock(patience)

    monkeypatch.setattr(file, "lock", overtaken)
    with pytest.raises(Unwanted):
        shared.take_die(secret_of(shared, "Hassan"), ticket, 6)
    assert OpenGame.open(file.path).save.draft.digits == "2"


def test_the_sultans_selection_decides_whose_die_is_wanted(party):
    shared = opened(party)
    shared.obey(AppState(chosen=party.table.characters[1].id))
    assert ask_of(shared, "Hassan") is None
    assert ask_of(shared, "Layla")["purpose"] == "Layla attacks Rashid"
    shared.obey(AppState(busy=True))
    assert ask_of(shared, "Hassan") is None


def test_initiative_waits_for_the_sultan(home):
    game = table_at(home / "a.json", "djinn", *CONFLICT[:2])
    shared, session = opened(game), Session(game)
    assert ask_of(shared, "Zahra") is None
    flow.answer(session, *flow.onward(session, {1}))
    assert ask_of(shared, "Zahra")["die"] == "white die for initiative"


def test_space_stops_at_a_seated_heros_die_or_rolls_in_their_place():
    session = Session(Sultan("swordplay", *PARTY, "target Rashid Hassan"))
    session.select(session.table.characters[2])
    assert flow.onward(session, {2})[1].roll_rest  # Layla has no part in it.
    assert not flow.answer(session, *flow.onward(session, {1}))
    assert session.die.name == "Hassan's lower die for Skill"
    assert flow.answer(session, *flow.onward(session, {1}))


@pytest.mark.parametrize(("rule", "ways"), [("low", [11, 9, 7, 5, 3, 1]), ("sum", [6] * 6)])
def test_a_tap_to_roll_is_fair(rule, ways):
    session = Session(Sultan("swordplay", *PARTY, roll=rule))
    faces = Counter(
        dice_in.rolled(session.game.save, session.die.owed, "1" * n) for n in range(1800)
    )
    pairs = zip("123456", ways, strict=True)
    assert (
        sum((faces[face] - 50 * n) ** 2 / (50 * n) for face, n in pairs) < 20.5
    )  # The 0.1% point.


def test_links_last_and_are_kept_out_of_the_save(party):
    shared = opened(party)
    secrets, hassan = set(shared.views), secret_of(shared, "Hassan")
    tap(shared, "Hassan", 3)
    party.do_line("set Hassan name=Sinbad")
    again = opened(party)
    assert set(again.views) == secrets and secret_of(again, "Sinbad") == hassan
    assert len(secrets) == 3 and all(6 * len(secret) >= 128 for secret in secrets)
    assert not any(secret.encode() in party.file.path.read_bytes() for secret in secrets)
    assert sys.platform == "win32" or again.file.path.stat().st_mode & 0o777 == 0o600
    again.obey(AppState(renewals=1))
    assert len(again.views) == 3 and not secrets & set(opened(party).views)


def test_a_hidden_heros_seat_shows_what_everyone_sees(party):
    shared = opened(party)
    party.do_line("set Hassan hidden=yes")
    assert seen(shared, "Hassan") == seen(shared)


def test_damaged_links_are_refused_and_left_alone(party):
    path = opened(party).file.path
    path.write_text('{"view": "short"}')
    with pytest.raises(Refusal, match="Delete it to get new links"):
        opened(party)
    assert path.read_text() == '{"view": "short"}'
