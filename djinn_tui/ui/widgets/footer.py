"""Textual's footer, there from the first paint and rebuilt only when its keys have changed."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer

from djinn_tui.ui import textual_internals


class KeyFooter(Footer):
    """The row of keys at the foot of a screen."""

    listed: list[Binding]

    def _shown(self) -> list[Binding]:
        return [each.binding for each in self.screen.active_bindings.values() if each.binding.show]

    def compose(self) -> ComposeResult:
        self.listed = self._shown()
        yield from textual_internals.footer_keys(self)

    def bindings_changed(self, screen: Screen[object]) -> None:
        """Textual calls this at every change of focus, and a rebuild mounts each key anew."""
        if self.is_attached and screen.is_active and self._shown() != self.listed:
            self.call_after_refresh(self.recompose)
