"""Retake the manual's picture of the players' page: python -m scripts.television"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from djinn_saves.format.save import Save
from djinn_tui.session.game import OpenGame, new_table
from scripts.browsers import LOOPBACK, chromium

PICTURE = Path(__file__).parent.parent / "docs" / "pictures" / "television.png"
FIGHT = (
    'add "Zubaida bint Jafar" hero skill=5 strength=4',
    'add "Hassan of Basra" hero skill=4 strength=3',
    'add "Layla the Lamplighter" hero skill=3 strength=2',
    'add "Sindbad the Sailor" hero skill=4 strength=4',
    'add "Vizier of the Brass City" foe skill=5 strength=3',
    'add "Captain of the Gate" foe skill=4 strength=3',
    'add "Palace Guard" foe skill=3 strength=3 count=6',
    "start",
    'countdown "The gates close" 30',
    'condition "Hassan of Basra" Blessed skill=+1 rounds=3',
    'condition "Captain of the Gate" Dazzled skill=-1 rounds=2',
    'scratch "Layla the Lamplighter"',
    'attack "Sindbad the Sailor" "Captain of the Gate" dice=3311',
    'attack "Zubaida bint Jafar" "Palace Guard 2" dice=5241',
)


def crowded_fight(path: Path) -> OpenGame:
    game = OpenGame.create(path, Save(new_table("swordplay", "The Brass City", {}, seed=1)))
    for line in FIGHT:
        game.do_line(line)
    return game


@contextmanager
def served(game: OpenGame) -> Iterator[str]:
    """The link for everyone, from `djinn share` on the loopback address."""
    call = [sys.executable, "-m", "djinn_tui", "share", str(game.file.path), "--json"]
    call += ["--host", LOOPBACK, "--port", "0"]
    with subprocess.Popen(call, stdout=subprocess.PIPE) as server:
        assert server.stdout
        try:
            yield json.loads(server.stdout.readline())["view"]
        finally:
            server.kill()


def take(folder: Path) -> None:
    with served(crowded_fight(folder / "crowd.json")) as link, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=0.625)
        page.goto(link)
        page.locator("#cast").wait_for()
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["DJINN_HOME"]:
        take(Path(os.environ["DJINN_HOME"]))
