"""Rosters as people type them: other headings and sides, labels, totals and code pages."""

import json
import re
from pathlib import Path

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_saves.rosters import files, spreadsheet
from tests.keyboard import player, playing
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
    "ranks with numbers": CLEAN.replace("4,5,3", "4,5 (Amazing),Modest (3)"),
    "a total in German": CLEAN + "Summe,,7,9,4\n",
    "an average in German": CLEAN.replace(",", ";") + "Schnitt;;3,5;4,5;2\n",
    "sides under Type": CLEAN.replace("side", "Type")
    .replace("heroes", "PC")
    .replace("foes", "Enemy"),
    "sides under any title": CLEAN.replace("side", "Role"),
    "two tables": "Heroes\nname,str,skill,grace\nAli,4,5,3\n\n"
    "Foes\nname,notes,grace,skill,str\nGhul,grim,1,4,3",
    "sides for titles": "Heroes,str,skill,grace\nAli,4,5,3\nEnemies,str,skill,grace\nGhul,3,4,1\n",
    "only the foes marked": CLEAN.replace("heroes", ""),
    "only the heroes marked": CLEAN.replace("foes", "").replace(ALI, "") + ALI,
    "one to a column": "Our cast\nname,Ali,Ghul\nside,heroes,foes\nstr,4,3\nskill,5,4\ngrace,3,1\n",
    "with an empty corner": ",Ali,Ghul\nside,heroes,foes\nstr,4,3\nskill,5,4\ngrace,3,1\n",
    "allies": CLEAN.replace("heroes", "Allies"),
    "played by": "Played by,Hero,Side,Str,Skill,Grace\nAnna," + ALI + "Me," + GHUL,
    "player": "Player,Hero,Side,Str,Skill,Grace\nAnna," + ALI + "Me," + GHUL,
    "best scores": CLEAN + "Highest,,4,5,3\nLowest,,3,4,1\n",
    "tick boxes": HEADER.replace("\n", ",hidden\n") + ALI + GHUL + ",,,,,FALSE\n" * 1500,
    "tick boxes and sums": "Da,hidden,"
    + HEADER
    + "ja,FALSCH,"
    + ALI
    + ",FALSCH,"
    + GHUL
    + ",FALSCH,,,0,0,0",
    "Numbers": "Heroes: Table 1\nname,str,skill,grace\nAli,4,5,3\n\n"
    "Foes: Table 1\nname,str,skill,grace\nGhul,3,4,1\n",
    "side by side": "HEROES,,,,,FOES\nname,str,skill,grace,,name,grace,skill,str\n"
    "Ali,4,5,3,,Ghul,1,4,3",
    "with no gap": "Hero,str,skill,grace,Foe,str,skill,grace\nAli,4,5,3,Ghul,3,4,1",
    "one lower down": HEADER.strip() + ",,,,,,\n" + ALI.strip() + ",," + HEADER + ",,,,,," + GHUL,
    "Arabic numbers": CLEAN.replace("4,5,3", "٤٫٠٠,\u200f۵,٣"),
    "three decimals": CLEAN.replace(",", ";").replace("4;5;3", "4,000;5.;3,00E+00"),
    "a false friend": "Weapon (damage)," + HEADER + "d6," + ALI + "d8," + GHUL,
}


@pytest.mark.parametrize("text", TYPED.values(), ids=TYPED)
def test_it_reads_like_the_clean_one(text):
    assert sorted(cast(imported(text))) == [
        ("Ali", "hero", "heroes", 4, 5, 3),
        ("Ghul", "foe", "foes", 3, 4, 1),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TYPED["total"], 'row 4 ("Total")'),
        (CLEAN + "Omar,,,,\n", 'row 4 ("Omar")'),
        (TYPED["other sides"], 'Side "Enemy" is taken as foes'),
        (TYPED["labels for sides"], 'Taken as foes, by the label "Foes:": Ghul'),
        (TYPED["only the foes marked"], "Taken as heroes, since the file gives them no side: Ali"),
        (TYPED["a total in German"], 'row 4 ("Summe")'),
        (TYPED["one to a column"], "one character to a column"),
        (TYPED["sides under any title"], "The sides are taken from column B"),
        ("name,fire,sand,stone,glass,Hits\nD,3,2,2,2,2", "column F (hits): hits could be"),
        ("name,skill,status\nF,3,defeated", "fate is still owed"),
        (TYPED["a false friend"], 'column A (weapon): There is no weapon "d6"'),
        (CLEAN.replace("heroes", "Rivals"), 'These are on "rivals" and "foes"'),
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
        ("in.csv", "name,Ali,Ghul\nstr,4,3\nskill,5,9", r"column C, row 3 \(skill\)"),
        ("in.csv", "name,skill,count\nA,3,300\nB,3,300", "A table holds 500"),
        ("in.json", '// Ours\n[{"name": "A"}]', "line 1, column 1: JSON has no comments"),
        ("in.json", "[{“name”: “A”}]", "straight double quotes"),
    ],
)
def test_a_refusal_names_the_cause(name, text, cause):
    with pytest.raises(Refusal, match=cause):
        imported(text, name=name)


def sides(text, game="swordplay", option=""):
    return {c.name: c.side for c in imported(text, game, option=option).table.characters}


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("Armour", "Chain mail"),
        ("Armour", "✓"),
        ("Size", "medium"),
        ("Weapon", "cannon"),
        ("Count", "a few"),
        ("Spells", "Frobnicate"),
        ("Kind", "Wizard"),
    ],
)
def test_an_optional_cell_that_cannot_be_read_is_left_out_and_named(column, value):
    sultan = imported(f"name,skill,mounted,{column}\nAli,5,yes,{value}\nBo,4,no,\n")
    assert [(c.name, c.skill, c.mounted, c.armour) for c in sultan.table.characters] == [
        ("Ali", 5, True, "none"),
        ("Bo", 4, False, "none"),
    ]
    assert f'"{value}" is left out of row 2, column D' in sultan.said


@pytest.mark.parametrize("title", ["Side", "Type"])
def test_a_merged_cell_holds_for_the_rows_below_it(title):
    text = f"{title},name,skill\nHeroes,Ali,4\n,Bo,3\nFoes,Ghul,3\n,Imp,2\n,Jinn,5\n"
    assert list(sides(text).values()) == ["heroes"] * 2 + ["foes"] * 3
    assert "Taken as foes, like the row above: Imp and Jinn." in imported(text).said


def test_nobody_is_a_hero_by_default_once_sides_are_spoken_of():
    assert sides("name,type,skill\nAli,hero,4\nOmar,NPC,3\n")["Omar"] == "foes"
    assert sides("name,skill\nPARTY\nAli,4\nPalace guards:\nOmar,3\n")["Omar"] == "foes"
    assert sides("name,skill\nHELDEN\nAli,4\nGEGNER\nOmar,3\n")["Omar"] == "gegner"
    assert sides("name,skill\nWEEK 3\nAli,4\n")["Ali"] == "heroes"


def test_a_row_that_only_happens_to_add_up_is_somebody():
    text = "name,str,skill\nAli,2,2\nBo,2,3\nCy,4,5\nDu,3,3\n"
    assert list(sides(text)) == ["Ali", "Bo", "Cy", "Du"]


def test_each_group_may_have_its_total_and_the_sheet_another():
    text = "name,str,skill\nAli,4,4\nBo,4,5\nToplam,8,9\nCy,5,5\nDu,3,4\nToplam,8,9\nHepsi,16,18\n"
    assert list(sides(text)) == ["Ali", "Bo", "Cy", "Du"]


def test_each_table_may_be_of_its_own_game():
    sultan = imported("name,skill\nAli,4\nname,fire,sand,stone,glass\nOmar,3,2,2,2\n")
    assert len(sultan.table.characters) == 2 and "Converted from Man" in sultan.said


@pytest.mark.parametrize("game", ["swordplay", "djinn"])
def test_a_roster_takes_a_count_and_a_bestiary_entry_as_add_does(game):
    stat = "skill" if game == "swordplay" else "fire"
    typed = Sultan(game, "add Sentry guard count=3", f"add Rashid captain {stat}=5")
    text = f"name,kind,count,{stat}\nSentry,Guard,3,\nRashid,captain,1,5\n"
    assert imported(text, game).table.characters == typed.table.characters
    assert len(sides("name,kind,count\nSentry,guard,2\n", game)) == 2


MAIL = "name,side,skill,armour\nAli,Helden,4,Chain mail\nBo,Helden,3,chain mail\nCy,foes,3,\n"


def test_one_answer_holds_for_every_cell_with_that_value():
    cast = imported(MAIL, option="answers=sound,heroes switch=2,3").table.characters
    assert [(c.armour, c.side) for c in cast] == [
        ("sound", "heroes"),
        ("sound", "foes"),
        ("none", "heroes"),
    ]


@playing
async def test_the_app_asks_once_and_shows_who_would_arrive_before_adding_anyone(home):
    Path("in.csv").write_text(MAIL + "Du,,2,\n", encoding="utf-8")
    async with player(Sultan("swordplay").on_disk(home / "t.json")) as sultan:
        await sultan.press("I", "in.csv", "<enter>")
        assert (await sultan.sees()).lower().count("chain mail") == 1
        await sultan.press("sound", "<down>", "heroes", "<enter>")
        assert re.search(r"Du .*\? side guessed", await sultan.sees())
        assert not sultan.table.characters
        await sultan.press("<down>", "<down>", "<down>", "<right>", "<enter>")
        assert [c.side for c in sultan.table.characters] == ["heroes", "heroes", "foes", "heroes"]
        assert sultan["Bo"].armour == "sound"
        await sultan.press("u")
        assert not sultan.table.characters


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


def test_a_short_arabic_windows_file_is_not_taken_for_utf_16():
    assert cast(imported("name,skill\nشهرزاد,3\n".encode("cp1256")))[0][0] == "شهرزاد"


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
    text = json.dumps(source.view) if "json" in name else files.write_roster(source.table)
    assert "json" in name or "Hexed (skill -1, 2 rounds)" in text  # Rounds 2 and 3.
    Path(name).write_text(text, encoding="utf-8")
    later = Sultan("swordplay", "add A hero", "add B foe", "start", *["next"] * 4, f"import {name}")
    (held,) = later["Hassan"].conditions
    assert (held.name, held.shifts, held.ends_after_round) == ("Hexed", {"skill": -1}, 6)


def test_conditions_in_other_words_do_not_block_the_import():
    sultan = imported("name,skill,conditions\nAli,4,Limps (ever since the well)\n")
    assert sultan["Ali"].conditions == () and "column C (conditions)" in sultan.said


PARTY = [("Layla", "heroes"), ("Ghul", "foes")]
LAYOUTS = {
    "tick boxes": ("Name,Enemy?,Skill\nLayla,FALSE,5\nGhul,TRUE,2\n,FALSE,", PARTY),
    "crosses": ("Name,PC,Skill\nLayla,x,5\nGhul,,2", PARTY),
    "a count in a name": (
        "Name,Skill\nLayla,5\nFoes\nGhul x2,2",
        [PARTY[0], ("Ghul 1", "foes"), ("Ghul 2", "foes")],
    ),
    "a third label": (
        "Name,Skill\nLayla,5\nFoes\nGhul,2\nReserves\nOmar,3",
        [*PARTY, ("Omar", "reserves")],
    ),
}


def arrived(sultan):
    return [(who.name, who.side) for who in sultan.table.characters]


@pytest.mark.parametrize(("text", "arrivals"), LAYOUTS.values(), ids=LAYOUTS)
def test_sides_and_counts_are_found_where_people_put_them(text, arrivals):
    sultan = imported(text)
    assert arrived(sultan) == arrivals and "Left out" not in sultan.said


@pytest.mark.parametrize("name", ["in.md", "in.txt"])
def test_the_tables_of_a_markdown_page_are_a_roster(name):
    page = (
        "# Party\n\n| Name | Skill |\n|--|--|\n| **Layla** | 5 |\n\n"
        "## Loot\n\n| Item | Price |\n|--|--|\n| Lamp | 3 |\n\n"
        "## Enemies\n\n| Name | Skill |\n|--|--|\n| [[Ghul]] | 2 |\n"
    )
    sultan = imported(page, name=name)
    assert arrived(sultan) == PARTY and not sultan.table.prepared and "Left out" not in sultan.said


def test_a_page_with_a_passage_is_an_adventure_whatever_tables_it_has():
    sultan = imported(
        "## Gate\n\n> Halt.\n\n| Name | Skill |\n|--|--|\n| Ghul | 2 |\n", name="in.md"
    )
    assert not arrived(sultan) and [plan.name for plan in sultan.table.prepared] == ["Gate"]


def test_a_column_with_no_heading_is_named_when_it_is_left_out():
    assert "Columns left out: C." in imported("Name,Skill,\nLayla,5,7").said


def test_a_row_with_a_stray_comma_can_be_left_out():
    text = "Name,Skill\nAbu, the thief,4\nLayla,5"
    with pytest.raises(Refusal, match=r"row 2 has more cells.*skip=1"):
        imported(text)
    assert arrived(imported(text, option="skip=1")) == PARTY[:1]
