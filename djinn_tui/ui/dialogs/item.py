"""One choice of a menu."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from djinn_tui.text.markup.spans import Span

R = TypeVar("R")
Act = Callable[[], object]  # What a key or a choice does.


class Item(NamedTuple, Generic[R]):
    """A row of a menu, and the value that choosing it gives."""

    label: str
    value: R
    note: Sequence[Span] = ()  # At the right.
    about: str = ""  # Shown below while it is highlighted, and searched too.
    digit: str = ""  # It chooses the item at once, until a search has been typed.
    folded: bool = False  # It shows only in a search, or once the row for the rest is chosen.


def do_nothing() -> None:
    """For a choice that only closes its menu."""
