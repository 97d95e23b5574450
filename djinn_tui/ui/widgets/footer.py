"""Textual's footer, there from the first paint and rebuilt only when its keys have changed."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer
from textual.widgets._footer import FooterKey


class KeyFooter(Footer):
    listed: list[Binding]

    def _shown(self) -> list[Binding]:
        return [each.binding for each in self.screen.active_bindings.values() if each.binding.show]

    def compose(self) -> ComposeResult:
        self.listed = self._shown()
        self.set_reactive(Footer._bindings_ready, True)
        for key in super().compose():
            key.set_reactive(FooterKey.compact, False)  # Or each is styled three times over.
            yield key

    def bindings_changed(self, screen: Screen[object]) -> None:
        """Textual calls this at every change of focus, and a rebuild mounts each key anew."""
        if self.is_attached and screen.is_active and self._shown() != self.listed:
            self.call_after_refresh(self.recompose)
