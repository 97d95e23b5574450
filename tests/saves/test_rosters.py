import csv
import io
import json
from contextlib import suppress
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from djinn_rules.core.refusal import Refusal
from djinn_saves.rosters import files
from djinn_tui.commands.language.words import quote
from tests.kit import FIXTURES, ODD_NAMES, Sultan, djinn, needs_rust, shown

CLEAN = (FIXTURES / "rosters/swordplay.csv").read_text().replace("Hassan", "Zoë")


def imported(raw, game="swordplay", name="in.csv", option=""):
    Path(name).write_bytes(raw if isinstance(raw, bytes) else raw.encode())
    return Sultan(game, f"import {name} {option}")


def test_the_samples():
    cast = imported(CLEAN).view["characters"]
    assert [
        (c["name"], c["side"], c["stats"]["skill"], c["weapon"], c["armour"]) for c in cast
    ] == [
        ("Zoë", "heroes", 5, "sword", "none"),
        ("Captain Rashid", "foes", 4, "sword", "sound"),
        ("Balcony Archer", "foes", 4, "bow", "none"),
    ]
    sultan = imported((FIXTURES / "rosters/djinn.csv").read_bytes(), "djinn")
    assert sultan["Omar"].stats == {"fire": 3, "sand": 2, "stone": 2, "glass": 2}
    assert (sultan["Zahra"].wish, sultan["Dune"].limit) == (1, 3)


@pytest.mark.parametrize(
    "raw",
    [
        CLEAN.replace(",", ";").encode("cp1252"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("Captain Rashid,foe,4", '"Captain\nRashid",foe,4.00E+00'),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Our party, week 3\n\n" + CLEAN.replace("\n", "\n,,,,,,\n"),
        CLEAN.replace(",", " , ").replace("\n", "\r"),
        CLEAN.replace("name,kind,strength", "NAME,Kind,Strength").replace("hero", "HERO"),
        "\n".join(",".join(reversed(line.split(","))) for line in CLEAN.splitlines()),
        CLEAN.replace("\n", ',"notes, and more"\n'),
        CLEAN.replace("5", "Amazing").replace("4", "4.0"),
        CLEAN.replace("armour", "Armor").replace("sound", "Yes").replace("none", "no"),
        CLEAN.replace(" ", "\xa0"),
    ],
    ids=range(14),
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(raw):
    assert imported(raw).table == imported(CLEAN).table


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (CLEAN.replace("3,4,3", "3,9,3"), r"row 4, column D \(skill\): skill must be from 1 to 7"),
        (CLEAN.replace("4,4,3", "4.5,4,3"), r"row 3, column C \(strength\).*whole number"),
        (CLEAN.replace("Zoë", ""), r"row 2, column A \(name\)"),
        (CLEAN.replace("Zoë", "Z\x1b[2J"), "unprintable"),
        (CLEAN.replace("Zoë", '"Zoë'), "quote out of place"),
        (CLEAN.replace("Captain ", "Captain, "), "row 3 has more cells"),
        (CLEAN.replace("grace", "skill"), "column D and column E: both are skill"),
        (CLEAN.replace("strength", "strenght"), "looks like strength"),
        (CLEAN.replace("grace", "Skill (base)").replace(",skill", ",SKL"), "both are skill"),
        (CLEAN.splitlines()[0], "no characters"),
        (CLEAN + "x,\n" * 2000, "too many characters"),
        (CLEAN.replace("3,4,3", "3,Modest (5),3"), r"row 4, column D \(skill\)"),
        ("4,3\n1,2", "no row is a header"),
        (b"PK\x03\x04", "Save it as .xlsx, .ods or CSV"),
        (CLEAN + "x,foe\n" * 500, "holds 500"),
        (CLEAN + " " * 5_000_000, "limit of 5 MB"),
    ],
    ids=range(16),
)
def test_a_bad_file_is_refused_with_its_place(raw, message):
    with pytest.raises(Refusal, match=message):
        imported(raw)


def test_nothing_is_half_imported():
    Path("in.csv").write_text(CLEAN.replace("3,4,3", "3,9,3"), encoding="utf-8")
    djinn("new", "t", "--game", "swordplay")
    djinn("import", "t", "in.csv", status=1)
    assert shown("t")["characters"] == []


def test_a_blank_characteristic_is_humble_and_says_so():
    sultan = imported(CLEAN.replace("3,4,3", "3,,3"))
    assert sultan["Balcony"].skill == 2 and "skill in row 4" in sultan.said
    assert "grace in row 2" in imported("name,skill,grace\nBo,4").said


def test_a_named_encoding():
    raw = CLEAN.replace("Zoë", "شهرزاد").encode("cp1256")
    assert imported(raw, option="encoding=cp1256").table.characters[0].name == "شهرزاد"


def test_a_total_off_the_budget_only_warns():
    sultan = imported("name,fire,sand,stone,glass,wish\nOld,5,3,3,3,3", "djinn")
    assert "17 points" in sultan.said and sultan["Old"].kind == "djinn"


def test_b3_crossing_into_djinn():
    who = imported("name,strength,skill,grace\nA,7,1,4", "djinn")["A"]
    assert (who.stats, who.limit) == ({"fire": 5, "sand": 3, "stone": 5, "glass": 1}, 2)


def test_b3_crossing_into_swordplay_from_a_save():
    source = Sultan("djinn", "add Z djinn fire=4 sand=2 stone=2 glass=3 wish=1", "hit Z")
    who = imported(source.raw, name="in.json")["Z"]
    assert (who.kind, who.limit, who.side, who.scratches) == ("monster", 3, "heroes", 0)
    assert list(who.stats.values()) == [5, 4, 3, 2, 2, 2]


def test_json_lists_and_the_json_view():
    clean = imported(CLEAN)
    rows = json.dumps(list(csv.DictReader(io.StringIO(CLEAN))))
    for text in (rows, json.dumps(clean.view)):
        assert imported(text, name="in.json").table == clean.table


@pytest.mark.parametrize("game", ["djinn", "swordplay"])
def test_the_export_reads_back_the_same_and_holds_no_formula(game):
    names = [*ODD_NAMES, "=1+1", "+x", "-x", "@SUM(A1)", "'=quoted", "'tis", "a;=b", "a,b"]
    sultan = Sultan(game, *(f"add {quote(name)} captain side==side" for name in names))
    sultan.play("add - guard side=-")
    if game == "djinn":
        sultan.play(
            "add Z djinn fire=4 sand=2 stone=2 glass=3 wish=1", "end-story", "wish Z curse", "hit Z"
        )
    else:
        sultan.play(
            "add M sorcerer mounted=yes", "add W warband", "add G giant", "set G status=wounded"
        )
    stat = next(iter(sultan["-"].stats))
    sultan.play(
        "add Pawn guard side=hero",
        f'condition Pawn "A; (b) ""c""" {stat}=-2 rounds=3',
        'condition Pawn "=Marked" until=lifted',
        "condition - none",
    )
    text = files.write_roster(sultan.table)
    assert not [
        cell for row in csv.reader(io.StringIO(text)) for cell in row if cell[:1] in tuple("=+-@")
    ]
    unseen = tuple(evolve(who, on_stage=False) for who in sultan.table.characters)
    assert imported(text, game).table.characters == unseen


@given(
    st.integers(0, 200),
    st.integers(0, 9),
    st.binary(max_size=5) | st.text(',;"\n=5 ', max_size=5).map(str.encode),
)
@needs_rust
def test_any_damage_gives_characters_or_a_refusal(at, cut, noise):
    raw = CLEAN.encode()
    with suppress(Refusal):
        assert imported(raw[:at] + noise + raw[at + cut :]).table.characters
