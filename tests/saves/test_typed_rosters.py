"""Rosters as people type them: other headings and sides, labels, totals and code pages."""

import json
from pathlib import Path

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_saves import rosters, spreadsheet
from tests.kit import DUEL, Sultan, djinn

HEADER = "name,side,strength,skill,grace\n"
ALI, GHUL = "Ali,heroes,4,5,3\n", "Ghul,foes,3,4,1\n"
CLEAN = HEADER + ALI + GHUL


def imported(raw, game="swordplay", name="in.csv", option=""):
    Path(name).write_bytes(raw if isinstance(raw, bytes) else raw.encode())
    return Sultan(game, f"import {name} {option}")


def cast(sultan):
    return [(c.name, c.kind, c.side, c.strength, c.skill, c.grace) for c in sultan.table.characters]


TYPED = {
    "singular sides": CLEAN.replace("heroes", "Hero").replace("foes", "FOE"),
    "other sides": CLEAN.replace("heroes", "The Party").replace("foes", "Enemy"),
    "ranges": CLEAN.replace("skill", "Skill (1-7)").replace("grace", "Grace 1–7"),
    "remarks": CLEAN.replace("name", "Name [full]").replace("skill", "Skill score"),
    "short": CLEAN.replace("strength,skill,grace", "STR,SKL,Grc."),
    "two lines": CLEAN.replace("skill", '"Skill\n(out of 7)"'),
    "total": CLEAN + "Total,,7,9,4\n",
    "averages": HEADER + ALI + "Party average:,,4,5,3\n" + GHUL + ",TOTAL,7,9,4\n",
    "labels": HEADER + "THE PARTY,,,,\n" + ALI + "\nENEMIES\n" + HEADER.upper() + GHUL,
    "labels for sides": "name,str,skill,grace\nTHE PARTY,,,\nAli,4,5,3\nFoes:,,,\nGhul,3,4,1\n",
    "a row of ranges": HEADER + ",,1-7,(1–7),-\n" + ALI + "---,---,---,---,---\n" + GHUL,
    "a full stop": CLEAN.replace("heroes", "Heroes."),
    "another speed": "Speed (feet)," + HEADER + "30," + ALI + "25," + GHUL,
    "footer": CLEAN + "Printed on Tuesday",
    "a like column": "Skill (notes)," + HEADER + "good," + ALI + "poor," + GHUL,
    "a false friend": "Weapon (damage)," + HEADER + "d6," + ALI + "d8," + GHUL,
}


@pytest.mark.parametrize("text", TYPED.values(), ids=TYPED)
def test_it_reads_like_the_clean_one(text):
    assert cast(imported(text)) == [
        ("Ali", "hero", "heroes", 4, 5, 3),
        ("Ghul", "foe", "foes", 3, 4, 1),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TYPED["total"], 'row 4 ("Total")'),
        (CLEAN + "Omar,,,,\n", 'row 4 ("Omar")'),
        (TYPED["other sides"], 'Side "Enemy" is taken as foes'),
        (TYPED["labels for sides"], "taken as foes"),
        (TYPED["a false friend"], 'column A (weapon): There is no weapon "d6"'),
        (CLEAN.replace("heroes", "Allies"), 'These are on "allies" and "foes"'),
        (CLEAN.replace("skill", "Fencing"), '"Fencing". Not given, and taken as Humble (2): skill'),
        ('[{"name": "A", "str": 3, "fencing": 5}]', 'Keys left out: "fencing"'),
    ],
)
def test_what_is_left_out_or_guessed_is_said(text, said):
    assert said in imported(text).said


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("in.csv", CLEAN.replace("Ali", "Ali\0"), "row 2, column A .* unprintable"),
        ("in.csv", "\n", "the file is empty"),
        ("in.json", '// Ours\n[{"name": "A"}]', "line 1, column 1: JSON has no comments"),
        ("in.json", "[{“name”: “A”}]", "straight double quotes"),
    ],
)
def test_a_refusal_names_the_cause(name, text, cause):
    with pytest.raises(Refusal, match=cause):
        imported(text, name=name)


def test_a_character_may_be_called_like_a_total():
    text = "name,kind,skill\nTotal,hero,3\nMean Ali,,4\nSumaya,,5\n"
    assert [who[0] for who in cast(imported(text))] == ["Total", "Mean Ali", "Sumaya"]


def test_short_headings_of_the_elements():
    who = imported("Name,FIR,SND,STN,GLS,WSH\nZ,4,2,1,3,2", "djinn")["Z"]
    assert who.stats == {"fire": 4, "sand": 2, "stone": 1, "glass": 3, "wish": 2}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["Иван", "علي", "£5 ½", "ʿAlī", "孙悟空", "Aliشهرزاد", "é"])
def test_unicode_is_read_without_a_word(name, encoding):
    sultan = imported(f"name,skill\n{name},3\n".encode(encoding))
    assert cast(sultan)[0][0] == name and "read as" not in sultan.said


@pytest.mark.parametrize(("name", "page"), [("José Muñoz", "cp1252"), ("شهرزاد", "cp1256")])
def test_a_code_page_is_read_and_named(name, page):
    sultan = imported(CLEAN.replace("Ali", name).encode(page))
    assert cast(sultan)[0][0] == name and f"text ({page})" in sultan.said


@pytest.mark.parametrize(("name", "page"), [("Ayşe Dağ", "cp1254"), ("Zoë", "mac-roman")])
def test_another_code_page_is_never_garbled_in_silence(name, page):
    raw = CLEAN.replace("Ali", name).encode(page)
    assert "was read as" in imported(raw).said and page in imported(raw).said
    assert cast(imported(raw, option=f"encoding={page}"))[0][0] == name
    djinn("new", "t", "--game", "swordplay")
    assert "was read as" in djinn("import", "t", "in.csv", "--json").stderr


def test_a_huge_sheet_is_refused_without_being_read_to_its_end(monkeypatch):
    cleaned, clean = [], spreadsheet.clean
    monkeypatch.setattr(spreadsheet, "clean", lambda cell: cleaned.append(cell) or clean(cell))
    with pytest.raises(Refusal, match="A table holds 500"):
        imported("name,skill\n" + "Guard,3\n" * 400_000)
    assert len(cleaned) < 2000


@pytest.mark.parametrize("name", ["in.csv", "in.json"])
def test_a_condition_keeps_the_rounds_that_it_had_left(name):
    source = Sultan("swordplay", *DUEL, "condition Hassan Hexed skill=-1 rounds=3", "next")
    text = json.dumps(source.view) if "json" in name else rosters.write_roster(source.table)
    assert "json" in name or "Hexed (skill -1, 3 rounds)" in text  # Rounds 2, 3 and 4.
    Path(name).write_text(text, encoding="utf-8")
    later = Sultan("swordplay", "add A hero", "add B foe", "start", *["next"] * 4, f"import {name}")
    (held,) = later["Hassan"].conditions
    assert (held.name, held.shifts, held.ends_after_round) == ("Hexed", {"skill": -1}, 7)


def test_conditions_in_other_words_do_not_block_the_import():
    sultan = imported("name,skill,conditions\nAli,4,Limps (ever since the well)\n")
    assert sultan["Ali"].conditions == () and "column C (conditions)" in sultan.said
