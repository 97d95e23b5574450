"""What every screen and dialog shares."""

from typing import TypeVar

from textual import events
from textual.screen import ModalScreen, Screen

from djinn_tui.ui import textual_internals

R = TypeVar("R")


class StyledOnce:
    """A screen whose widgets keep their styles when it comes back to the top."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        textual_internals.keep_styles(event)


class Page(StyledOnce, Screen[R]):
    """A screen that lets the app's own keys through."""


class Modal(StyledOnce, ModalScreen[R]):
    """A screen or a dialog that takes every key while it is open."""
