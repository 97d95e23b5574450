from contextlib import ExitStack

import pytest

from scripts import browsers
from tests.share.kit import PARTY, table_at
from tests.share.pages import PHONE


@pytest.fixture
def party(home):
    return table_at(home / "roof.json", "swordplay", *PARTY)


def _started(stack, browser):
    try:
        return stack.enter_context(browser())
    except browsers.NoBrowser as missing:
        pytest.skip(str(missing))


@pytest.fixture
def visit():
    """Opens a link in Chromium: on a device of its own, or `beside` another page's tabs."""
    faults = []

    def visit(link, size=PHONE, beside=None):
        device = beside.context if beside else browser.new_context(viewport=size, has_touch=True)
        page = device.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda note: "Policy" in note.text and faults.append(note.text))
        page.on("request", lambda sent: sent.url.startswith(link) or faults.append(sent.url))
        page.goto(link)
        return page

    with ExitStack() as stack:
        browser = _started(stack, browsers.chromium)
        yield visit
    assert not faults


@pytest.fixture
def visit_in_webkit():
    def visit(link, size=PHONE):
        page = _started(stack, browsers.webkit)
        page.resize(**size)
        page.goto(link)
        return page

    with ExitStack() as stack:
        yield visit
