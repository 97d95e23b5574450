"""A tale's allies, henchmen, runners and dead, and what one telling leaves to the next."""

import re
from random import Random

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_rules.games import GAMES
from djinn_rules.tales import memory, offers
from djinn_saves.format import codec
from djinn_tui.session.next_move import next_move
from djinn_tui.text.panels import courses
from tests.kit import FIXTURES, Sultan, djinn, random_command, try_command
from tests.rules.test_random_play import check_soundness

HEROES = {
    "djinn": "add Zahra djinn fire=4 sand=2 stone=2 glass=2 wish=2",
    "swordplay": "add Hassan hero skill=4 strength=4 grace=3 wisdom=3",
}
GATE = (FIXTURES / "gate.toml").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def gate(home):
    (home / "tales").mkdir()
    (home / "tales" / "gate.toml").write_text(GATE, encoding="utf-8")
    return home / "tales" / "gate.toml"


def at_the_gate(*commands, game="swordplay", seed=1):
    return Sultan(game, HEROES[game], "tale the gate", *commands, seed=seed)


def sides(sultan):
    return {who.name: who.side for who in sultan.table.characters}


def test_a_paragraph_is_told_only_on_its_conditions():
    told = [fact.text for fact in at_the_gate().done.step.facts if fact.event == "tale-text"]
    assert told == ["Harun keeps the gate, and Umm Harun keeps Harun.", "A scout is on the road."]
    assert "You are expected" in at_the_gate("choose 2").said
    assert "You are expected" not in at_the_gate("choose 1").said


def test_a_condition_may_be_written_as_people_would(gate):
    gate.write_text(GATE.replace("[if warned] [unless nur]", "[If warned] [if not nur]"), "utf-8")
    assert "It is shut. You are expected" in at_the_gate("choose 2").said
    assert "You are expected" not in at_the_gate("choose 1").said


@pytest.mark.parametrize("game", GAMES)
def test_an_ally_raises_the_chance_shown_and_a_henchman_lowers_it(game):
    helped, hindered = (at_the_gate(f"choose {n}", game=game) for n in (1, 2))
    alone = at_the_gate("choose 3", "end", game=game)
    less, even, more = (
        offers.chance(s.table, offers.offers(s.table)[0]) for s in (hindered, alone, helped)
    )
    assert 0.2 < less < even - 0.05 and even + 0.05 < more < 0.95  # Neither settles it.
    assert "fight 2 v 1" in helped.view["tale"]["choices"][0]
    assert "puts right “Harun warned”" in hindered.view["tale"]["choices"][1]
    assert sides(helped.play("choose 1"))["Nur"] == "heroes" and helped["Nur"].auto
    assert sides(hindered.play("choose 1"))["Badr"] == "foes"


def test_an_ally_takes_no_prize_and_leaves_with_the_tale():
    sultan = at_the_gate("choose 1", "choose 1", "set Harun status=out", "end", game="djinn")
    assert [who.name for who in sultan.table.everyone] == ["Zahra"]
    assert "Nur gains" not in sultan.said and "Story 1 ends" not in sultan.said
    assert sultan["Zahra"].experience == 1


def test_a_slain_ally_is_lost_and_mourned():
    sultan = at_the_gate("choose 1", "choose 1", "set Nur status=slain", "yield Harun", "end")
    assert "Nur is not." in sultan.said and "Nur came along" not in sultan.said
    assert sultan.view["tale"]["holds"] == [] and sides(sultan) == {"Hassan": "heroes"}


def test_an_ally_cannot_finish_the_tale_for_a_slain_hero():
    sultan = at_the_gate("choose 1", "choose 1", "set Hassan status=slain", "yield Harun", "end")
    assert sultan.view["tale"]["ending"] == "ruin" and "You are" not in sultan.said


def test_a_henchman_does_not_win_for_a_slain_master():
    sultan = at_the_gate("choose 2", "choose 1", "set Harun status=slain", "yield Hassan", "end")
    assert sultan.view["tale"]["ending"] == "triumph"


def test_a_fight_is_over_once_its_leader_is_out():
    sultan = at_the_gate("choose 2", "choose 1", "set Harun status=out", game="djinn")
    assert str(next_move(sultan.table).command) == "end" and sultan["Badr"].status == "fighting"
    assert sultan.play("end").view["tale"]["ending"] == "triumph"


def test_a_foe_who_runs_may_be_let_go_and_is_back_for_the_last_fight():
    sultan = at_the_gate("choose 3", "set Hassan skill=7 strength=7", "fight-on")
    scout = sultan["Sami"]
    assert scout.status == "away" and "you may meet again" in " ".join(
        courses.in_sentences(sultan.table)
    )
    assert "He is off." in sultan.play("end").said
    assert sultan.play("choose 1")["Sami"].id == scout.id
    assert (sultan["Sami"].status, sultan["Sami"].scratches) == ("fighting", 0)


def test_one_who_runs_from_the_last_fight_is_not_said_to_be_coming_back():
    sultan = at_the_gate("choose 2", "choose 1", "set Badr status=yielded", "set Harun status=away")
    assert "Win, and let them go" in " ".join(courses.in_sentences(sultan.table))


def test_the_brink_shows_how_likely_a_defeat_is_to_kill():
    # Skill 3 slays on a total under 5, so with a lower die of 1: 11 throws in 36.
    sultan = at_the_gate("choose 2", "choose 1", "set Harun skill=3", "set Hassan scratches=1")
    assert "a defeat is 31% fatal" in courses.in_sentences(sultan.table)[0]
    assert "fatal" not in courses.in_sentences(sultan.play("rule heroes-die=no").table)[0]


def test_a_sure_road_is_closed_to_one_who_has_its_setback_already(gate):
    costly = GATE.replace('"You go.", to = "ruin"', '"You go.", gain = ["warned"]')
    gate.write_text(costly.replace("[scenes.gate]", '[scenes.gate]\nto = "ruin"'), "utf-8")
    assert "a setback: “Harun warned”" in at_the_gate("choose 1").view["tale"]["choices"][2]
    assert len(at_the_gate("choose 2").view["tale"]["choices"]) == 2


def test_no_test_or_contest_is_hopeless(gate):
    # Sand 1 is under no die. It counts as 2 even on deadly, which one face in six is under.
    gate.write_text(GATE.replace('"fight"\nfoe = "scout"', '"race"\nfoe = "scout"'), "utf-8")
    sultan = Sultan(
        "djinn", "add Z djinn fire=5 sand=1 stone=2 glass=2 wish=2", "tale deadly the gate"
    )
    assert sultan.view["tale"]["choices"][2] == "Stop the scout (Sand 17%)"
    assert "The road is clear." in sultan.play("choose 3 dice=1").said


def test_a_contest_is_fitted_to_the_difficulty(gate):
    gate.write_text(GATE.replace('"fight"\nfoe = "scout"', '"race"\nfoe = "scout"'), "utf-8")
    tables = [
        Sultan("swordplay", "add Hero hero grace=3", f"tale {difficulty} the gate").table
        for difficulty in ("easy", "deadly")
    ]
    easy, deadly = (offers.chance(table, offers.offers(table)[2]) for table in tables)
    assert easy > deadly


def test_one_of_the_cast_who_never_fights_is_remembered_as_a_friend(gate):
    gate.write_text(GATE.replace('to = "gate"', 'to = "gate"\nmeets = ["mother"]'), "utf-8")
    friends = " ".join(memory.friends(at_the_gate().table))
    assert "Umm Harun" in friends and "the gatekeeper" not in friends


def test_a_hero_who_runs_has_lost():
    assert "He stops you." in at_the_gate("choose 3", "set Hassan status=away", "end").said


def test_the_slain_stay_dead_in_later_tellings():
    sultan, slay = at_the_gate(), ("choose 1", "choose 1", "set {} status=slain", "end")
    for name, heir in (("Harun", "Bakr"), ("Bakr", "Harun the Younger")):
        sultan.play(*(command.format(name) for command in slay))
        assert f"{name}, the gatekeeper" not in sultan.table.people
        assert f"{heir} keeps the gate, and Umm Harun keeps" in sultan.play("tale the gate").said
        assert sultan.view["tale"]["goal"] == f"Get past {heir}."
        assert codec.decode(b" " + sultan.raw).table == sultan.table


@pytest.mark.parametrize(
    "tidying",
    [["remove Harun", "end"], ["prepare P add Imp guard", "press-on P", "yield Imp", "end"]],
)
def test_the_slain_stay_dead_however_they_leave_the_table(tidying):
    sultan = at_the_gate("choose 1", "choose 1", "set Harun status=slain", *tidying)
    assert "Bakr keeps the gate" in sultan.play("tale the gate").said


def test_a_prize_is_noticed_and_a_score_is_settled():
    sultan = at_the_gate("choose 1", "choose 3")
    assert sultan.table.threads == ("Settle the score with Harun.",)
    assert "feather" not in sultan.play("tale the gate").said
    assert sultan.play("choose 1", "choose 2 dice=6").table.threads == ()
    assert "He eyes your feather." in sultan.play("tale the gate").said


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("[if warned]", "[if warmed]", "scenes > gate > text: .*Did you mean warned"),
        ("It is shut.\n\n", "It is shut.\n", "scenes > gate > text: a condition must begin"),
        ('ally = "nur"', 'ally = "mother"', "things > nur > ally: "),
        ('warned = "boy"', 'warned = "bay"', "gate > choices > item 1 > joins: "),
        ('"A scout is on the road."', '"He says "stop" to you."', "line 35.*three of its own"),
        ("setback = true", "setback = True", "true or false in small letters"),
        ('ruin = "You are not through."', "", 'endings: the key "ruin" is missing'),
        ("[if slain nur]", "[if slain nor]", "endings > triumph: "),
        ('heirs = ["Bakr"]', 'heirs = ["Nur"]', "cast: two have the same name"),
    ],
)
def test_a_mistake_is_named_with_its_place(gate, right, wrong, named):
    gate.write_text(GATE.replace(right, wrong), encoding="utf-8")
    with pytest.raises(Refusal, match=named):
        at_the_gate()


def test_the_command_line_shows_the_choices():
    djinn("new", "t", "--game", "swordplay")
    for said in (djinn("do", "t", HEROES["swordplay"], "tale the gate"), djinn("show", "t")):
        assert "Goal: Get past Harun." in said.stdout and "1. Call Nur (sure)" in said.stdout
    said = djinn("do", "t", "choose 3", "scratch Hassan").stdout
    assert "Hassan is on the brink" in said and "flee Hassan: Run, recover" in said


def test_the_chronicle_is_a_story_and_lonelog_tags_the_cast():
    djinn("new", "t", "--game", "swordplay")
    djinn("do", "t", HEROES["swordplay"], "tale the gate", "choose 1", "choose 2 dice=6")
    story = djinn("export", "t").stdout
    assert "*You choose: Wait.*\n\nHe forgets." in story and "\n\n\n" not in story
    assert "## Story 1: The Gate\n" in story
    assert "tests Strength" in djinn("export", "t", "--dice").stdout
    lonelog = djinn("export", "t", "--format", "lonelog").stdout
    for tag in ("[N:Harun|the gatekeeper]", "[Thread:Get past Harun.|Closed]", "\n@ Wait\n"):
        assert tag in lonelog


def test_a_fight_is_one_paragraph_of_the_chronicle():
    djinn("new", "t", "--game", "swordplay")
    fight = ("scratch Harun", "next", "yield Harun", "end")
    djinn("do", "t", HEROES["swordplay"], "tale the gate", "choose 1", "choose 1", *fight)
    story = djinn("export", "t").stdout
    assert re.search(r"Fight Harun\.\*\n\n[^\n]*Harun[^\n]+ Harun yields\.\n\nIt opens", story)
    assert "scratched" not in story and "**Round 2.**" in djinn("export", "t", "--dice").stdout


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_tale_survives_any_meddling(game, seed):
    rng, sultan = Random(seed), at_the_gate(game=game, seed=seed)
    for _ in range(100):
        table, up = sultan.table, next_move(sultan.table)
        onward = {
            "choice": f"choose {rng.randint(1, 3)}",
            "fate": "fate slay",
            "hero": HEROES[game],
        }
        if rng.random() < 0.4:
            command = random_command(rng, table)
        elif not table.in_tale and not table.running and up.needs != "hero":
            others = (f'remove "{who.name}"' for who in table.characters if who.side != "heroes")
            command = next(others, "tale the gate")
        else:
            command = onward.get(up.needs) or str(up.command)
        if try_command(sultan, command):
            check_soundness(sultan.table)
            assert sultan.view["tale"] is None or sultan.view["tale"]["title"] == "The Gate"
    assert codec.decode(b" " + sultan.raw).table == sultan.table and sultan.table.story > 1


def test_a_henchman_is_fitted_afresh_when_his_masters_fight_is_rewritten(gate):
    """A short clock weakens Harun, and no henchman is harder to beat than his master."""
    before = at_the_gate("choose 3")["Sami"]
    clock = 'foe = "toll"\nclock = { name = "Dusk", rounds = 3, text = "It is dark." }'
    gate.write_text(GATE.replace('foe = "toll"', clock, 1), "utf-8")
    after = at_the_gate("choose 3")["Sami"]
    assert after.skill + after.limit < before.skill + before.limit
