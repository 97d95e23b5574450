"""What every screen shares."""

import asyncio
from collections.abc import Iterator
from time import monotonic
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from djinn_tui import ink, themes
from djinn_tui.ink import Line
from djinn_tui.widgets.panel import Panel

if TYPE_CHECKING:
    from djinn_tui.app import DjinnApp

SLICE = 0.002  # Seconds of background work between looks at the keyboard.
HUSH = 0.12  # Background work waits this long after a key.


def top_bar(left: Line, right: Line, cells: int) -> list[Line]:
    brand = [(" Djinn ", "badge"), (" ", "")]
    return [ink.spread([*brand, *left], [(" ", ""), *right, (" ", "")], cells)]


class Page(Screen[None]):
    """State is set in `__init__` and changed in `press`, so no key waits for a widget to mount."""

    SMALLEST: ClassVar[tuple[int, int]] = (80, 24)
    SHADE: ClassVar[float] = 1  # How much of the screen beneath it covers.
    AUTO_FOCUS = ""
    app: "DjinnApp"

    def __init__(self) -> None:
        super().__init__()
        self.message: Line = []
        self.panels: list[Panel] = []
        self.painted_in: str | None = None
        self.notice = Panel(self._too_small, "too-small")

    def build(self) -> ComposeResult:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """`key` is a character, or a name such as "space" or "ctrl+p". May raise a Refusal."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""

    def fit(self) -> None:
        """Size the panels to what they now hold."""

    def say(self, message: Line) -> None:
        self.message = message

    def compose(self) -> ComposeResult:
        yield from self.build()
        yield self.notice

    def on_mount(self) -> None:
        self.panels = list(self.query(Panel))
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # No style changes while a page is covered.

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.SHADE < 1 and self.painted_in:  # With no colour to dim it, a dialog hides all.
            return super().render_lines(crop)
        return [Strip.blank(crop.width, themes.style(self.app.look.theme, ""))] * crop.height

    @property
    def cramped(self) -> bool:
        return self.app.size.width < self.SMALLEST[0] or self.app.size.height < self.SMALLEST[1]

    def by_width(self, narrow: int, roomy: int, wide: int) -> int:
        cells = self.app.size.width
        return narrow if cells < 110 else roomy if cells < 170 else wide

    def redraw(self) -> None:
        if self.panels:
            if self.notice.display != self.cramped:
                self.notice.display = self.cramped
            if self.painted_in != self.app.look.theme:
                theme = self.painted_in = self.app.look.theme
                self.styles.background = themes.ground(theme, self.SHADE if theme else 1)
            self.fit()
            for panel in self.panels:
                if panel.display:
                    panel.redraw()

    def _too_small(self, cells: int, rows: int) -> list[Line]:
        text = "This terminal is too small: Djinn needs {}×{}, not {}×{}. Enlarge it, or press q."
        lines = ink.paragraph(text.format(*self.SMALLEST, *self.app.size), cells - 2, "brass")
        return [[]] * ((rows - len(lines)) // 2) + [ink.centre(line, cells) for line in lines]

    def background(self, *jobs: Iterator[None]) -> None:
        """Run the jobs in turn between keys, in place of any before, and redraw after each."""

        async def work() -> None:
            for job in jobs:
                busy = True
                while busy:
                    await asyncio.sleep(max(0, self.app.last_key + HUSH - monotonic()))
                    until = monotonic() + SLICE
                    while busy and self.app.last_key + HUSH < monotonic() < until:
                        busy = next(job, False) is None
                self.redraw()

        self.run_worker(work, group="background", exclusive=True)  # type: ignore[arg-type]


class Dialog(Page):
    """A box over the screen beneath."""

    SHADE = 0.55

    def __init__(self) -> None:
        super().__init__()
        self.box = Panel(self.lines, "box", self.clicked, self.scrolled, ground="raised")

    def lines(self, cells: int, rows: int) -> list[Line]:
        raise NotImplementedError

    def clicked(self, x: int, y: int) -> None:
        raise NotImplementedError

    def scrolled(self, rows: int) -> None:
        self.press("down" if rows > 0 else "up")

    def build(self) -> ComposeResult:
        yield self.box

    def wanted_rows(self, inner: int) -> int:
        raise NotImplementedError

    def fit(self) -> None:
        cells = self.by_width(76, 92, 92)
        self.box.set_cells(cells)
        self.box.set_rows(self.wanted_rows(cells - 4))
