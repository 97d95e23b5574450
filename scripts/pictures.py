"""Retake the manual's screenshots: python -m scripts.pictures"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from djinn_tui.app import DjinnApp
from djinn_tui.screens.watch import WatchScreen

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
DUEL = [*"2616111", "space", *"161611", "space", *"2311", "space"]
SHOTS = {
    "duel": ((120, 32), [*DUEL, "space"]),
    "initiative": ((80, 24), [*"13336666", "w", *"Sleep", "down", "right", "enter", *"243"]),
    "builder": ((80, 24), ["n", "right", "enter", "a", *"Layla", "enter", *"454", "up", "up"]),
    "watch": ((90, 26), DUEL),
}


async def take(name: str, size: tuple[int, int], keys: list[str]) -> None:
    app = DjinnApp(seed=1)
    async with app.run_test(size=size) as pilot:
        await pilot.press(*keys)
        if name == "watch" and app.table_screen:
            app.open(WatchScreen(app.table_screen.desk.game))
            await pilot.press("x")
        await app.workers.wait_for_complete()
        await pilot.pause()
        # Without its web fonts, the picture fetches nothing.
        picture = re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)
        (PICTURES / f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    PICTURES.mkdir(exist_ok=True)
    for shot, (shot_size, shot_keys) in SHOTS.items():
        with tempfile.TemporaryDirectory() as os.environ["DJINN_HOME"]:
            asyncio.run(take(shot, shot_size, shot_keys))
