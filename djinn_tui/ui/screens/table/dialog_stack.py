"""The dialogs over the table, and the way back through them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from textual.screen import Screen

from djinn_rules.core.refusal import Refusal
from djinn_tui.session.game import CHANGED
from djinn_tui.session.session import Session
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.form import Form, FormTitle
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.dialogs.menu import Menu
from djinn_tui.ui.screens.table.dispatch import Dispatcher
from djinn_tui.ui.widgets.fields import Field

R = TypeVar("R")


class DialogStack:
    """Opens dialogs. Esc goes back to the list that led to one, and a stale answer is refused."""

    def __init__(self, host: Screen[None], session: Session, dispatcher: Dispatcher) -> None:
        self._host, self._session, self._dispatcher = host, session, dispatcher
        self._way_back: Act | None = None

    @property
    def top(self) -> Screen[object] | None:
        """The dialog in front, if any is open."""
        return None if self._host.is_active else self._host.app.screen

    def show(self, page: Screen[None], closed: Callable[[None], None] | None = None) -> None:
        """Open something that is only read."""
        self._host.app.push_screen(page, closed)

    def ask(self, dialog: Screen[R], then: Callable[[R], object], again: Act | None = None) -> None:
        """Go on with a dialog's answer. Leaving it goes back to the list that led to it.

        A list gives `again`, which opens it anew.
        """
        back = self._way_back

        def answered(answer: R | None) -> None:
            if answer is not None:
                reopen = again and partial(self._leading_back, back, again)
                self._dispatcher.attempt(partial(self._leading_back, reopen, partial(then, answer)))
            elif back:
                self._dispatcher.attempt(back)

        self._host.app.push_screen(dialog, answered)

    def open_in_browser(self, page: Path) -> None:
        self._host.app.open_url(page.as_uri())

    def forget_way_back(self) -> None:
        """For when the menu that led here has done its work."""
        self._way_back = None

    def _leading_back(self, back: Act | None, act: Act) -> None:
        """Do `act`, so that Esc in any dialog that it opens does `back`."""
        self._way_back = back
        try:
            act()
        finally:
            self._way_back = None

    def menu(
        self, title: str, items: Sequence[Item[Act]], above: str = "", empty: str = ""
    ) -> None:
        self.choose(partial(Menu, title, items, above, empty))

    def choose(self, menu: Callable[[], Screen[Act]]) -> None:
        """Open a menu, and do what is chosen unless the table has changed meanwhile."""
        seen = self._session.table

        def chosen(act: Act) -> None:
            if self._dispatcher.changed_since(seen):
                raise Refusal(CHANGED)
            act()

        def again() -> None:
            if not self._dispatcher.changed_since(seen):
                self.choose(menu)

        self.ask(menu(), chosen, again)

    def fill_in(
        self,
        title: FormTitle,
        fields: Sequence[Field],
        answer: Callable[[], R],
        then: Callable[[R], object],
        below: Callable[[], Sequence[Line]] | None = None,
    ) -> None:
        """Open a form, and give `then` what `answer` makes of its fields."""
        seen = self._session.table

        def answer_if_seen() -> R:
            nonlocal seen
            if self._dispatcher.changed_since(seen):
                seen = self._session.table
                raise Refusal("The table was changed in another window. Enter goes ahead anyway.")
            return answer()

        self.ask(Form(title, fields, answer_if_seen, below), then)
