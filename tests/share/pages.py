"""Looking at a page, in either browser. Set DJINN_PICTURES to a folder to keep pictures."""

import json
import os
import time
from pathlib import Path

from playwright.sync_api import Page, expect

PHONE, TELEVISION = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}
PATIENCE = 20  # Seconds.
expect.set_options(timeout=1000 * PATIENCE)


def each(page, selector, function):
    """What a JavaScript function makes of each matching element that is drawn."""
    found = f"[...document.querySelectorAll({json.dumps(selector)})]"
    return page.evaluate(f"{found}.filter((it) => it.getClientRects().length).map({function})")


def texts(page, selector):
    return each(page, selector, "(it) => it.textContent")


def shows(page, selector, text):
    deadline = time.monotonic() + PATIENCE
    while not any(text in found for found in texts(page, selector)):
        assert time.monotonic() < deadline, f"{text!r} is not in {texts(page, selector)}"
        time.sleep(0.05)


def picture(page, name):
    folder = os.environ.get("DJINN_PICTURES")
    if folder and isinstance(page, Page):  # WebKit's driver may hang on a large picture.
        page.screenshot(path=Path(folder) / f"{name}.png")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def tap(page, name):
    page.get_by_role("button", name=name).tap()
