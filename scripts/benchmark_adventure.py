"""An adventure as large as may be, in the real app: python -m scripts.benchmark_adventure

It needs Linux and an idle machine, and exits with 1 if a figure is over its limit.
"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from djinn_rules.drawer import MOST_PREPARED
from djinn_saves.markdown import adventure
from djinn_tui.library.adventures import READY, ReadyAdventure
from scripts.benchmark import EMPTY_APP, KEYS, SIZE, compile_sources, row, sitting
from scripts.benchmark_growth import played, seconds_to
from scripts.stage import HERO
from scripts.terminal import DJINN, Terminal

RUNS = 3


def long_adventure(ready: ReadyAdventure, game: str) -> str:
    """Each scene has the text of a ready adventure's last fight, and a band to fit."""
    scenes = adventure.parse(adventure.read_text(ready.path), game).scenes
    text = adventure.as_markdown([scene for scene in scenes if scene.commands][-1].text)
    block = "add Chief captain\nadd Bandit bandit count=fair\nadd Spy guard hidden=yes\n"
    block = f"```{game}\n{block}countdown Dawn 40\n```"
    return "".join(f"## Scene {n}\n\n{text}\n\n{block}\n\n" for n in range(MOST_PREPARED))


def report(folder: Path, game: str, ready: ReadyAdventure) -> bool:
    (file := folder / f"{game}.md").write_text(long_adventure(ready, game), encoding="utf-8")
    imports, bringings, keys, empty = [], [], [], []
    for run in range(RUNS):
        save = played(folder / f"{game}{run}.json", game, [f"add Hero {HERO[game]} count=4"])
        with Terminal([DJINN, str(save.file.path)], SIZE) as terminal:
            terminal.wait_for("quit")
            seconds_to(terminal, "I", "Encoding")
            seconds_to(terminal, str(file), ".md")
            imports.append(seconds_to(terminal, "\r", "comes in"))
            bringings.append(seconds_to(terminal, " ", "Bandit 1"))
            seconds_to(terminal, " ", "Round 1")
            keys += sitting(terminal, None, run, djinn=True)["key"]
        with Terminal([sys.executable, "-c", EMPTY_APP], SIZE) as terminal:
            terminal.wait_for("ready")
            empty += sitting(terminal, None, run, djinn=False)["key"]
    print(f"{game}, {file.stat().st_size // 1000} kB, {RUNS * KEYS} keys:")
    times = f"[{1000 * median(keys):.1f} ms, {1000 * median(empty):.1f} ms]"
    return all(
        [
            row("100 scenes, from Enter to the screen, s", median(imports), 1),
            row("A fitted scene, from Space to the screen, s", median(bringings), 0.5),
            row("A key with the panel open ÷ empty app", median(keys) / median(empty), 8, times),
            row("The same, 95th percentile", quantiles(keys, n=20)[-1] / median(empty), 16),
        ]
    )


if __name__ == "__main__":
    compile_sources()
    with tempfile.TemporaryDirectory() as os.environ["DJINN_HOME"]:
        home = Path(os.environ["DJINN_HOME"])
        pairs = zip(("djinn", "swordplay"), READY, strict=True)
        verdicts = [report(home, game, ready) for game, ready in pairs]
    sys.exit(not all(verdicts))
