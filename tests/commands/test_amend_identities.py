"""An amendment knows people by id, reads no file again, and names all that it changes."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.verdict import winner_of
from djinn_saves.format import codec
from djinn_saves.story import notes
from djinn_tui.commands.amending.past import in_reach, rewound
from djinn_tui.commands.amending.retelling import Retelling
from djinn_tui.commands.language.words import quote
from djinn_tui.commands.run import parse, recall
from djinn_tui.text.chronicle import markdown
from djinn_tui.text.chronicle.scope import Scope
from djinn_tui.text.chronicle.story import gather
from djinn_tui.text.log import narration
from djinn_tui.text.markup import spans
from tests.kit import CONFLICT, DUEL, FIXTURES, Sultan, djinn, random_command, shown, try_command

TIE = "attack Hassan Rashid dice=23"  # Skill 4 + 2 against Skill 3 + 3.
BRUTE = '[swordplay.brute]\nkind = "foe"\nstrength = {}\n'
NOTHING = "Amended, and nothing else comes out differently."


def harm(sultan):
    return {who.name: who.harm for who in sultan.table.characters}


def opened(name):
    sultan = Sultan("swordplay")
    sultan.save = codec.decode((FIXTURES / f"{name}.json").read_bytes())
    return sultan


def log(sultan):
    steps = notes.from_the_start(sultan.save.history)
    return [spans.plain(entry.line) for step in steps for entry in narration.logged(step, False)]


def stopped(sultan, command, moves):
    def drive(run):
        while run.advance():
            if run.played >= moves:
                run.stop()
        return run.finish()

    sultan.done = sultan.do_line(command, drive)
    return sultan


def test_a_step_about_one_who_never_came_does_not_pass_to_a_namesake():
    sultan = Sultan("swordplay", 'add "Ali Baba" hero', *DUEL[1:])
    sultan.play("add Ali foe", "scratch Ali", "remove Ali")
    with pytest.raises(Refusal, match=r"scratch Ali.*Ali is not there"):
        sultan.play("amend 3 drop")
    assert harm(sultan.play("amend 3 skipping drop")) == {"Ali Baba": 0, "Rashid": 0}


@pytest.mark.parametrize(
    "deed",
    [
        'scratch "Guard 2"',
        'hand "Guard 2" wary',
        'condition "Guard 2" Hex',
        'bench "Guard 2"',
        'attack Hassan "Guard 2" dice=6161',
    ],
)
def test_nor_to_a_later_arrival_who_gets_the_same_number(deed):
    sultan = Sultan("swordplay", "add Guard guard count=1", *DUEL, "copy Guard", 'copy "Guard 1"')
    untouched = Sultan("swordplay", "add Guard guard count=1", *DUEL, "copy Guard")
    sultan.play(deed, "amend 3 skipping drop")
    assert sultan.view["characters"] == untouched.view["characters"]


def test_nor_to_the_reinforcements_of_another_countdown():
    waves = ("countdown Help 0 brings=guard", "next", "scratch Guard", "remove Guard")
    sultan = Sultan("swordplay", *DUEL, *waves[:2], *waves[:2], "scratch Guard")
    assert harm(sultan.play("amend 5 skipping drop"))["Guard"] == 0


def test_a_reinforcement_who_now_comes_earlier_is_the_same_person():
    sultan = Sultan("swordplay", *DUEL, "countdown Help 1 brings=guard", "next", "next")
    sultan.play("scratch Guard", "amend 3 insert next")
    assert (sultan.table.round, harm(sultan)["Guard"]) == (4, 1)


def test_a_target_left_unsaid_does_not_pass_to_another():
    sultan = Sultan("swordplay", *DUEL, "add Omar foe", "target Hassan Omar")
    sultan.play("attack Hassan dice=6161", "amend 3 skipping drop")
    assert harm(sultan) == {"Hassan": 0, "Rashid": 0}


def test_nor_does_a_timer_to_one_whose_name_begins_the_same():
    sultan = Sultan("swordplay", *DUEL, "countdown Fire 3", "countdown Firework 3", "cancel Fire")
    sultan.play("amend 3 skipping drop")
    assert [timer.name for timer in sultan.table.countdowns] == ["Firework"]


def test_nor_does_a_change_in_a_prepared_encounter():
    plan = ("prepare P add Ali foe", 'prepare P add "Ali Baba" foe', "prepare P remove Ali")
    sultan = Sultan("swordplay", *DUEL, *plan, "amend 3 skipping drop")
    assert [who.name for who in sultan.table.prepared[0].characters] == ["Ali Baba"]


def test_later_steps_follow_a_character_through_a_new_name():
    sultan = Sultan("swordplay", *DUEL, "add Rashd foe", "scratch Rashd", "condition Rashd Hex")
    sultan.play("amend 3 add Omar foe")
    assert "name Rashd → Omar" in sultan.said
    assert (sultan["Omar"].harm, len(sultan["Omar"].conditions)) == (1, 1)
    sultan.play("amend 2 insert set Omar name=Jafar")
    assert [step.command for step in sultan.save.history.told()][-2] == "scratch Jafar"


@pytest.mark.parametrize("later", [BRUTE.format(1), "", "not a bestiary ["])
@pytest.mark.parametrize("arrival", ["add Brute brute", "countdown Help 0 brings=brute"])
def test_a_bestiary_entry_is_not_read_again(home, arrival, later):
    (home / "bestiary.toml").write_text(BRUTE.format(5))
    sultan = Sultan("swordplay", *DUEL, TIE, arrival, "next")
    (home / "bestiary.toml").write_text(later + "\n\n")
    assert sultan.play("amend 3 dice=6161").said.startswith("Rashid is scratched.")
    assert sultan["Brute"].strength == 5
    assert "next" in sultan.play("amend 2 insert add Omar foe").raw.decode()
    assert sultan["Brute"].strength == 5


def test_nor_is_a_spell_or_an_imported_file(home):
    (home / "grimoire.toml").write_text('[zap]\neffect = "scratch"\n')
    (home / "more.csv").write_text("name,side,skill\nNura,foes,5\n")
    steps = (TIE, f"import {home / 'more.csv'}", "next", "cast Hassan zap Nura dice=6161")
    sultan = Sultan("swordplay", *DUEL, *steps)
    (home / "grimoire.toml").write_text('[zap]\neffect = "bind"\n\n')
    (home / "more.csv").unlink()
    sultan.play("amend 4 insert add Omar foe", "amend 1 dice=5151")
    assert (sultan["Nura"].skill, sultan["Nura"].harm) == (5, 1)


@pytest.mark.parametrize("dice", ["34", "6161"])
def test_an_edit_made_in_the_save_survives(dice):
    sultan = Sultan("swordplay", *DUEL, TIE, "add Omar foe strength=5", "set Hassan grace=3")
    data = json.loads(sultan.play("scratch Omar").raw)
    hassan, _, omar = data["table"]["characters"]
    hassan["grace"] = 6
    omar |= {"strength": 1, "name": "Jafar"}
    sultan.save = codec.decode(json.dumps(data).encode())
    sultan.play(f"amend 4 dice={dice}")
    assert (sultan["Hassan"].grace, sultan["Jafar"].strength, sultan["Jafar"].harm) == (6, 1, 1)


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("set Rashid strength=5", "Different for Rashid: strength 5 → 3."),
        ("set Rashid name=Omar", "Different for Omar: name Omar → Rashid."),
        ("bench Rashid", "Different for Rashid: benched yes → no."),
        ("condition Rashid Hex skill=-1 rounds=2", "conditions Hex (Skill -1, to round 2) → none"),
        ("countdown Help 2 brings=guard", "countdowns Help (round 2, brings Guard) → none"),
        ("rule ties=reroll", "ties reroll → stand"),
        ("note Dust", "A note is left out: Dust"),
        (TIE, "Different for Hassan: target Rashid → none, has acted yes → no."),
    ],
)
def test_the_summary_names_each_difference(step, said):
    assert said in Sultan("swordplay", *DUEL, step, "amend 1 drop").said


def test_the_summary_names_a_tales_ending():
    sultan = opened("format-2/tale-with-an-ally").play("set Hassan status=slain", "note Alas")
    assert "the tale's ending none → ruin" in sultan.play("amend 1 insert end").said


@pytest.mark.parametrize("moves", range(1, 9))
def test_a_stopped_run_is_played_again_to_the_same_move(moves):
    cast = ("add Hassan hero skill=1", "add Wall monster skill=7 limit=9", "add Omar hero", "start")
    sultan = stopped(Sultan("swordplay", *cast), "auto fight", moves)
    before, told = sultan.view, log(sultan)
    sultan.play("amend 1 insert countdown Dawn 50", "cancel Dawn")
    assert sultan.view == before
    assert [line for line in log(sultan) if "Dawn" not in line] == told


def test_a_stopped_run_that_goes_another_way_still_stops_at_that_move():
    cast = ("add Hassan hero skill=1", "add Wall monster skill=7 limit=9", "start")
    sultan = stopped(Sultan("swordplay", *cast), "auto fight", 1)
    sultan.play("amend 1 insert set Hassan skill=7 strength=7")
    exchanges = [
        f for step in sultan.save.history.told() for f in step.facts if f.event == "exchange"
    ]
    assert (len(exchanges), sultan.table.round, winner_of(sultan.table)) == (1, 1, None)


def test_an_amendment_never_rolls_dice_that_have_been_seen():
    def faces(sultan):
        return [roll.faces for roll in list(sultan.save.history.told())[-1].facts[0].rolls[:2]]

    repeats = 0
    for seed in range(20):
        sultan = Sultan("swordplay", *DUEL, "attack Hassan", seed=seed)
        seen = faces(sultan)
        repeats += faces(sultan.play("amend 1 attack Hassan")) == seen
    assert repeats == 0  # Four dice come up the same once in 1,296.


def test_keeping_a_foe_writes_the_bestiary_only_when_the_amendment_is_made(home):
    sultan = Sultan("swordplay", *DUEL, "scratch Rashid", "timer Rashid 2")
    with pytest.raises(Refusal, match="could no longer stand"):
        sultan.play("amend 2 keep Rashid")
    amend, digits = parse(sultan.table, "amend 2 skipping keep Rashid")
    Retelling(rewound(sultan.save, 2), amend, digits, asking=True).amendment()
    assert not (home / "bestiary.toml").exists()
    sultan.play("amend 2 skipping keep Rashid")
    assert "rashid" in (home / "bestiary.toml").read_text()
    (home / "bestiary.toml").unlink()
    sultan.play("amend 1 insert scratch Hassan")
    assert not (home / "bestiary.toml").exists()


def test_striking_one_of_two_notes_that_read_the_same_leaves_the_other():
    djinn("new", "t", "--game", "djinn")
    djinn("do", "t", "note Ambush", "note Ambush", "strike 1")
    assert djinn("log", "t").stdout.count("Ambush") == 1


def test_a_rewording_keeps_its_note_when_a_twin_is_dropped_or_put_in():
    sultan = Sultan("swordplay", *DUEL, "note Same", "next", "note Same", "reword 2 First")
    sultan.play("amend 2 insert note Same", "amend 2 drop")
    assert [line for line in log(sultan) if "Note" in line] == ["Note: First", "Note: Same"]


@pytest.mark.parametrize("dice", ["44", "6161"])
def test_a_step_made_under_an_older_rule_stands_as_it_was(dice):
    """Format 1 set a countdown anew, where today's rule would let both run."""
    sultan = opened("format-1/one-countdown-twice").play(f"amend 6 dice={dice}")
    assert list(harm(sultan)) == ["Hassan", "Rashid"]
    assert sultan.view["countdowns"] == [{"name": "Help", "ends_after_round": 6, "rounds_left": 3}]


@pytest.mark.parametrize("entry", ["", BRUTE.format(1)])
def test_a_save_of_format_2_is_amended_by_id(home, entry):
    (home / "bestiary.toml").write_text(entry)
    sultan = opened("format-2/namesakes-and-a-stopped-run")
    before, told = sultan.view, log(sultan)
    sultan.play("amend 12 insert countdown Dawn 50", "cancel Dawn")
    assert sultan.view == before and sultan["Brute"].strength == 5
    assert [line for line in log(sultan) if "Dawn" not in line] == told
    sultan.play("undo", "undo", "amend 11 skipping drop")
    assert sultan.view == before
    sultan.play("amend 7 drop")
    assert [line for line in log(sultan) if "Note" in line] == ["Note: Second"]


def test_the_chronicle_of_a_format_2_save_knows_who_is_who():
    shutil.copy(FIXTURES / "format-2" / "namesakes-and-a-stopped-run.json", "old.json")
    text = djinn("export", "old.json").stdout
    assert "Rashid" not in text and "Omar, the Red goes over to the rivals." in text
    djinn("do", "old.json", "note Later")
    assert json.loads(Path("old.json").read_text())["format"] == 4
    assert shown("old.json")["characters"][1]["side"] == "rivals"


def mixed_evening(rng, game):
    """Renames, twins, hidden foes, the bench, notes and stopped runs, in a tale or out of one."""
    sultan = Sultan(game, *(CONFLICT if game == "djinn" else DUEL), "flavour on")
    if game == "swordplay" and rng.random() < 0.3:
        sultan = opened("format-2/tale-with-an-ally")
    for turn in range(40):
        who = quote(rng.choice(sultan.table.everyone).name)
        own = [f"set {who} name=N{turn}", f"copy {who}", f"bench {who}", f"enter {who}"]
        own += [f"set {who} hidden=yes", "note Same", "reword 1 Other", "add Guard guard"]
        line = rng.choice([rng.choice(own), random_command(rng, sultan.table)])
        if line.split()[0] in ("end", "end-story", "undo", "redo", "remove"):
            continue
        if line in ("auto fight", "auto round", "until"):
            try:
                stopped(sultan, line, rng.randint(1, 6))
            except Refusal:
                continue
        else:
            try_command(sultan, line)
    return sultan


def chronicle(sultan):
    return markdown.write(gather(sultan.table, sultan.save.history.told(), "", Scope(dice=True)))


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("game", ["djinn", "swordplay"])
def test_an_amendment_that_changes_nothing_leaves_the_table_and_the_story(game, seed):
    rng = Random(seed)
    sultan = mixed_evening(rng, game)
    table, told, story = sultan.table, log(sultan), chronicle(sultan)
    for _ in range(2):
        back = rng.randint(1, len(list(in_reach(sultan.save))) - 1)
        # While the scene has another name, no later step can be kept as it is.
        if not try_command(sultan, f"amend {back} insert scene Elsewhere"):
            assert rewound(sultan.save, back)[0].before.defeated
            continue
        assert sultan.said.startswith("Different at the table: scene")
        assert sultan.table == evolve(table, scene="Elsewhere")
        assert [line for line in log(sultan) if "Elsewhere" not in line] == told
        sultan.play(f"amend {back + 1} drop")
        assert (sultan.table, log(sultan), chronicle(sultan)) == (table, told, story)


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("game", ["djinn", "swordplay"])
def test_no_amendment_changes_the_table_in_silence_or_leaves_it_unsound(game, seed):
    rng = Random(seed)
    sultan = mixed_evening(rng, game)
    for _ in range(4):
        if (steps := len(list(in_reach(sultan.save)))) < 2:
            break
        before, back = sultan.view | {"outcome": None}, rng.randint(1, steps - 1)
        other = random_command(rng, rewound(sultan.save, back)[0].before)
        way = rng.choice(["drop", other, f"insert {other}", "dice=616161+"])
        if try_command(sultan, f"amend {back} skipping {way}"):
            assert sultan.view == before or NOTHING not in sultan.said
            assert codec.decode(b" " + sultan.raw).table == sultan.table
            assert sultan.play("undo").view == before
            chronicle(sultan.play("redo"))


@pytest.mark.parametrize("game", ["djinn", "swordplay"])
def test_a_command_reads_back_from_its_saved_order(game):
    rng, sultan = Random(0), Sultan(game)
    for _ in range(600):
        table, line = sultan.table, random_command(rng, sultan.table)
        if try_command(sultan, line) and not sultan.done.travel:
            saved = next(sultan.save.history.told_back())
            assert str(recall(table, saved.order)) == saved.command
