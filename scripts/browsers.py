"""Real browsers, for the tests, the benchmark and the picture of the players' page.

Playwright drives the system's Chromium. It cannot drive the system's WebKit, so that one is told
what to do over WebDriver's plain HTTP.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

from playwright.sync_api import Browser, sync_playwright

from djinn_saves.converter import Json

LOOPBACK = "127.0.0.1"
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
]
PATIENCE = 60  # Seconds.


class NoBrowser(Exception):
    """The browser is not installed. The message names what is missing."""


@contextmanager
def chromium() -> Iterator[Browser]:
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if path is None:
        raise NoBrowser("Chromium is untested, since no chromium is on PATH.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=QUIET) as browser,
    ):
        yield browser


class WebKit:
    """One WebKit window, with the few calls that it shares with Playwright's page."""

    def __init__(self, port: int) -> None:
        self._port, self._session = port, ""
        self._session = "/" + self._post("", capabilities={})["sessionId"]

    def _post(self, path: str, **body: object) -> Json:
        with closing(HTTPConnection(LOOPBACK, self._port, timeout=PATIENCE)) as driver:
            driver.request("POST", f"/session{self._session}{path}", json.dumps(body))
            answer = driver.getresponse()
            value = json.load(answer)["value"]
        if answer.status != 200:
            raise RuntimeError(f"WebKit refused {path}: {value}")
        return value

    def goto(self, link: str) -> None:
        self._post("/url", url=link)

    def evaluate(self, expression: str) -> Json:
        return self._post("/execute/sync", script=f"return ({expression})", args=[])

    def click(self, selector: str) -> None:
        (element,) = self._post("/element", using="css selector", value=selector).values()
        self._post(f"/element/{element}/click")

    def resize(self, width: int, height: int) -> None:
        """The size of the page, without the window's frame."""
        frame = self.evaluate("outerHeight - innerHeight")
        self._post("/window/rect", width=width, height=height + frame)


def _wait_for(port: int) -> None:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionError), socket.create_connection((LOOPBACK, port)):
            return
        time.sleep(0.05)
    raise TimeoutError("WebKitWebDriver did not start.")


@contextmanager
def webkit() -> Iterator[WebKit]:
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        raise NoBrowser("WebKit is untested, since WebKitWebDriver or xvfb-run is not on PATH.")
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 2000x1200x24"]
    with subprocess.Popen(
        [*screen, "WebKitWebDriver", f"--host={LOOPBACK}", f"--port={port}"],
        env=os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "GDK_BACKEND": "x11"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # So that its screen and its browser end with it.
    ) as driver:
        try:
            _wait_for(port)
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
