"""The heroes' sheets."""

import re

from djinn_tui.text.handouts import page
from tests.ferry import PARTY
from tests.kit import Sultan, djinn


def sheets(sultan):
    return re.findall("<article>.*?</article>", page.write(sultan.table))


def boxes(sheet, track):
    return re.search(f"<h3>{track}</h3>(.*?)<p>", sheet)[1].count("class=box")


def test_each_hero_has_one_benched_or_not_with_nothing_of_the_sultans():
    sultan = Sultan("swordplay", *PARTY["swordplay"], "add Rashid foe", "bench Omar", roll="sum")
    layla, omar = sheets(sultan.play("about Layla SECRET", "set Omar armour=sound name=<i>Omar"))
    assert (boxes(layla, "Scratches"), boxes(layla, "Quiet rounds")) == (2, 6)
    assert re.search(r"Skill<small>[^<]*</small><td class=number>4<td>Great", layla)
    assert "the sum of two dice to a characteristic" in layla
    assert "SECRET" not in layla and "Armour" not in layla
    assert boxes(omar, "Armour") == 1 and "&lt;i&gt;Omar" in omar


def test_a_djinn_has_three_hits_and_a_wish_and_a_man_two_and_none():
    man = "add Yusuf man fire=3 sand=2 stone=2 glass=2"
    layla, _, yusuf = sheets(Sultan("djinn", *PARTY["djinn"], man, under="inclusive"))
    assert (boxes(layla, "Hits"), boxes(layla, "Wish"), boxes(yusuf, "Hits")) == (3, 1, 2)
    assert "at or under your Fire" in layla and "Wish" not in yusuf


def test_the_program_prints_them_or_says_why_not(tmp_path):
    game = Sultan("swordplay").on_disk(tmp_path / "g.json")
    assert "no heroes yet" in djinn("export", game.file.path, "--format", "sheets", status=1).stderr
    djinn("do", game.file.path, "add Layla hero")
    djinn("export", game.file.path, "--output", tmp_path / "party.sheets.html")
    assert "Quiet rounds" in (tmp_path / "party.sheets.html").read_text(encoding="utf-8")
