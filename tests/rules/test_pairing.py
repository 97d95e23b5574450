"""The pairing that the app suggests, and what the prompt says of a blow that is hindered."""

from random import Random

import pytest

from djinn_rules.swordplay import tactics
from djinn_tui.commands.run import parse
from djinn_tui.session.next_move import next_move
from djinn_tui.text.markup import spans
from djinn_tui.text.panels import prompt
from tests.kit import CONFLICT, DUEL, Sultan, random_command, try_command


def test_a_foe_who_is_scratched_already_gives_way_to_one_who_is_not():
    sultan = Sultan("swordplay", *DUEL, "add Thug foe", "target Hassan Rashid", "scratch Rashid")
    assert str(next_move(sultan.table).command) == "attack Hassan Thug"
    assert next_move(sultan.play("next").table).whom.name == "Rashid"


def test_a_foe_whom_no_blow_can_scratch_gives_way_too():
    sultan = Sultan("swordplay", *DUEL, "add Thug foe", "target Hassan Rashid")
    sultan.play("set Hassan strength=1", "set Rashid strength=7")
    assert str(next_move(sultan.table).command) == "attack Hassan Thug"


@pytest.mark.parametrize("seed", range(4))
def test_in_any_position_a_blow_with_no_chance_is_the_last_resort(seed):
    rng = Random(seed)
    cast = ("add A hero strength=1 count=3", "add Ox foe strength=7", "add B foe count=2", "start")
    sultan = Sultan("swordplay", *cast, seed=seed)
    for _ in range(150):
        try_command(sultan, random_command(rng, sultan.table))
        table, move = sultan.table, next_move(sultan.table).move
        if not move or move.verb not in ("attack", "harry"):
            continue
        foes = (c for c in table.characters if c.side != move.who.side and c.status == "fighting")
        best = max(
            (tactics.attack_chance(table, move.who, foe) for foe in foes if not foe.lies_low),
            default=0,
        )
        assert tactics.attack_chance(table, move.who, move.whom) or not best


TRIED = ("stunt Hassan grace Rashid skill stall dice=16", "next")


@pytest.mark.parametrize(
    ("before", "command", "why"),
    [
        (["scratch Rashid"], "attack Hassan Rashid", "one scratch a round"),
        (["scratch Rashid"], "stunt Hassan grace Rashid skill harm", "one scratch a round"),
        (["scratch Rashid"], "cast Hassan bolt Rashid", "one scratch a round"),
        (["set Hassan strength=1", "set Rashid strength=6"], "attack Hassan", "gap in Strength"),
        (["set Hassan skill=1", "set Rashid skill=6"], "attack Hassan", "gap in Skill"),
        (TRIED, "stunt Hassan grace Rashid skill harm", "−1 for an earlier trick"),
        (TRIED * 2, "cast Hassan bind Rashid", "−2 for earlier tricks"),
        (TRIED, "stunt Hassan grace Rashid skill", ""),
        (TRIED, "attack Hassan", ""),
        (["set Zahra fire=1"], "attack Zahra", "no die is under Fire 1"),
        (
            ["stunt Zahra sand Drake sand stall dice=66", "pass Drake"],
            "stunt Zahra sand Drake sand harm",
            "−1 for an earlier trick, so no die is under Sand 1",
        ),
    ],
)
def test_the_prompt_names_the_rule_that_hinders(before, command, why):
    fight = ("djinn", *CONFLICT) if "Zahra" in command else ("swordplay", *DUEL)
    table = Sultan(*fight, *before).table
    label = spans.plain(prompt.announce(table, parse(table, command)[0])[0])
    assert label.endswith(f"{why})") if why else "(" not in label
