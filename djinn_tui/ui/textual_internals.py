"""Every use of a part of Textual that is private or undocumented.

Any release may change these, so pyproject.toml bounds Textual at its next minor version. Before
raising the bound, run tests/ui/test_textual_internals.py, which fails if one of them has gone.
"""

import codecs
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from traceback import format_exc
from typing import TypeVar

from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual import _xterm_parser, constants, events
from textual.app import App, ComposeResult
from textual.binding import BindingsMap, BindingType
from textual.fuzzy import Matcher
from textual.keys import _character_to_key
from textual.screen import Screen
from textual.strip import Strip
from textual.widgets import Footer
from textual.widgets._footer import FooterKey

if sys.platform != "win32":
    from textual.drivers import linux_driver

R = TypeVar("R")

PALETTE_READY = "-ready"  # The class by which the command palette shows before its first search.
LONGEST_SEQUENCE = 12_000  # Room for a phrase of 1,900 CJK letters, at six characters each.
KITTY_KEY = re.compile(r"\x1b\[([\d:]*+(?:;[\d:]*+){0,2};?)([u~ABCDEFHPQRS])")


def forgive_bad_bytes() -> None:
    """Make the terminal's reader skip a byte that is not UTF-8, on which it would die."""
    if sys.platform != "win32":
        lenient = partial(codecs.getincrementaldecoder("utf-8"), "ignore")
        setattr(linux_driver, "getincrementaldecoder", lambda _: lenient)  # noqa: B010


@contextmanager
def drawing_on_stdout() -> Iterator[None]:
    """Textual draws on the first stderr, but on Windows. That may be a log of errors."""
    errors = sys.__stderr__
    setattr(sys, "__stderr__", sys.__stdout__)  # noqa: B010
    try:
        yield
    finally:
        setattr(sys, "__stderr__", errors)  # noqa: B010


def read_whole_phrases() -> None:
    """Let an input method's phrase through, which the kitty protocol sends as one sequence.

    Textual gives up on a sequence after 32 characters, and types it out. Its pattern for a key
    backtracks too much for a longer one, so that is replaced as well.
    """
    setattr(_xterm_parser, "_MAX_SEQUENCE_SEARCH_THRESHOLD", LONGEST_SEQUENCE)  # noqa: B010
    setattr(_xterm_parser, "_re_extended_key", KITTY_KEY)  # noqa: B010


def terminal_colours() -> str | None:
    """The colours in which Textual will draw, by Rich's name. A theme needs them beforehand."""
    asked = constants.COLOR_SYSTEM
    return Console(force_terminal=True).color_system if asked == "auto" else asked


def start_in_theme(app: App[None], name: str) -> None:
    """Choose the first theme. Setting `app.theme` would parse and apply all the CSS twice."""
    app.set_reactive(App.theme, name)
    app.stylesheet.set_variables(app.get_css_variables())


def no_pop_ups(app: App[None]) -> None:
    """Spare every screen the tooltip and the rack of toasts, neither of which the app uses."""
    app._disable_tooltips = app._disable_notifications = True


def crash_briefly(app: App[None]) -> None:
    """Textual would print every local, which takes many seconds and shows the Sultan's secrets."""
    setattr(app, "_fatal_error", lambda: app.panic(Text(format_exc())))  # noqa: B010


def keep_styles(event: events.ScreenResume) -> None:
    """Spare a screen the restyling of every widget, which is a third of its time to open."""
    event.refresh_styles = False


def footer_keys(footer: Footer) -> ComposeResult:
    """A footer's keys, in time for its first paint. Textual would add them a frame later."""
    footer.set_reactive(Footer._bindings_ready, True)
    for key in Footer.compose(footer):
        key.set_reactive(FooterKey.compact, False)  # Or each is styled three times over.
        yield key


def bind(screen: Screen[R], bindings: Iterable[BindingType]) -> None:
    """Give one screen keys that its class could not know. Only an app has a `bind`."""
    screen._bindings.key_to_bindings |= BindingsMap(bindings).key_to_bindings


def textual_key(key: str) -> str:
    """The name that a key has in an event, such as full_stop for a dot."""
    return _character_to_key(key) if len(key) == 1 else key


def with_tick_box(row: Strip, box: str) -> Strip:
    """A SelectionList's row with another box in place of its own, which is three segments."""
    _left, mark, _right, *prompt = row
    return Strip([Segment(box, mark.style), *prompt])  # The mark's style is what takes a click.


def fuzzy_match(matcher: Matcher, query: str, text: str) -> tuple[float, list[int]]:
    """A score, and which letters matched. `Matcher.highlight` would read the text as markup."""
    score, letters = matcher.fuzzy_search.match(query, text)
    return score, list(letters)


def screen_text(screen: Screen[object]) -> str:
    """What a screen shows, as plain text."""
    return "\n".join(strip.text for strip in screen._compositor.render_strips())
