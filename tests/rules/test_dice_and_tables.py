"""Free dice as people write them, and a player's own tables."""

from collections import Counter
from random import Random

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_tui.commands.verbs import draws
from tests.keyboard import player, playing
from tests.kit import DUEL, Sultan, djinn

TABLES = """
mood = ["glum", "merry", "sly", "proud", "mild", "sour"]
stranger = ["A {mood} {trade} with {2d6} dinars"]
trade = ["porter"]
place = ["nowhere"]

[weather]
2-5 = "Dust"
"6–11" = "Clear"
12 = "Rain"

[market]
11-36 = "Dates"
41-66 = "Salt"

[loot]
dice = "d100"
01-95 = "Copper"
96-00 = "A lamp"

[deep]
dice = "d8+2"
3-9 = "Shallow"
"10+" = "Bottomless"

[omen]
"A raven" = 9
"A comet" = 1
"""


@pytest.fixture
def own(home):
    def write(text):
        (home / "tables.toml").write_text(text, encoding="utf-8")

    write(TABLES)
    return write


def drawn(sultan, line):
    return sultan.play(line).done.step.facts[0].text


@pytest.mark.parametrize(
    ("dice", "digits", "total"),
    [
        ("d66", "35", 35),
        ("D666", "416", 416),
        ("4d6dl1", "2615", 13),
        ("4d6dh1", "2615", 8),
        ("4d6 kh3", "2615", 13),
        ("2d6kh+10", "25", 15),
        ("2d6kl+10", "25", 12),
        ("3d6*10", "123", 60),
        ("3d6 × 10", "123", 60),
        ("(2d6+3)*5", "12", 30),
        ("2d6+3*5", "12", 18),
        ("d6/2", "5", 2),
        ("d6!", "663", 15),
        ("2d6!", "612", 9),
        ("2d6+4 climbing", "12", 7),
        ("2d6+4 # climbing 3 walls", "12", 7),
        ("2d6 take highest", "25", 5),
        ("4d6, drop the lowest + 1", "2615", 14),
        ("4d6 keep best three for Strength", "2615", 13),
        ("4d6 keep 2 lowest", "2615", 3),
        ("2d6 plus 1", "25", 8),
        ("2d6 Minus d6", "253", 4),
        ("2d6 times 10", "25", 70),
        ("3d6 divided by 2", "252", 4),
        ("2d6+-1", "25", 6),
        ("2d6*-2", "25", -14),
        ("d6*1.5", "3", 4),
        ("2(d6+1)", "3", 8),
        ("-d6^2", "3", -9),
        ("d6**2", "3", 9),
        ("2d6%3", "25", 1),
        ("d6//2", "5", 2),
        ("ceil(d6/2)", "5", 3),
        ("round(d6/2)", "5", 3),
        ("floor(d6/2*2)", "5", 5),
        ("max(d6-3, 1)", "2", 1),
        ("min(d6, d6)+abs(d6-d6)", "5216", 7),
        ("2d6 vs 7", "25", 7),
        ("2d6 for Guard 2", "25", 7),
        ("2d6 [fire] + d6 [sand]", "123", 6),
    ],
)
def test_dice_are_read_as_people_write_them(dice, digits, total):
    assert Sultan("djinn").play(f"roll {dice} dice={digits}").done.outcome == str(total)


def test_the_working_of_dice_taken_away_adds_up():
    assert "6-1-2 = 3" in Sultan("djinn").play("roll d6-2d6 dice=612").said.replace("−", "-")


def test_a_label_is_kept_as_it_was_typed():
    assert (
        "Rolled 2d6+4 Climbing: 1+2+4 = 7." in Sultan("djinn", "roll 2D6 + 4 Climbing dice=12").said
    )


def test_d66_has_36_faces():
    sultan = Sultan("djinn")
    seen = {sultan.play("roll d66").done.outcome for _ in range(400)}
    assert seen == {f"{tens}{units}" for tens in range(1, 7) for units in range(1, 7)}


@pytest.mark.parametrize(
    "dice",
    [
        *(
            "d20 advantage",
            "2d6 r1",
            "2d6 keep 1",
            "d6/0",
            "d6 and d8",
            "2d6 doubled",
            "2d6 mal 10",
        ),
        *("2d6+1 take highest", "2d6 take hihgest", "2d6 damage plus one", "2d6 exploding"),
        *("d20 stealth with advantage", "d6*1.000", "d6*1,5", "d6/2 round up", "2d6 and one"),
        *("2d6 ½", "d20 vs 15 +2", "max(2d6)", "d6^999999", "2d6 times ten"),
    ],
)
def test_what_may_have_been_meant_to_change_a_roll_is_no_label(dice):
    with pytest.raises(Refusal):
        Sultan("djinn").play(f"roll {dice}")


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("weather dice=23", "Dust"),
        ("weather dice=33", "Clear"),
        ("weather 12", "Rain"),
        ("market dice=36", "Dates"),
        ("market dice=41", "Salt"),
        ("loot 95", "Copper"),
        ("loot 100", "A lamp"),
        ("deep 10", "Bottomless"),
        ("mood dice=3", "sly"),
        ("stranger dice=246", "A merry porter with 10 dinars"),
    ],
)
def test_a_table_takes_real_dice_or_their_total(own, line, entry):
    assert drawn(Sultan("djinn"), f"draw {line}") == entry


def test_ranges_and_weights_give_their_shares(own):
    sultan = Sultan("djinn")
    seen = Counter(drawn(sultan, f"draw {name}") for name in ("omen", "weather") * 360)
    # A comet is 1 in 10. Two dice show 2 to 5 in 10 throws of 36, and 12 in one.
    assert 20 < seen["A comet"] < 55 and 75 < seen["Dust"] < 125 and 2 < seen["Rain"] < 22


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[x]\n1-2 = "a"\n4-6 = "b"', "d6 can show 3, which has no entry"),
        ('[x]\n1-4 = "a"\n4-6 = "b"', "4 has two entries"),
        ('[x]\ndice = "d6"\n1-7 = "a"', "d6 cannot show all of"),
        ('[x]\ndice = "d8"\n1-7 = "a"', "d8 can show 8"),
        ('[x]\n5-9 = "a"', "say which dice"),
        ('[x]\n6- = "a"\n7-9 = "b"\n"10+" = "c"', 'such as dice = "2d6". It fits 2d6, d10'),
        ('[x]\n1 = 10\n"2 or mroe" = 20', "no number or range"),
        ('[x]\n3 or less = "a"', "line 2.*double quotes around"),
        ('x = ["a", "{2d6 doubled}"]', "In the x table"),
        ('[x]\n6-1 = "a"', "runs backwards"),
        ('[x]\nlow = "a"', "no number or range"),
        ('[x]\n"a" = 0', "the weight"),
        ('x = ["{y}"]\ny = ["{x}"]', "in a circle: x → y → x"),
    ],
)
def test_a_slip_in_a_table_is_named(own, text, named):
    own(text)
    with pytest.raises(Refusal, match=named):
        Sultan("djinn").play("draw x")


def test_a_total_that_the_dice_cannot_show_is_refused(own):
    with pytest.raises(Refusal, match="from 11 to 66, and has no 37"):
        Sultan("djinn").play("draw market 37")


def test_a_table_called_place_leaves_a_quests_own_words_alone(own):
    sultan = Sultan("swordplay", "add Hassan hero", "quest battle", "start", "yield Hassan", "end")
    for _ in range(20):
        sultan.play("end-story", "quest battle")
        assert "nowhere" not in sultan.said
        sultan.play("start", "yield Hassan", "end")


@playing
async def test_the_draw_menu_asks_what_a_tables_dice_showed(own, home):
    async with player(Sultan("swordplay", *DUEL).on_disk(home / "t.json")) as me:
        await me.press("O", "weather", "<enter>", "12", "<enter>")
    assert "From the weather table, at 12: Rain" in djinn("log", "t").stdout


def chain_of(tables):
    return "".join(f't{n} = ["{{t{n + 1}}}"]\n' for n in range(1, tables)) + f't{tables} = ["end"]'


def test_tables_draw_on_each_other_ten_deep(own):
    own(chain_of(10))
    assert drawn(Sultan("djinn"), "draw t1") == "end"
    own(chain_of(11))
    with pytest.raises(Refusal, match="10 deep at most"):
        Sultan("djinn").play("draw t1")


def test_an_entry_takes_a_hundred_draws_at_most(own):
    ten = f'y = ["{"{z}" * 10}"]\nz = ["."]'
    own(f'x = ["{"{y}" * 9}"]\n{ten}')
    assert drawn(Sultan("djinn"), "draw x") == "." * 90  # 1 + 9 + 90 draws.
    own(f'x = ["{"{y}" * 10}"]\n{ten}')
    with pytest.raises(Refusal, match="over 100 draws"):
        Sultan("djinn").play("draw x")


def test_a_table_called_who_is_held_to_the_same_limits(own):
    own('who = ["{y}"]\ny = ["{y}"]')
    with pytest.raises(Refusal, match="in a circle"):
        Sultan("djinn").play("draw who")


def test_the_oracles_dice_show_every_face():
    sultan = Sultan("djinn")
    asked = [sultan.play("ask").done.step.facts[0].rolls for _ in range(100)]
    for die in (0, 1):
        assert {rolls[die].faces[0] for rolls in asked} == {1, 2, 3, 4, 5, 6}


def test_two_real_dice_reach_each_of_36_entries_once(own):
    own(f"x = {[f'e{n}' for n in range(36)]}")
    pairs = (f"{first}{second}" for first in "123456" for second in "123456")
    entries = [drawn(Sultan("djinn"), f"draw x dice={pair}") for pair in pairs]
    assert entries == [f"e{n}" for n in range(36)]


def test_a_tables_dice_may_take_one_die_from_another(own):
    own('[x]\ndice = "d6+6-d6"\n1-10 = "a"\n11 = "b"')
    assert drawn(Sultan("djinn"), "draw x dice=61") == "b"


def test_dice_cannot_be_multiplied_without_end():
    with pytest.raises(Refusal, match="multiplied up to"):
        Sultan("djinn").play("roll d6*999*999*999*999*999*999*999")


def test_a_fraction_that_is_lost_is_told_of():
    assert "5/2 = 2, rounded down" in Sultan("djinn", "roll d6/2 dice=5").said
    assert "rounded" not in Sultan("djinn", "roll d6/2 dice=4").said


def test_fudge_dice_run_from_minus_one_to_one():
    sultan = Sultan("djinn")
    assert {int(sultan.play("roll 2dF").done.outcome) for _ in range(100)} == {-2, -1, 0, 1, 2}


def test_arithmetic_agrees_with_pythons():
    rng, sultan = Random(1), Sultan("djinn")

    def part(depth):
        if not depth:
            return rng.choice(("d6", "2", "3", "-d6"))
        text = part(depth - 1) + rng.choice("+-*") + part(rng.randrange(depth))
        return rng.choice(("{}", "({})", "abs({})", "({})//2", "max({},3)")).format(text)

    for _ in range(100):
        dice = f"d6+{part(2)}"
        digits = "".join(rng.choices("123456", k=dice.count("d6")))
        expected = eval(dice.replace("d6", "{}").format(*digits))
        assert sultan.play(f"roll {dice} dice={digits}").done.outcome == str(expected), dice
        assert eval(sultan.done.step.facts[0].detail.split(" = ")[0]) == expected


@pytest.mark.parametrize(
    ("rows", "entries"),
    [
        ("1 = 10\n2 = 20\n3 = 50", {1: "10", 3: "50"}),
        ('dice = "2d6"\n6- = "a"\n7-9 = "b"\n"10+" = "c"', {-1: "a", 6: "a", 7: "b", 14: "c"}),
        ('"3 or less" = "a"\n"4, 5" = "b"\n6 = "c"', {3: "a", 4: "b", 5: "b", 6: "c"}),
        ('"1,3,5" = "odd"\n"2, 4 or 6" = "even"', {3: "odd", 4: "even", 6: "even"}),
        ('1-8 = "a"\n9-0 = "b"', {0: "b", 8: "a", 10: "b"}),
        ('1-9 = "a"\n0 = "b"', {0: "b", 9: "a"}),
        ('0-4 = "a"\n5-9 = "b"', {0: "a", 4: "a", 5: "b", 9: "b"}),
        ('00-49 = "a"\n50-99 = "b"', {"00": "a", 49: "a", 50: "b", 99: "b"}),
        ('01-95 = "a"\n96-00 = "b"', {"00": "b", "01": "a"}),
        ('dice = "d6"\n"<1" = "a"\n1-6 = "b"\n"7 or more" = "c"', {0: "a", 6: "b", 7: "c"}),
        ('dice = "2dF"\n"-2 to -1" = "a"\n0 = "b"\n"≥ +1" = "c"', {-1: "a", 0: "b", 2: "c"}),
    ],
)
def test_ranges_are_read_as_books_print_them(own, rows, entries):
    own(f"[x]\n{rows}")
    sultan = Sultan("djinn")
    assert {total: drawn(sultan, f"draw x {total}") for total in entries} == entries


def test_a_table_that_starts_at_nought_gives_each_row_its_share(own):
    own('[x]\n0 = "a"\n1-9 = "b"')
    sultan = Sultan("djinn")
    assert 15 < Counter(drawn(sultan, "draw x") for _ in range(300))["a"] < 50


@pytest.mark.parametrize("slip", ['[x]\n1 = "a"\n3 = "b"', "x = [oops", 'scene = ["{scene}"]'])
def test_one_bad_table_stops_nothing_else(own, slip):
    own(slip)
    sultan = Sultan("swordplay", "add Hassan hero", "draw name", "quest battle")
    assert len(sultan.table.characters) > 1


def test_a_bad_table_of_names_stops_no_quest(own):
    own("name = []")
    for sort in ("battle", "riddle", "race"):
        Sultan("swordplay", "add Hassan hero", f"quest {sort}")
    with pytest.raises(Refusal, match="at least one entry"):
        Sultan("djinn", "draw name")


def test_a_file_that_cannot_be_read_is_named_at_every_draw(own):
    own("name = [oops")
    assert "tables.toml" in Sultan("djinn", "draw name").said


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("Salt Marsh", "Reeds"),
        ("salt marsh 2", "Mud"),
        ("Level 2", "Ghuls"),
        ("Level 2 2", "Ghuls"),
        ('"Level" 2', "Cellar"),
        ("Level 1", "Hall"),
    ],
)
def test_a_tables_name_needs_no_quotes(own, line, entry):
    own('salt_marsh = ["Reeds", "Mud"]\n"Level 2" = ["Ghuls", "Ghuls"]\nlevel = ["Hall", "Cellar"]')
    assert drawn(Sultan("djinn"), f"draw {line}") in ({"Reeds", "Mud"} if "S" in line else {entry})


@pytest.mark.parametrize(("name", "is_flavour"), [("scratch", False), ("flavour-scratch", True)])
def test_a_players_table_is_fight_flavour_only_if_it_says_so(own, name, is_flavour):
    own(f'{name} = ["Mine"]')
    sultan = Sultan("swordplay", *DUEL, "flavour on", "attack Hassan Rashid dice=6161")
    assert "flavour" in [fact.event for fact in sultan.done.step.facts]
    assert ("Mine" in sultan.said) == is_flavour
    assert (name in draws.offered(sultan.table)) != is_flavour


@pytest.mark.parametrize(
    "dice",
    ["2d6 larger", "2d6 lesser", "2d6 product", "d6 open-ended", "2d6 [+1]", "d20 [adv]", "6x 4d6"],
)
def test_other_words_that_would_change_a_roll_never_give_the_plain_sum(dice):
    with pytest.raises(Refusal, match=r"put # before it|several rolls"):
        Sultan("djinn", f"roll {dice}")
