"""Where the player has read to in a tale, and which of its choices is lit."""

from collections.abc import Callable
from itertools import takewhile

from djinn_rules.tales.state import tales_of
from djinn_tui.session import open_page, sidecar
from djinn_tui.session.open_page import OpenPage
from djinn_tui.session.session import Session
from djinn_tui.text.log import narration
from djinn_tui.text.log.pages import ASIDES_PASSED, READ, Bookmark, TalePage, is_aside, passage_in
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.keys import key
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.widgets.log import LogView

PROMPT_ROWS = 2  # While there is more to read.
PLACE = "place"  # Its key among the drafts.


class Pager:
    """Shows a tale's passage one page at a time, and remembers how far it has been read."""

    def __init__(self, session: Session, log_view: LogView) -> None:
        self.session, self.log_view = session, log_view
        self.bookmark: Bookmark | None = None
        self.page = TalePage()
        self.lit = 0  # The number of the choice that Enter would take.
        self._rooms = 0, 0
        self.note = open_page.PageNote()  # For the players' screens.

    @property
    def unread(self) -> bool:
        return bool(self.page.unread)

    @property
    def choosing(self) -> bool:
        session = self.session
        return session.next.needs == "choice" and not session.waiting and not self.unread

    def follow(self) -> Line:
        """After any step. An aside keeps the place, and comes back as a message."""
        session, old, was_unread = self.session, self.bookmark, self.unread
        self.bookmark, self.lit = None, 0
        between_fights = (
            tales_of(session.table).latest and not session.table.running and not session.run
        )
        steps = session.recent(ASIDES_PASSED) if between_fights else []
        asides = len([*takewhile(is_aside, steps)])
        if asides == len(steps) or not (passage := passage_in(steps[asides])):
            return []
        last = session.last
        if last and not last.travel and not asides:
            self.bookmark = Bookmark(passage)
        elif old and old.passage == passage:
            self.bookmark = old
        else:
            undone = last and last.travel == "undo"
            self.bookmark = Bookmark(passage, READ if undone else self._kept(passage))
        self.bookmark.back = asides + 1
        if last and asides and was_unread and not last.travel:
            return spans.joined((entry.line for entry in narration.logged(steps[0])), " ")
        return []

    def _kept(self, passage: str) -> int:
        drafts = sidecar.of(self.session.game.file.path).drafts
        name, _, read = drafts.get(PLACE, "").partition(" ")
        return int(read[:12]) if name == passage and read.isdecimal() else 0

    def keep(self) -> None:
        """For the next time that the save is opened."""
        self.note.remove()
        if mark := self.bookmark:
            sidecar.keep_draft(self.session.game.file.path, PLACE, f"{mark.passage} {mark.read}")

    def cut(self, rows: int, last_prompt: Callable[[], int]) -> bool:
        """Fit the page to the rows that the log and the prompt share. True if it has changed."""
        shown, self.page = TalePage(self.log_view.unread, self.log_view.fresh), TalePage()
        if self.bookmark and self.log_view.cells and not self.session.waiting:
            self.log_view.wrapped.resize(self.log_view.cells)
            self._rooms = rows - PROMPT_ROWS, rows - last_prompt()
            self.page = self.bookmark.page(self.log_view.wrapped, *self._rooms)
        self.log_view.unread, self.log_view.fresh = self.page.unread, self.page.rows
        self.log_view.paged = self.bookmark is not None
        self._tell_the_players()
        return self.page != shown

    def _tell_the_players(self) -> None:
        game, page = self.session.game, OpenPage()
        if self.bookmark and self.log_view.cells:
            stretch = self.bookmark.stretch(self.log_view.wrapped, self.page)
            page = OpenPage(self.bookmark.passage, *stretch)
            if self.session.waiting and self.note.page.passage == page.passage:
                page = self.note.page  # It stays up while a choice waits for its die.
        self.note.leave(game.file.path, page, game.save.revision if self.bookmark else 0)

    def turn(self, to_the_end: bool = False) -> None:
        self.log_view.back = 0
        while self.bookmark and self.unread:
            self.bookmark.turn(self.log_view.wrapped, self.page)
            if not to_the_end:
                return
            self.page = self.bookmark.page(self.log_view.wrapped, *self._rooms)

    def prompt(self, message: Line, cells: int) -> list[Line]:
        skip = "skip to the choices" if self.session.next.needs == "choice" else "skip"
        keys = spans.keys(
            (key("space"), "read on"), (key("end"), skip), (key("pageup"), "look back")
        )
        return [spans.rule(message and keys, [], cells), *spans.wrap(message or keys, cells)[:4]]
