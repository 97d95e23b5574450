"""What Djinn cannot know about a roster, the Sultan settles: in the command, or in the preview."""

import re
from pathlib import Path
from random import Random

import pytest

from djinn_rules.core.refusal import Refusal
from tests.keyboard import player, playing
from tests.kit import Sultan, djinn, shown
from tests.saves.test_typed_rosters import CLEAN, cast, imported

GERMAN = "Spieler,Held,Stärke,Geschick\nAnna,Ali,4,5\nBernd,Bo,3,2\n"
BEST = "name,str,skill,grace\nAli,4,5,2\nBo,5,3,3\nCy,2,2,4\nSpitze,5,5,4\n"


def names(text, option=""):
    return [who[0] for who in cast(imported(text, option=option))]


@pytest.mark.parametrize(
    ("text", "cause", "arrived"),
    [
        ("Spieler,Held,Skill\nAnna,Ali,4\n", 'column A \\("Spieler"\\) or column B', ["Anna"]),
        ("Name,Character,Skill\nAnna,Ali,4\n", "both are name", ["Anna"]),
        ("Name,Hero,Skill\nAnna,Ali,4\n", "column B or column A", ["Ali"]),
        ("name,str,skill\nAli,3,5\nBo,4,3\nCy,2,2\nSpitze,4,5", "highest", ["Ali", "Bo", "Cy"]),
        ("Name,Strenght\nAli,4\n", "looks like strength", ["Ali"]),
        ("Nom;Adresse\nAli;4\n", "Is column B one", ["Ali"]),
        ("name,skill\nAli,4\nBo,9\n", "from 1 to 7", ["Ali"]),
        (BEST, "highest numbers", ["Ali", "Bo", "Cy"]),
    ],
)
def test_a_refusal_gives_a_cure_that_works(text, cause, arrived):
    with pytest.raises(Refusal, match=cause) as refused:
        imported(text)
    cure = re.search(r"(columns=\w:\w+|skip=\d)", str(refused.value))[0]
    assert names(text, cure) == arrived


@pytest.mark.parametrize("said", ["B:name,C:strength,D:skill", '"held:Name,Stärke:STR,d:skill"'])
def test_a_column_goes_by_its_letter_or_its_title(said):
    arrived = cast(imported(GERMAN, option=f"columns={said}"))
    assert [(who[0], who[3], who[4]) for who in arrived] == [("Ali", 4, 5), ("Bo", 3, 2)]


def test_the_sultans_word_beats_a_title():
    assert names("name,Called,skill\nAnna,Ali,4\n", "columns=B:name") == ["Ali"]
    assert cast(imported(CLEAN, option="columns=skill:none"))[0][4] == 2


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("columns=Z:name", 'no column "z"'),
        ("columns=A:nmae", "Did you mean name"),
        ("columns=A:skill,B:skill", "cannot both be skill"),
        ("columns=name", "pairs such as"),
        ("skip=3", "there is no 3"),
        ("skip=1,2", "nobody"),
        ("sheets=Foes", "no sheet"),
    ],
)
def test_an_answer_that_fits_nothing_is_refused(option, cause):
    with pytest.raises(Refusal, match=cause):
        imported(CLEAN, option=option)


def test_a_row_that_is_skipped_for_its_fault_stays_in_the_log():
    assert "You left out row 3" in imported("name,skill\nAli,4\nBo,9\n", option="skip=2").said


def test_a_row_that_was_left_out_can_be_kept():
    text = "name,str,skill\nAli,2,2\nBo,2,3\nCy,4,5\n"
    assert names(text) == ["Ali", "Bo"] and "keep=3" in imported(text).said
    assert names(text, "keep=3 skip=1") == ["Bo", "Cy"]


@pytest.mark.parametrize(
    ("title", "formula"), [("Max", max), ("Lowest", min), ("", max), ("Σ", sum)]
)
def test_no_row_of_formulas_joins(title, formula):
    rng = Random(1)
    for _ in range(15):
        rows = [[rng.randint(2, 5) for _ in range(3)] for _ in range(rng.randint(3, 6))]
        lines = [
            (f"Hero {letter}", "hero", *row) for letter, row in zip("abcdef", rows, strict=False)
        ]
        lines.append((title, "", *map(formula, zip(*rows, strict=True))))
        text = "name,kind,str,skill,grace\n" + "\n".join(",".join(map(str, x)) for x in lines)
        assert len(names(text)) == len(rows)


def test_rows_of_formulas_below_a_gap_are_left_out():
    text = BEST.replace("Spitze", "\nSpitze") + "Schwach,2,2,2\nAnzahl,3,3,3\n"
    assert names(text) == ["Ali", "Bo", "Cy"]


def test_a_column_of_the_other_game_is_named():
    sultan = imported("Monster,skill,hits\nGhul,3,2\n")
    assert sultan["Ghul"].side == "foes" and "no such thing: hits" in sultan.said


def test_a_hero_may_be_called_max_and_guards_may_be_alike():
    assert "Max" in names("name,str,skill\nAli,4,5\nBo,5,3\nMax,3,3\n")
    assert len(names("name,str,skill,grace\nA,3,3,3\nB,3,3,3\nC,3,3,3\n")) == 3


def test_the_program_takes_the_same_answers():
    Path("in.csv").write_text(GERMAN, encoding="utf-8")
    djinn("new", "t", "--game", "swordplay")
    djinn("import", "t", "in.csv", "columns=B:name,C:strength,D:skill", "skip=1", "switch=2")
    assert [(who["name"], who["side"]) for who in shown("t")["characters"]] == [("Bo", "foes")]


@pytest.mark.slow
@playing
async def test_the_app_asks_what_the_columns_are(home):
    Path("in.csv").write_text(GERMAN, encoding="utf-8")
    async with player(Sultan("swordplay").on_disk(home / "t.json")) as sultan:
        await sultan.press("I", "in.csv", "<enter>")
        await sultan.press("none", "<down>", "name", "<down>", "str", "<enter>")
        assert "Anna" not in await sultan.sees()
        await sultan.press("<tab>", "<down>", "<down>", "<down>", "skill", "<enter>", "<enter>")
        assert [(who.name, who.strength, who.skill) for who in sultan.table.characters] == [
            ("Ali", 4, 5),
            ("Bo", 3, 2),
        ]


@pytest.mark.slow
@playing
async def test_only_the_ticked_arrive(home):
    Path("in.csv").write_text(BEST.replace("Bo,", "Du,,x,1\nBo,"), encoding="utf-8")
    async with player(Sultan("swordplay").on_disk(home / "t.json")) as sultan:
        await sultan.press("I", "in.csv", "<enter>", "<space>", "<down>", "<space>")
        seen = await sultan.sees()
        assert "Row 3, column C" in seen and "left 2 rows unticked" in seen
        await sultan.press("<down>", "<right>", "<tab>", "<escape>", "<end>", "<space>", "<enter>")
        assert [(who.name, who.side) for who in sultan.table.characters] == [
            ("Bo", "foes"),
            ("Cy", "heroes"),
            ("Spitze", "heroes"),
        ]
