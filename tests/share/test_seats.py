"""A seat's die, and the links."""

import asyncio
import json
import sys
from collections import Counter

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_saves.format.save import Draft
from djinn_tui.commands.run import parse
from djinn_tui.session import dice_in, flow
from djinn_tui.session.game import OpenGame
from djinn_tui.session.session import Session
from djinn_tui.share import broadcast
from djinn_tui.share.messages import AppState, NetworkStatus
from djinn_tui.share.shared_table import Unwanted
from tests.keyboard import playing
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
    sultan = Session(party)
    sultan.select(party.table.characters[1])
    shared.obey(AppState(pick=sultan.pick))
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
    view = seen(shared, "Hassan")
    assert "has hidden your hero" in view.pop("unseated") and view == seen(shared)


@pytest.mark.parametrize(
    ("line", "why"),
    [("set Layla side=foes", "no longer on the heroes' side"), ("remove Layla", "no longer in")],
)
def test_a_player_who_loses_their_seat_is_told_why(party, line, why):
    shared = opened(party)
    party.do_line(line)
    assert why in seen(shared, "Layla")["unseated"]
    party.do_line("undo")
    assert "unseated" not in seen(shared, "Layla")


def test_damaged_links_are_refused_and_left_alone(party):
    path = opened(party).file.path
    path.write_text('{"view": "short"}')
    with pytest.raises(Refusal, match="Delete it to get new links"):
        opened(party)
    assert path.read_text() == '{"view": "short"}'


def news_of(shared, name):
    return seen(shared, name)["seat"]["news"]


def test_before_each_die_a_seat_knows_the_deed_the_target_and_what_to_beat(home):
    cast = (*CONFLICT[:2], "add Imp guard fire=1 sand=1 glass=1", "start dice=611")
    shared, asks = opened(table_at(home / "a.json", "djinn", *cast)), []
    for face in (3, 3):
        asks.append(ask_of(shared, "Zahra"))
        tap(shared, "Zahra", face)
    assert [(ask["purpose"], ask["need"]) for ask in asks] == [
        ("Zahra attacks Imp", "It must come under your Fire 4."),
        ("Zahra attacks Imp", "It must come above Imp's Sand."),
    ]


@pytest.mark.parametrize(
    ("line", "purpose", "need"),
    [
        ("test Hassan grace 7", "Hassan tests Grace", "With your Grace 4 added, it must reach 7."),
        (
            "stunt Hassan grace Rashid wisdom stall",
            "Hassan tries a stunt on Rashid",
            "With your Grace 4 added, it must beat Rashid's Wisdom roll.",
        ),
        (
            "hide Hassan",
            "Hassan hides from Rashid",
            "With your Grace 4 added, it must beat Rashid's Wisdom roll.",
        ),
    ],
)
def test_a_roll_that_the_sultan_calls_for_is_named(party, line, purpose, need):
    party.set_draft(Draft(line))
    ask = ask_of(opened(party), "Hassan")
    assert (ask["purpose"], ask["need"]) == (purpose, need)


@pytest.mark.parametrize(
    ("before", "line", "purpose"),
    [
        (["equip Hassan weapon=bow"], "attack Hassan Rashid", "Hassan shoots at Rashid"),
        (
            ["end keep Rashid", "enter Rashid", "start contests=wisdom,bearing"],
            "attack Hassan Rashid",
            "Hassan argues against Rashid",
        ),
        (["target Hassan Rashid"], "flee Rashid", "Hassan strikes a parting blow as Rashid flees"),
    ],
)
def test_a_shot_a_debate_and_a_parting_blow_are_named(party, before, line, purpose):
    for each in before:
        party.do_line(each)
    party.set_draft(Draft(line))
    assert ask_of(opened(party), "Hassan")["purpose"] == purpose


@pytest.mark.parametrize(
    ("story", "line"),
    [
        (["tale easy scales"], "choose 1"),
        (["quest easy race", "start"], "try 1"),
        (["quest easy race", "start", "try 1 dice=1+"], "try 2"),
    ],
)
def test_a_tales_choice_and_a_written_stunt_are_named(home, story, line):
    game = table_at(home / "a.json", "swordplay", PARTY[0], *story)
    game.set_draft(Draft(line))
    view = seen(opened(game), "Hassan")
    assert view["seat"]["ask"]["purpose"].endswith(f": {view['prose']['choices'][0]}")


@pytest.mark.parametrize("later", ["amend 1 dice=1", "end", "test Layla grace 6"])
def test_a_die_is_said_to_be_in_only_while_that_is_news(party, later):
    party.set_draft(Draft("test Hassan grace 7"))
    shared = opened(party)
    tap(shared, "Hassan", 6)
    party.do_line("note A secret")
    assert seen(shared, "Hassan")["seat"]["receipt"]["said"] == "Your 6 for Grace is in."
    party.do_line("undo")
    party.do_line(later)
    assert seen(shared, "Hassan")["seat"]["receipt"] is None


def test_initiative_is_not_headed_with_the_attack_that_ended_the_round(home):
    game = table_at(home / "a.json", "djinn", *CONFLICT, "next", initiative="each-round")
    game.set_draft(Draft("attack Drake Zahra", "61"))
    assert ask_of(opened(game), "Zahra")["purpose"] == "Initiative"


def sultan_does(session, line):
    session.catch_up()
    flow.answer(session, parse(session.table, line)[0], stay=True)


@pytest.mark.parametrize("change", ["target Hassan Omar", "set Hassan name=Sinbad", "note Hm"])
def test_a_die_that_is_in_outlives_a_correction(party, change):
    party.do_line("add Omar foe skill=5")
    shared, session = opened(party), Session(party)
    secret = secret_of(shared, "Hassan")
    assert tap(shared, "Hassan", 5).called == "5 for Skill"
    sultan_does(session, change)
    shared.look()
    assert session.typed == "5" and not session.take_dropped()
    assert json.loads(shared.views[secret])["seat"]["news"] is None


def test_both_are_told_of_a_die_that_another_roll_pushes_out(party):
    shared, session = opened(party), Session(party)
    tap(shared, "Hassan", 5)
    sultan_does(session, "test Layla grace 6")
    assert session.take_dropped() == "5"
    assert "your 5 for Skill does not count" in news_of(shared, "Hassan")


def test_a_seat_is_told_when_its_die_is_undone(home):
    game = table_at(home / "a.json", "djinn", *CONFLICT)
    shared = opened(game)
    tap(shared, "Zahra", 6)
    assert tap(shared, "Zahra", 3).called == "red 3" and news_of(shared, "Zahra") is None
    game.do_line("undo")
    assert news_of(shared, "Zahra") == "Your red 3 was undone."


def test_a_benched_heros_seat_says_so(party):
    shared = opened(party)
    party.do_line("bench Layla")
    assert "on the bench" in news_of(shared, "Layla")
    party.do_line("enter Layla")
    assert news_of(shared, "Layla") is None


@pytest.mark.parametrize("leaving", ["remove Omar", "set Omar name=Yusuf", "undo"])
def test_a_seat_never_passes_to_a_newcomer(party, leaving):
    party.do_line("add Omar hero")
    shared = opened(party)
    omars = secret_of(shared, "Omar")
    party.do_line(leaving)
    shared.look()
    party.do_line("add Nadia hero" if leaving == "undo" else "add Omar hero")  # Undo frees the id.
    shared.look()
    assert shared.seats[party.table.characters[-1].id].secret != omars


@playing
async def test_a_locked_phone_keeps_its_seat_for_a_while(party, monkeypatch):
    monkeypatch.setattr(broadcast, "LINGER", 0.05)
    shared, held = opened(party), asyncio.Queue()
    table = broadcast.Broadcast(
        shared, NetworkStatus(), lambda status: held.put_nowait(status.places[1])
    )
    stream = table.events(secret_of(shared, "Hassan"))
    await anext(stream)
    await stream.aclose()
    statuses = [await held.get() for _ in range(4)]
    assert [(status.phones, status.held) for status in statuses] == [
        (0, False),
        (1, True),
        (0, True),
        (0, False),
    ]
