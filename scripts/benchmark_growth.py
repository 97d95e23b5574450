"""Jobs whose cost must not outgrow them: python -m scripts.benchmark_growth

It needs Linux and an idle machine, and exits with 1 if a figure is over its limit.
"""

import os
import re
import sys
import tempfile
import time
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from statistics import median

from djinn_rules.games import GAMES
from djinn_saves.format.save import Save
from djinn_tui.session.game import OpenGame, new_table
from scripts.benchmark import SIZE, compile_sources, follows, row
from scripts.measure_sagas import BUILDS, steps
from scripts.pace import Film, Frame, repaints
from scripts.saga_players import PLAYERS
from scripts.stage import make_save
from scripts.terminal import DJINN, Terminal

MOST_KEYS = 40
DRAGONS = [
    f"add {side} dragon fire=4 sand=2 stone=2 glass=1 limit=999 side={side}" for side in "AB"
]


def played(path: Path, game: str, lines: Iterable[str]) -> OpenGame:
    opened = OpenGame.create(path, Save(new_table(game, "Growth", {}, 1)))
    for line in lines:
        opened.do_line(line)
    return opened


def growth(folder: Path, name: str, line: str, usual: int) -> float:
    """How many times the bytes it takes to do ten times as much."""
    sizes = []
    for count in (usual, 10 * usual):
        lines = (line.format(number=number, plan=number // 10) for number in range(count))
        sizes.append(played(folder / f"{name}{count}.json", "swordplay", lines).file.path.stat())
    return sizes[1].st_size / sizes[0].st_size


def seconds_to(terminal: Terminal, keys: str, text: str) -> float:
    while terminal.read(0.5):
        pass
    seen, began = len(terminal.raw), time.perf_counter()
    terminal.send(keys)
    while text.encode() not in terminal.raw[seen:]:
        if not terminal.read(30):
            sys.exit(f"The app never showed {text!r}:\n{terminal.text}")
    return time.perf_counter() - began


def amending(folder: Path) -> list[bool]:
    cast = ["add A monster side=heroes limit=9", "add B monster limit=9", "start"]
    fight = ["attack A B dice=6161", *["next", "attack A B dice=33"] * 99, "next"]
    path = played(folder / "amend.json", "swordplay", [*cast, *fight]).file.path
    with Terminal([DJINN, str(path)], SIZE) as terminal:
        terminal.wait_for("quit")
        seconds_to(terminal, "x200\r", "were 6161")
        for digit in "161":
            terminal.send(digit)
            time.sleep(0.7)
        shown = seconds_to(terminal, "6", "not ")
        while terminal.read(0.5):
            pass
        size, began = path.stat().st_size, time.perf_counter()
        terminal.send("\r")
        while path.stat().st_size == size and time.perf_counter() - began < 30:
            terminal.read(0.005)
        done = time.perf_counter() - began
    return [
        row("Amending 200 steps back, last die to preview, s", shown, 0.5),
        row("The same, Enter to the save, s", done, 0.5),
    ]


def long_logs(folder: Path) -> list[bool]:
    make_save(folder / "fight.json", "swordplay", 6, 27_000, 1)
    with Terminal([DJINN, "fight"], SIZE) as terminal:
        terminal.wait_for("quit")
        seconds_to(terminal, "l", "the start")
        home = seconds_to(terminal, "\x1b[H", "joins")
    size = (folder / "fight.json").stat().st_size / 1e6
    path = played(folder / "dragons.json", "djinn", [*DRAGONS, "start", "auto fight"]).file.path
    began = time.perf_counter()
    with Terminal([DJINN, str(path)], SIZE) as terminal:
        terminal.wait_for("quit")
        opened = time.perf_counter() - began
    return [
        row(f"Home in the log of a {size:.0f} MB save, s", home, 1),
        row("Opening after auto fight between two limits of 999, s", opened, 1),
        row("The app lags behind another writer by, s", follows([DJINN], folder), 0.25),
    ]


def a_tale(folder: Path, heroes: int) -> list[bool]:
    """Each page is turned, and the first choice taken, at a reader's pace or faster."""
    cast = (f"add H{number} hero skill=4 strength=3" for number in range(heroes))
    path = played(folder / f"tale{heroes}.json", "swordplay", cast).file.path
    with Terminal([DJINN, str(path)], (80, 24)) as terminal:
        terminal.wait_for("quit")
        listed = seconds_to(terminal, "N", "Difficulty")
        begun = seconds_to(terminal, "\x1b[D\r", "read on")  # The last of the list.
        film = Film(terminal)
        for choice in ("", "1", "1", "2"):
            seen = len(terminal.raw)
            film.tap(choice, seed=0)
            while b"Goal:" not in terminal.raw[seen:] and len(film.keys) < MOST_KEYS:
                film.press(" ", 0.5)
    keys = list(repaints(film.keys, film.frames(), skip=1))
    return [
        row(f"The list of tales for {heroes}, s", listed, 0.5),
        row("The same, Enter to the first page, s", begun, 0.3),
        row("The same, a page or a choice, median, s", median(keys), 0.1),
        row("The same, worst, s", max(keys), 0.25),
    ]


def but_for_figures(frame: Frame) -> Frame:
    """With the chance at the end of each row rubbed out, whether it has come or is awaited."""
    return frame._replace(rows=[re.sub(r" +(…|[<>]?\d+%) *$", "", row) for row in frame.rows])


def a_saga(folder: Path, game: str) -> list[bool]:
    """Each choice of a whole saga is made by its key. Its fights are played from outside."""
    stats = zip(GAMES[game].stats, BUILDS[game][0], strict=True)
    hero = f"add Hero {GAMES[game].kinds[0]} {' '.join(f'{stat}={n}' for stat, n in stats)}"
    opened = played(folder / f"saga-{game}.json", game, [hero, "saga"])
    results = [result for result, _ in steps(opened.table, PLAYERS["presses on"])]
    pages: list[float] = []
    figures: list[float] = []
    with Terminal([DJINN, str(opened.file.path)], (80, 24)) as terminal:
        terminal.wait_for("quit")
        for result in results:
            if not result.text.startswith("choose"):
                OpenGame.open(opened.file.path).do_line(result.text)
                continue
            film = Film(terminal)
            film.press("", 1)
            while terminal.read(0.5):  # Until the app has caught up with the fight.
                pass
            film.press("\x1b[F", 0.3)  # End, for the choices.
            film.press(result.text[-1], 1.5)
            if OpenGame.open(opened.file.path).table != result.after:
                film.press(" ", 1.5)  # It has waited for a die.
            frames = film.frames()
            pages.append(list(repaints(film.keys, [*map(but_for_figures, frames)], skip=1))[-1])
            figures.append(list(repaints(film.keys, frames, skip=1))[-1])
            game_now = OpenGame.open(opened.file.path)
            while next(game_now.save.history.told_back()).verb == "move":
                game_now.do_line("undo")  # The app has played those who come before the hero.
            if game_now.table != result.after:
                taken = [step.command for step in islice(game_now.save.history.told_back(), 3)]
                sys.exit(f"{result.text} was wanted, but the last steps are {taken}.")
    if OpenGame.open(opened.file.path).table.in_tale:
        sys.exit("The saga did not reach its end.")
    return [
        row(f"A saga of {game}, from a choice to the next page, median, s", median(pages)),
        row("The same, worst, s", max(pages), 0.3),
        row("The same, until its chances are filled in, median, s", median(figures)),
        row("The same, worst, s", max(figures)),
    ]


def report(folder: Path) -> bool:
    plans = growth(folder, "plans", "prepare P{plan} add F{number} foe", 50)
    timers = growth(folder, "timers", "countdown C{number} 9 brings=guard count=10", 5)
    return all(
        [
            row("Bytes for 50 prepared encounters ÷ 5", plans, 11),
            row("Bytes for 50 countdowns ÷ 5", timers, 11),
            *amending(folder),
            *long_logs(folder),
            *a_tale(folder, 1),
            *a_tale(folder, 4),
            *a_saga(folder, "djinn"),
            *a_saga(folder, "swordplay"),
        ]
    )


if __name__ == "__main__":
    compile_sources()
    with tempfile.TemporaryDirectory() as os.environ["DJINN_HOME"]:
        sys.exit(not report(Path(os.environ["DJINN_HOME"])))
