"""Space does exactly what the prompt says."""

from random import Random

import pytest

from djinn_tui.commands.verbs.tales import FightOn
from djinn_tui.session import flow
from djinn_tui.session.session import Session
from djinn_tui.text.markup import spans
from djinn_tui.text.panels import prompt
from tests.kit import Sultan, random_command, try_command

# The events with which each sort of move can begin. A runner may first meet a parting blow.
OPENS_WITH = {
    "attack": {"attack", "exchange", "shot"},
    "harry": {"harry"},
    "chase": {"chase"},
    "cast": {"spell"},
    "flee": {"flee", "parting-blow"},
    "return": {"return"},
    "yield": {"yield"},
    "fate": {"fate"},
}
DEEDS = set().union(*OPENS_WITH.values())


def space(session):
    return flow.answer(session, *flow.onward(session))


def test_an_attack_that_is_named_does_not_become_a_runners_return():
    cast = ("add Layla hero", "add Omar hero", "add Guard guard auto=yes", "start")
    session = Session(Sultan("swordplay", *cast, "flee Layla", "next", "pass Omar"))
    assert "Guard v Omar" in spans.plain(prompt.next_up(session.table, session.next)[0])
    taken, *_ = space(session)
    assert [(f.who, f.whom) for f in taken.step.facts if f.event in DEEDS] == [("Guard", "Omar")]
    assert session.game["Layla"].status == "away"


def test_nor_does_it_spring_an_ambush_or_make_a_hero_yield():
    cast = (
        "add Layla hero temperament=craven",
        "add Ghul foe hidden=yes",
        "add Guard guard auto=yes",
    )
    session = Session(Sultan("swordplay", *cast, "start", "scratch Layla", "next", "pass Layla"))
    taken, *_ = space(session)
    assert [(f.who, f.whom) for f in taken.step.facts if f.event in DEEDS] == [("Guard", "Layla")]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", ["djinn", "swordplay"])
def test_in_any_position_space_takes_the_step_that_was_named(game, seed):
    rng, checked = Random(seed), 0
    sultan = Sultan(game, "add A guard side=heroes count=2", "add B guard count=2", seed=seed)
    for _ in range(250):
        if rng.random() < 0.15:
            who = rng.choice(["foes", *(f'"{who.name}"' for who in sultan.table.characters)])
            try_command(sultan, f"hand {who} {rng.choice(['bold', 'wary', 'craven', 'back'])}")
        try_command(sultan, random_command(rng, sultan.table))
        session = Session(sultan)
        up = session.next
        if not (up.move and up.command) or isinstance(up.command, FightOn):
            continue
        deeds = [fact for fact in space(session)[0].step.facts if fact.event in DEEDS]
        checked += up.move.by_app
        if up.move.verb == "next":
            assert not deeds
            continue
        first = deeds[0]
        assert first.event in OPENS_WITH[up.move.verb]
        if first.event == "parting-blow":
            assert first.whom_id == up.who.id
        elif first.event == "fate":
            assert first.who_id == up.whom.id
        else:
            assert (first.who_id, first.whom_id) == (up.who.id, up.whom.id if up.whom else 0)
    assert checked
