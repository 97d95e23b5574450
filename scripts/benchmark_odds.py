"""How fast the odds are: python -m scripts.benchmark_odds"""

import os
import tempfile
import time
from statistics import median

from djinn_rules.games import GAMES
from djinn_rules.odds.sketch import finish
from djinn_saves.format.save import Save
from djinn_saves.storage import folder
from djinn_tui.background import jobs
from djinn_tui.session.game import OpenGame, new_table
from scripts import icepool_duels
from scripts.benchmark import SIZE
from scripts.pace import Film, repaints
from scripts.quests import played
from scripts.terminal import DJINN, Terminal


def duels() -> None:
    pairings = list(icepool_duels.pairings(200, seed=2))
    tables = [played(new_table(p.game, "", p.rules, 0), *p.commands) for p in pairings]
    mine = other = 0.0
    for pairing, table in zip(pairings, tables, strict=True):  # By turns, to share any noise.
        began = time.perf_counter()
        ours = finish(jobs.exact_duel(table, table.characters[0], table.characters[1]))
        middle = time.perf_counter()
        assert ours.win == icepool_duels.chance_that_a_wins(pairing)
        mine, other = mine + 5 * (middle - began), other + 5 * (time.perf_counter() - middle)
    print(f"200 duels: {mine:.2f} ms each, icepool {other:.1f} ms, {other / mine:.1f}x as fast")


def builder(game: str) -> None:
    OpenGame.create(folder.path_for(game), Save(new_table(game, "", {}, 0)))
    with Terminal([DJINN, game], SIZE) as terminal:
        terminal.wait_for("quit")
        terminal.send("aX\r")
        terminal.wait_for("helps most")
        film = Film(terminal)
        for key in ("\x1b[B", *["\x1b[D", "\x1b[D", "\x1b[C", "\x1b[C"] * 4):
            film.press(key, 0.4)
        times = [1000 * seconds for seconds in repaints(film.keys, film.frames(), 0)][1:]
    print(f"Builder, {game}: {median(times):.0f} ms from key to advice, {max(times):.0f} at worst")


def dragon(game: str) -> None:
    hero = (
        "djinn fire=4 sand=2 stone=2 glass=2 wish=2"
        if game == "djinn"
        else "hero skill=4 strength=4"
    )
    table = played(GAMES[game].table(), f"add Hero {hero} count=5", "add Wyrm wyrm")
    began = time.perf_counter()
    result = finish(jobs.full_forecast(table))
    print(
        f"Five against a wyrm, {game}: ±{result.margin:.0%} in {time.perf_counter() - began:.2f} s"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["DJINN_HOME"]:
        duels()
        for name in GAMES:
            builder(name)
            dragon(name)
