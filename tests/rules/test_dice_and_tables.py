"""Free dice as people write them, and a player's own tables."""

from collections import Counter

import pytest

from djinn_rules.core.refusal import Refusal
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


@pytest.mark.parametrize("dice", ["d20 advantage", "2d6 r1", "2d6 keep 1", "d6/0", "d6 and d8"])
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
