"""Where the player has read to in a tale, and which of its choices is lit."""

from collections.abc import Callable

from djinn_tui.session.session import Session
from djinn_tui.text import ink, narration
from djinn_tui.text.ink import Line
from djinn_tui.text.narration import ASIDES
from djinn_tui.text.pages import Bookmark, Page
from djinn_tui.ui.widgets.log import LogView

PROMPT_ROWS = 2  # While there is more to read.


class Reading:
    def __init__(self, session: Session, story: LogView) -> None:
        self.session, self.story = session, story
        self.bookmark: Bookmark | None = None
        self.page = Page()
        self.lit = 0  # The number of the choice that Enter would take.
        self._rooms = 0, 0

    @property
    def unread(self) -> bool:
        return bool(self.page.unread)

    @property
    def choosing(self) -> bool:
        session = self.session
        return session.next.needs == "choice" and not session.waiting and not self.unread

    def follow(self) -> Line:
        """After any step. One of the journal's keeps the place, and comes back as a message."""
        session, self.lit = self.session, 0
        step = next(iter(session.recent(1)), None) if session.table.tale else None
        if step is None or session.run or (session.last and session.last.travel):
            self.bookmark = None
        elif any(fact.event == "tale-text" for fact in step.facts[:]):
            self.bookmark = Bookmark()
        elif self.bookmark and self.unread and session.last and step.facts[0].event in ASIDES:
            self.bookmark.back += 1
            return ink.joined((entry.line for entry in narration.logged(step)), " ")
        else:
            self.bookmark = None
        return []

    def cut(self, rows: int, last_prompt: Callable[[], int]) -> bool:
        """Fit the page to the rows that the log and the prompt share. True if it has changed."""
        if self.session.waiting:
            self.bookmark = None
        old, self.page = self.page, Page()
        if self.bookmark and self.story.cells:
            self.story.story.resize(self.story.cells)
            self._rooms = rows - PROMPT_ROWS, rows - last_prompt()
            self.page = self.bookmark.page(self.story.story, *self._rooms)
        self.story.unread, self.story.fresh = self.page.unread, self.page.rows
        self.story.paged = self.bookmark is not None
        return self.page != old

    def turn(self, to_the_end: bool = False) -> None:
        self.story.back = 0
        while self.bookmark and self.unread:
            self.bookmark.turn(self.story.story, self.page)
            if not to_the_end:
                return
            self.page = self.bookmark.page(self.story.story, *self._rooms)

    def prompt(self, message: Line, cells: int) -> list[Line]:
        skip = "skip to the choices" if self.session.next.needs == "choice" else "skip"
        keys = ink.keys(("Space", "read on"), ("End", skip), ("PgUp", "look back"))
        return [ink.rule(message and keys, [], cells), *ink.wrap(message or keys, cells)[:3]]
