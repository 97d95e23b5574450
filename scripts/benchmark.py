"""The app in a real pty, beside an empty Textual app: python -m scripts.benchmark [GAME]...

It needs Linux and an idle machine, and exits with 1 if a figure is over its limit.
docs/speed.md gives the method.
"""

import compileall
import os
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles

from djinn_rules.core.table import Table
from djinn_rules.odds.sketch import finish
from djinn_tui.background import jobs
from djinn_tui.session.game import OpenGame
from djinn_tui.text.markup import spans
from djinn_tui.text.panels import forecasts
from scripts.pace import Film, Frame, cpu_seconds, family, first_showing, repaints
from scripts.stage import by_space, make_save
from scripts.terminal import DJINN, Terminal

TURNS, KEYS = 21, 30
MORE_LAUNCHES = 4  # In each turn. With none, the launch's ratio wavers by more than its margin.
# The turns that time keys, and dialogs. They are far apart, since a machine has slow spells.
KEY_TURNS, DIALOG_TURNS = (0, 10, 20), (2, 6, 9, 13, 17)
SIZE = (120, 40)
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    keys = 0
    def compose(self):
        yield Static("ready")
    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(f"ready {self.keys}")

Empty().run()
"""
DIALOGS = {  # Each key, and words that show once its dialog is whole.
    "a": "esc back",
    "e": "esc back",
    "b": "Type to search",
    "t": "Type to search",
    "s": "enter done",
    "v": "enter done",
    "z": "space choose",
    "!": "it works",
    "Y": "A new side",
    "*": "space tick",
    "+": "0 for none",
    "C": "Dazzled",
    "T": "The guards arrive",
    "m": "as a draft",
    "p": "Ambush at the Well",
    "h": "their own",
    "o": "A yes is",
    "X": "Every die",
    ":": "tab complete",
    "l": "the start",
    "x": "other dice",
    "/": "The journal",
    "i": "Tactics assumed",
    "?": "esc back",
    "\x10": "Roll until something happens",
}

Samples = dict[str, list[float]]


@contextmanager
def launched(command: list[str], home: Path, mark: bytes) -> Iterator[tuple[Terminal, float]]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(home, Path(scratch) / "home")
        os.sync()
        began = time.perf_counter()
        with Terminal(command, SIZE, {"DJINN_HOME": str(copy)}) as terminal:
            while mark not in terminal.raw:
                if not terminal.read(30):
                    sys.exit(f"The app never showed {mark!r}:\n{terminal.text}")
            yield terminal, time.perf_counter() - began


def _fresh_forecasts(keys: list[float], frames: list[Frame], tables: list[Table]) -> list[float]:
    """Seconds from each key that did harm to the right new figure."""

    def figure(table: Table) -> str:
        return spans.plain(forecasts.headline(finish(jobs.rough_forecast(table))))

    found = []
    for key, (old, new) in zip(keys, pairwise(tables), strict=True):
        harmed = sum(c.harm for c in new.characters) > sum(c.harm for c in old.characters)
        if harmed and len(new.standing_sides) > 1 and (text := figure(new)) != figure(old):
            found.append(first_showing(frames, key, text) - key)
    return found


def sitting(terminal: Terminal, tables: list[Table] | None, seed: int, djinn: bool) -> Samples:
    """Djinn's top line is no part of a key. With `tables`, its forecasts are timed instead."""
    pid = terminal.process.pid
    while terminal.read(0.5):
        pass
    film, before = Film(terminal), cpu_seconds(pid)
    film.tap(" " * KEYS, seed)
    found = {"cpu": [100 * (cpu_seconds(pid) - before) / (time.perf_counter() - film.keys[0])]}
    time.sleep(1)
    before = cpu_seconds(pid)
    time.sleep(2)
    found["idle"] = [100 * (cpu_seconds(pid) - before) / 2]
    peaks = (Path(f"/proc/{p}/status").read_text().split("VmHWM:")[1] for p in family(pid))
    found["memory"] = [sum(int(peak.split()[0]) for peak in peaks) * 1024 / 1e6]
    frames = film.frames()
    found["key"] = list(repaints(film.keys, frames, skip=djinn))
    return found | ({"forecast": _fresh_forecasts(film.keys, frames, tables)} if tables else {})


def dialogs(terminal: Terminal) -> Samples:
    """Each is opened for the first time, which is the slowest."""
    while terminal.read(0.5):
        pass
    film = Film(terminal)
    for key in DIALOGS:
        film.press(key, 0.6)
        film.press("\x1b", 0.5)
    frames = film.frames()
    opened = zip(DIALOGS.items(), film.keys[::2], strict=True)
    return {f"open {key!r}": [first_showing(frames, at, text) - at] for (key, text), at in opened}


def follows(command: list[str], home: Path) -> float:
    """The most seconds by which a window lags behind another writer."""
    game, delays = OpenGame.open(home / "fight.json"), []
    with Terminal([*command, str(game.file.path)], SIZE) as terminal:
        terminal.wait_for("Round")
        for number in range(20):
            time.sleep(0.137)
            game.do_line(f'set "{game.table.characters[0].name}" name=Seen{number}x')
            began = time.perf_counter()
            while f"Seen{number}x".encode() not in terminal.raw and terminal.read(5):
                pass
            delays.append(time.perf_counter() - began)
    return max(delays)


def row(label: str, value: float, most: float | None = None, note: str = "") -> bool:
    over = most is not None and not value <= most
    verdict = ", OVER" if over else ""
    limit = "" if most is None else f" (at most {most:g}{verdict})"
    print(f"  {label}: {value:.3g}{limit} {note}".rstrip(), flush=True)
    return not over


def report(game: str, folder: Path) -> bool:
    homes = {name: folder / name for name in ("usual", "long", "crowd", "one", "many")}
    for home in homes.values():
        home.mkdir()
    shapes = {"usual": (6, 1_000), "long": (6, 10_000), "crowd": (81, 1_000)}
    saves = {n: make_save(homes[n] / "fight.json", game, *s, KEYS) for n, s in shapes.items()}
    for name, copies in (("one", 1), ("many", 200)):
        for number in range(copies):
            shutil.copy(homes["usual"] / "fight.json", homes[name] / f"{number}.json")
    cases = {"empty": ([sys.executable, "-c", EMPTY_APP], homes["one"], b"ready")}
    cases |= {name: ([DJINN, "fight"], homes[name], b"quit") for name in shapes}
    cases |= {name: ([DJINN], homes[name], b"quit") for name in ("one", "many")}
    samples: Samples = defaultdict(list)
    for turn in range(TURNS):  # By turns, so that a busy moment weighs on all alike.
        for name, case in cases.items():
            with launched(*case) as (terminal, seconds):
                found = {"launch": [seconds]}
                if turn in KEY_TURNS and name not in ("one", "many"):
                    tables = by_space(saves[name].table, KEYS) if name in saves else None
                    found |= sitting(terminal, tables, turn, name != "empty")
                elif name == "usual" and turn in DIALOG_TURNS:
                    found |= dialogs(terminal)
            for what, values in found.items():
                samples[f"{name} {what}"] += values
        for name in ("empty", "usual") * MORE_LAUNCHES:
            with launched(*cases[name]) as (_, seconds):
                samples[f"{name} launch"].append(seconds)
    m = {key: median(values) for key, values in samples.items() if values}
    m["usual p95"] = quantiles(samples["usual key"], n=20)[-1]
    slowest = max((key for key in m if " open " in key), key=m.__getitem__)

    def ratio(label: str, ours: str, base: str, most: float | None = None) -> bool:
        times = f"[{1000 * m[ours]:.1f} ms, {1000 * m[base]:.1f} ms]"
        return row(label, m[ours] / m[base], most, times)

    print(f"{game}:")
    history = saves["usual"].history
    return all(
        [
            ratio("Key to repaint, median ÷ empty app", "usual key", "empty key", 8),
            ratio("The same, 95th percentile", "usual p95", "empty key", 16),
            row("CPU in play, % of a core", m["usual cpu"], 25),
            row("Fresh forecast, worst, s", max(samples["usual forecast"]), 0.5),
            ratio(f"Slowest dialog ({slowest}) ÷ empty key", slowest, "empty key", 45),
            ratio("The builder ÷ empty key", "usual open 'a'", "empty key", 45),
            ratio("Launch ÷ empty app", "usual launch", "empty launch", 2.5),
            ratio("Key at 10,000 steps ÷ 1,000", "long key", "usual key", 2),
            ratio("Launch at 10,000 steps ÷ 1,000", "long launch", "usual launch", 1.5),
            ratio("Key at 81 fighters ÷ 6", "crowd key", "usual key"),
            ratio("Home with 200 saves ÷ one", "many launch", "one launch"),
            row("Bytes a step", len(history.block) / len(history)),
            row("Memory at 10,000 steps, with the child, MB", m["long memory"]),
            row("Idle CPU, %", m["usual idle"], note=f"[empty app {m['empty idle']:.2f}]"),
            row("The players' view lags by, s", follows([DJINN, "watch"], homes["usual"]), 0.25),
        ]
    )


def compile_sources() -> None:
    for package in ("djinn_tui", "rules", "saves"):
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)


if __name__ == "__main__":
    compile_sources()
    verdicts = []
    for game_name in sys.argv[1:] or ("djinn", "swordplay"):
        with tempfile.TemporaryDirectory() as os.environ["DJINN_HOME"]:
            verdicts.append(report(game_name, Path(os.environ["DJINN_HOME"])))
    sys.exit(not all(verdicts))
