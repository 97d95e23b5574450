"""What every screen and dialog shares."""

from typing import TypeVar

from textual import events
from textual.screen import ModalScreen, Screen

R = TypeVar("R")


class StyledOnce:
    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Textual would restyle every widget, which is a third of the time that opening takes.
        event.refresh_styles = False


class Page(StyledOnce, Screen[R]):
    pass


class Modal(StyledOnce, ModalScreen[R]):
    pass
