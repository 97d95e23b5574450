"""The players' phones, as the rest of the table screen sees them."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from textual.widget import Widget

from djinn_tui.text.markup.spans import Line

if TYPE_CHECKING:
    from djinn_tui.share.remote import Sharing


class Phones:
    """Answers for a table that is not shared too. `sharing.py` begins and ends the sharing."""

    def __init__(self, host: Widget) -> None:
        self.host = host  # Its workers keep the server, which so ends with it.
        self.sharing: Sharing | None = None

    @property
    def anyone_seated(self) -> bool:
        return bool(self.sharing and self.sharing.seated)

    def throwing(self) -> Collection[int]:
        """The ids of the heroes who throw their own dice."""
        return self.sharing.throwing() if self.sharing else ()

    def headline(self) -> Line:
        return self.sharing.headline() if self.sharing else []

    def awaited(self) -> Line:
        return self.sharing.awaited() if self.sharing else []

    def follow(self) -> None:
        if self.sharing:
            self.sharing.follow(in_a_dialog=not self.host.screen.is_active)
