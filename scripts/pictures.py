"""Retake the manual's screenshots: python -m scripts.pictures"""

import asyncio
import os
import re
import tempfile
from contextlib import chdir
from pathlib import Path

from djinn_tui.ui.app import DjinnApp
from djinn_tui.ui.screens.watch import WatchScreen
from scripts import keys

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
MELEE = ("2", "b", "guard", "<enter>", "2", "<enter>", "6161112233 3344122635 1616")
PARTY = """Side,Name,Strength,Skill,Armour,Count
Heroes,Layla,4,5,,
,Hassan,4,Modest (3),Chain mail,
Foes,Captain Rashid,4,4,Chain mail,
,Guard,3,,,4
"""
SHOTS = {
    "duel": ((80, 24), ("2", "<up>", "d", "6161", " ", "<tab>", "f", " ", "16", "nnn")),
    "melee": ((80, 24), MELEE),
    "initiative": (
        (80, 24),
        ("13336666", "w", "Sleep", "<down>", "<right>", "<enter>", "24", "<enter>", "3"),
    ),
    "builder": ((80, 24), ("n", "<right>", "<enter>", "aLayla", "<enter>", "454", "<up>", "<up>")),
    "tale": ((80, 24), ("s", "<enter>", "<end>", "11", "<end>")),
    "saga": ((80, 24), ("s", "<up>", "<right>", "<enter>", "<end>")),
    "courses": (
        (80, 24),
        ("s", "<right>", "<enter>", "S", "<down>", " ", ":quest battle", "<enter>", "<end>", " "),
    ),
    "import": (
        (80, 24),
        ("n", "<right>", "<enter>", "I", "party.csv", "<enter>", "sound", "<enter>"),
    ),
    "adventure": ((120, 32), ("4", "<enter>", "<enter>", "p", "bath", "<enter>", "<enter>", "] ")),
    "watch": ((90, 26), MELEE),
}


async def take(name: str, size: tuple[int, int], words: tuple[str, ...]) -> None:
    app = DjinnApp(seed=1)
    async with app.run_test(size=size) as pilot:
        await keys.press(app, *words)
        if name == "watch" and app.table_screen:
            await app.push_screen(WatchScreen(app.table_screen.session.game))
        await keys.settle(pilot)
        # Without its web fonts, the picture fetches nothing.
        picture = re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)
        (PICTURES / f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    PICTURES.mkdir(exist_ok=True)
    for shot, (shot_size, shot_words) in SHOTS.items():
        with tempfile.TemporaryDirectory() as home, chdir(home):
            os.environ["DJINN_HOME"] = home
            Path("party.csv").write_text(PARTY, encoding="utf-8")
            asyncio.run(take(shot, shot_size, shot_words))
