"""The app in a real pty, beside an empty Textual app: python -m scripts.benchmark

It needs Linux, for /proc. docs/speed.md gives the method.
"""

import compileall
import os
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from djinn_saves.save import Save
from djinn_saves.store import SaveFile
from djinn_tui.game import OpenGame, new_table
from djinn_tui.language.run import Run
from djinn_tui.obvious import obvious
from scripts.pace import Film, cpu_seconds, repaints
from scripts.terminal import DJINN, Terminal

LAUNCHES, KEYS = 9, 15
SIZE = (120, 40)
QUIET = 0.06  # Seconds of silence that end a repaint.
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


def make_save(path: Path, game: str, fighters: int, steps: int) -> float:
    """Play `steps` as Space would, in a fight that lasts. Returns the mean bytes a step."""
    save = Save(new_table(game, "Benchmark", {}, seed=1))

    def do(line: str) -> None:
        run = Run(save.table, line).complete()
        run.close()
        save.record(run.text, run.play.facts, run.play.result())

    while len(save.history) < steps:
        for name, side in (("Hassan", "heroes"), ("Bandit", "foes")):
            for who in [who for who in save.table.characters if who.side == side]:
                do(f'remove "{who.name}"')
            do(f"add {name} captain side={side} count={fighters // 2}")
        do("start")
        for _ in range(steps - len(save.history)):
            step = obvious(save.table)
            do(step.command or "fate wound")
            if not save.table.running:
                break
    size = len(save.history.block) / len(save.history)
    # A fresh fight follows, so that every key that is timed is a roll.
    for line in ["fate wound"] * save.table.fate_owed + ["end"] * save.table.running:
        do(line)
    for who in save.table.characters:
        do(f'remove "{who.name}"')
    for name, side in (("Hassan", "heroes"), ("Bandit", "foes")):
        do(f"add {name} wyrm side={side} count={fighters // 2} temperament=bold")
    do("start")
    SaveFile(path).create(save)
    return size


def settle(terminal: Terminal, began: float) -> float:
    """Milliseconds from `began` to the last byte before a silence."""
    terminal.read(10)
    ended = time.perf_counter()
    while terminal.read(QUIET):
        ended = time.perf_counter()
    return 1000 * (ended - began)


def idle_share(terminal: Terminal) -> float:
    time.sleep(4)  # For the forecast to finish.
    terminal.read(0)
    before = cpu_seconds(terminal.process.pid)
    time.sleep(4)
    return 100 * (cpu_seconds(terminal.process.pid) - before) / 4


def measure(command: list[str], home: Path, mark: bytes, idle: bool) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(home, Path(scratch) / "home")
        os.sync()
        began = time.perf_counter()
        with Terminal(command, SIZE, {"DJINN_HOME": str(copy)}) as terminal:
            while mark not in terminal.raw:
                if not terminal.read(30):
                    sys.exit(f"The app never showed {mark!r}:\n{terminal.text}")
            found = {"launch": [1000 * (time.perf_counter() - began)], "space": []}
            while terminal.read(0.3):
                pass
            film, before = Film(terminal), cpu_seconds(terminal.process.pid)
            film.tap(" " * KEYS * (mark != b"Paused games"), seed=1)
            if film.keys:
                spent = cpu_seconds(terminal.process.pid) - before
                found["cpu"] = [100 * spent / (time.perf_counter() - film.keys[0])]
                found["space"] = [1000 * s for s in repaints(film.keys, film.frames(), 0)]
            status = Path(f"/proc/{terminal.process.pid}/status").read_text()
            found["memory"] = [int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6]
            return found | ({"idle": [idle_share(terminal)]} if idle else {})


def watch_delay(home: Path) -> tuple[float, float]:
    game, delays = OpenGame.open(home / "fight.json"), []
    with Terminal([DJINN, "watch", str(game.file.path)], SIZE) as terminal:
        terminal.wait_for("Round")
        for number in range(20):
            time.sleep(0.037)
            game.do(f'set "{game.table.characters[0].name}" name=Seen{number}x')
            began = time.perf_counter()
            while f"Seen{number}x".encode() not in terminal.raw:
                terminal.read(5)
            delays.append(1000 * (time.perf_counter() - began))
        return max(delays), idle_share(terminal)


def report(game: str, folder: Path) -> None:
    homes = {name: folder / name for name in ("usual", "long", "crowd", "one", "many")}
    for home in homes.values():
        home.mkdir()
    shapes = {"usual": (8, 1_000), "long": (8, 10_000), "crowd": (80, 1_000)}
    sizes = {n: make_save(homes[n] / "fight.json", game, *shape) for n, shape in shapes.items()}
    for name, count in (("one", 1), ("many", 200)):
        for number in range(count):
            shutil.copy(homes["usual"] / "fight.json", homes[name] / f"{number}.json")
    cases = {"empty": ([sys.executable, "-c", EMPTY_APP], homes["one"], b"ready")}
    cases |= {name: ([DJINN, "fight"], homes[name], b"quit") for name in shapes}
    cases |= {name: ([DJINN], homes[name], b"Paused games") for name in ("one", "many")}
    samples: dict[str, list[float]] = defaultdict(list)
    for turn in range(LAUNCHES):  # By turns, so that a busy moment weighs on all alike.
        for name, case in cases.items():
            for what, values in measure(*case, not turn and name in ("empty", "usual")).items():
                samples[f"{name} {what}"] += values
    m = {key: median(values) for key, values in samples.items() if values}
    print(f"{game}:")
    for label, ours, base in (
        ("Launch, against the empty app", "usual launch", "empty launch"),
        ("Space, against the empty app", "usual space", "empty space"),
        ("Launch at 10,000 steps", "long launch", "usual launch"),
        ("Space at 10,000 steps", "long space", "usual space"),
        ("Space at 80 fighters", "crowd space", "usual space"),
        ("Home with 200 saves", "many launch", "one launch"),
    ):
        print(f"  {label}: {m[ours] / m[base]:.2f}x ({m[ours]:.1f} ms, {m[base]:.1f} ms)")
    print(f"  Bytes a step: {sizes['usual']:.0f} with 8 fighters, {sizes['crowd']:.0f} with 80")
    print(f"  CPU in play: {m['usual cpu']:.0f}%")
    print(f"  Memory at 10,000 steps: {m['long memory']:.0f} MB")
    print(f"  Idle CPU: {m['usual idle']:.2f}%, and {m['empty idle']:.2f}% for the empty app")
    print("  Players' view: {:.0f} ms at worst, {:.2f}% idle".format(*watch_delay(homes["usual"])))


if __name__ == "__main__":
    for package in ("djinn_tui", "rules", "saves"):
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    for game_name in sys.argv[1:] or ("djinn", "swordplay"):
        with tempfile.TemporaryDirectory() as os.environ["DJINN_HOME"]:
            report(game_name, Path(os.environ["DJINN_HOME"]))
