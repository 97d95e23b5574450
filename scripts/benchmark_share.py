"""The Sultan's keys with 20 phones, and how far a page lags: python -m scripts.benchmark_share

It needs Linux and an idle machine, and exits with 1 if a figure is over its limit.
`djinn`, `swordplay` or `pages` runs one part. docs/speed.md gives the method.
"""

import os
import re
import socket
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from multiprocessing import get_context
from pathlib import Path
from selectors import EVENT_READ, DefaultSelector
from statistics import median, quantiles
from urllib.parse import urlsplit

from playwright.sync_api import Page

from djinn_tui.session.game import OpenGame
from scripts.benchmark import KEYS, Samples, compile_sources, launched, row
from scripts.browsers import LOOPBACK, NoBrowser, WebKit, chromium, webkit
from scripts.pace import Film, cpu_seconds, repaints
from scripts.stage import make_save
from scripts.television import crowded_fight, served
from scripts.terminal import DJINN, Terminal

PHONES, SITTINGS = 20, 2
CHANGES, REST = 20, 0.3  # For each browser, and the seconds of quiet around each.


def _phone(link: str) -> socket.socket:
    parts = urlsplit(link)
    line = socket.create_connection((LOOPBACK, parts.port or 0))
    line.sendall(f"GET {parts.path}/events HTTP/1.1\r\nhost: table\r\n\r\n".encode())
    return line


def _listen(link: str, notes: Path) -> None:
    """Write down when each phone gets each event. One more phone never reads at all."""
    phones = DefaultSelector()
    for number in range(PHONES):
        phones.register(_phone(link), EVENT_READ, number)
    with _phone(link), notes.open("w", buffering=1) as file:
        while True:
            for phone, _ in phones.select():
                if b"data: " in os.read(phone.fd, 1 << 20):
                    print(phone.data, time.perf_counter(), file=file)


@contextmanager
def _shared(terminal: Terminal, notes: Path) -> Iterator[None]:
    terminal.send("\x10share the table\r")
    terminal.wait_for("stop sharing")
    link = re.findall(r"http://\S+", terminal.text)[0]
    terminal.send("\x1b")
    phones = get_context("spawn").Process(target=_listen, args=(link, notes))
    phones.start()
    try:
        terminal.wait_for(f"{PHONES + 1} watching")
        yield
    finally:
        phones.kill()


def _lags(keys: list[float], notes: Path) -> Iterator[float]:
    """Seconds from each key to the last phone's next event."""
    heard = [line.split() for line in notes.read_text().splitlines()]
    for key in keys:
        later = {phone: float(at) for phone, at in reversed(heard) if float(at) > key}
        yield max(later.values()) - key if len(later) == PHONES else float("inf")


def sitting(home: Path, seed: int, notes: Path | None) -> Samples:
    with launched([DJINN, "fight"], home, b"quit") as (terminal, _), ExitStack() as sharing:
        if notes:
            sharing.enter_context(_shared(terminal, notes))
        while terminal.read(1):
            pass
        film, before = Film(terminal), cpu_seconds(terminal.process.pid)
        film.tap(" " * KEYS, seed)
        spent = cpu_seconds(terminal.process.pid) - before
        return {
            "cpu": [100 * spent / (time.perf_counter() - film.keys[0])],
            "key": list(repaints(film.keys, film.frames(), skip=1)),
            "lag": list(_lags(film.keys, notes)) if notes else [],
        }


def report(game: str, folder: Path) -> bool:
    home = folder / "home"
    home.mkdir()
    make_save(home / "fight.json", game, 6, 10_000, KEYS)
    alone: Samples = defaultdict(list)
    shared: Samples = defaultdict(list)
    for turn in range(SITTINGS):  # By turns, so that a busy moment weighs on both alike.
        for samples, notes in ((alone, None), (shared, folder / "notes")):
            for what, values in sitting(home, turn, notes).items():
                samples[what] += values

    def ratio(label: str, ours: float, base: float, most: float) -> bool:
        return row(label, ours / base, most, f"[{1000 * ours:.1f} ms, {1000 * base:.1f} ms]")

    keys = shared["key"], alone["key"]
    with_phones, without = (quantiles(each, n=20)[-1] for each in keys)
    print(f"{game}:")
    return all(
        [
            ratio("Key with 20 phones ÷ unshared, median", median(keys[0]), median(keys[1]), 1.5),
            ratio("The same, 95th percentile", with_phones, without, 2),
            row("Key to the last phone, median, s", median(shared["lag"])),
            row("The same, worst, s", max(shared["lag"]), 0.25),
            row("CPU in play, %", median(shared["cpu"]), 25, f"[{median(alone['cpu']):.1f}]"),
        ]
    )


# Notes the time of the first frame that is drawn with each heading.
STOPWATCH = """(() => {
  const heading = document.getElementById("heading");
  window.shownAt = {};
  new MutationObserver(() => {
    const text = heading.textContent;
    requestAnimationFrame(() => (shownAt[text] ??= Date.now() / 1000));
  }).observe(heading, { childList: true });
})()"""


def _delays(page: Page | WebKit, game: OpenGame, link: str) -> Iterator[float]:
    """Seconds from the start of each write to the frame that shows it."""
    page.goto(link)
    while page.evaluate("document.getElementById('table').hidden"):
        time.sleep(REST)
    page.evaluate(STOPWATCH)
    for _ in range(CHANGES):
        time.sleep(REST)
        began = time.time()
        game.do_line("next")
        time.sleep(REST)  # Asking the browser any sooner could wake it, and hide a delay.
        while not (shown := page.evaluate(f"shownAt['Round {game.table.round}']")):
            time.sleep(REST)
        yield shown - began


@contextmanager
def _chromium_page() -> Iterator[Page]:
    with chromium() as browser:
        yield browser.new_page()


BROWSERS: dict[str, Callable[[], AbstractContextManager[Page | WebKit]]] = {
    "Chromium": _chromium_page,
    "WebKit": webkit,
}


def report_pages(folder: Path) -> bool:
    game = crowded_fight(folder / "crowd.json")
    verdicts = []
    print("A change to its frame:")
    with served(game) as link:
        for name, browser in BROWSERS.items():
            try:
                with browser() as page:
                    delays = list(_delays(page, game, link))
            except NoBrowser as missing:
                print(f"  {missing}")
                continue
            row(f"{name}, median, s", median(delays))
            verdicts.append(row(f"{name}, worst, s", max(delays), 0.25))
    return all(verdicts)


if __name__ == "__main__":
    compile_sources()
    os.environ["DJINN_SHARE_HOST"] = LOOPBACK
    verdicts = []
    for part in sys.argv[1:] or ("djinn", "swordplay", "pages"):
        with tempfile.TemporaryDirectory() as os.environ["DJINN_HOME"]:
            scratch = Path(os.environ["DJINN_HOME"])
            verdicts.append(report_pages(scratch) if part == "pages" else report(part, scratch))
    sys.exit(not all(verdicts))
