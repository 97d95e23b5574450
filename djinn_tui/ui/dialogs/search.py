"""Search the log. With nothing typed, it lists the journal."""

import asyncio
from collections.abc import Iterator
from itertools import islice

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, OptionList

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import BREAK, loosely
from djinn_tui.text.log import search
from djinn_tui.text.log.search import Found
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.box import INNER, box
from djinn_tui.ui.dialogs.menu import LIST_KEYS
from djinn_tui.ui.page import Modal
from djinn_tui.ui.themes import content
from djinn_tui.ui.widgets.lines import Lines

MOST = 100  # Lines listed.
SLICE = 100  # Lines read between looks at the keyboard.
PREVIEW = 5  # Rows.


def _flat(found: Found, words: list[str]) -> str:
    """A find's text on one line. A long one begins near what was sought."""
    parts = found.text.replace(BREAK, " ").split()
    at = next((at for at, part in enumerate(parts) if words and words[0] in loosely(part)), 0)
    return " ".join(["…", *parts[at - 3 :]] if at > 6 else parts)


def _row(found: Found, words: list[str]) -> Content:
    where: Line = [(spans.short(found.where, 26), "dim"), (" ", "")]
    text = spans.short(_flat(found, words), INNER - 3 - spans.width(where))
    return content(spans.spread([(f" {text}", "italic" if found.note else "")], where, INNER))


class LogSearch(Modal[Found]):
    """Searches as it is typed in, and answers with a note to edit or a line to see in the log."""

    BINDINGS = [*LIST_KEYS, Binding("enter", "choose", priority=True)]

    def __init__(self, unread: Iterator[Found]) -> None:
        super().__init__(classes="dialog")
        self.unread, self.status = unread, ""
        self.read: list[Found] = []
        self.words: list[str] = []
        self.matches: list[Found] = []
        self.options = OptionList()
        self.options.can_focus = False
        self.about = Lines(self._about)

    def compose(self) -> ComposeResult:
        typed = Input(placeholder="Type to search the whole log")
        typed.cursor_blink = False
        with box("The journal", ("↑↓", "move"), ("enter", "edit a note, or see it in the log")):
            yield typed
            yield self.options
            yield self.about

    @property
    def highlighted(self) -> Found | None:
        return self.matches[self.options.highlighted or 0] if self.matches else None

    def _about(self, cells: int) -> list[Line]:
        found = self.highlighted
        whole = spans.paragraph(_flat(found, self.words), cells) if found else []
        padded = whole + [[]] * PREVIEW
        return [[], *padded[:PREVIEW], [(self.status, "dim")]]

    def on_mount(self) -> None:
        self._seek("")

    @on(Input.Changed)
    def _typed(self, event: Input.Changed) -> None:
        self._seek(event.value)

    def _seek(self, typed: str) -> None:
        self.words = search.words_of(typed)
        self.matches = list(islice((f for f in self.read if f.fits(self.words)), MOST))
        if self._read_some():
            self._read_on()
        self._show(0)

    def _read_some(self) -> bool:
        """Read one slice further back. False once there is no need to read on."""
        try:
            batch = list(islice(self.unread, SLICE))
        except Refusal as damage:
            self.status = f"The log cannot be read further back {damage}"
            return False
        self.read += batch
        self.matches = [*self.matches, *(f for f in batch if f.fits(self.words))][:MOST]
        if len(self.matches) == MOST:
            self.status = f"These are the newest {MOST}. More words narrow the search."
        elif len(batch) == SLICE:
            self.status = "Reading further back…"
            return True
        elif self.words:
            self.status = f"{len(self.matches)} found, newest first."
        else:
            self.status = "Newest first." if self.matches else "There are no notes yet."
        return False

    @work(exclusive=True)
    async def _read_on(self) -> None:
        more = True
        while more:
            await asyncio.sleep(0.001)
            listed, more = len(self.matches), self._read_some()
            if listed != len(self.matches) or not more:
                self._show(self.options.highlighted or 0)

    def _show(self, at: int) -> None:
        self.options.set_options(_row(found, self.words) for found in self.matches)
        self.options.highlighted = at if self.matches else None
        self.about.redraw()

    def action_move(self, step: int) -> None:
        if self.matches:
            at = (self.options.highlighted or 0) + step
            self.options.highlighted = max(0, min(at, len(self.matches) - 1))

    @on(OptionList.OptionHighlighted)
    def _describe(self) -> None:
        self.about.redraw()

    @on(OptionList.OptionSelected)
    def action_choose(self) -> None:
        if (found := self.highlighted) and self.is_active:
            self.dismiss(found)
