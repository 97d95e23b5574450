"""The heroes' sheets, printed by a real browser."""

import re

import pytest

from djinn_tui.text.handouts import page
from tests.kit import Sultan

LONG = '"Abdullah ibn Rashid the Bold, Warden of the Gates"'
HEROES = {
    "djinn": f"add {LONG} djinn fire=4 sand=2 stone=2 glass=2 wish=2 count=4",
    "swordplay": f"add {LONG} hero weapon=bow armour=sound spells=bolt,veil,mend count=4",
}


@pytest.mark.parametrize("game", HEROES)
def test_four_of_the_fullest_sheets_take_two_pages_of_either_paper(visit, tmp_path, game):
    file = tmp_path / "sheets.html"
    file.write_text(page.write(Sultan(game, HEROES[game]).table), encoding="utf-8")
    tab = visit(file.as_uri())
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format=paper))) == 2, paper
