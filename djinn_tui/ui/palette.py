"""What Textual's command palette lists: the offers of the screen, and then those of the app."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple, Protocol, runtime_checkable

from textual.command import (
    CommandInput,
    CommandList,
    CommandPalette,
    DiscoveryHit,
    Hit,
    Hits,
    Provider,
)
from textual.content import Content
from textual.worker import WorkerError

from djinn_tui.ui import textual_internals
from djinn_tui.ui.page import StyledOnce
from djinn_tui.ui.themes import content

LONGEST_QUERY = 24  # Letters. The fuzzy search slows sharply with more.


class PaletteEntry(NamedTuple):
    """One line of the palette, with the key that does the same."""

    title: str
    act: Callable[[], object]
    key: str = ""


@runtime_checkable
class Offering(Protocol):
    """A screen or an app with something to list in the palette."""

    def offers(self) -> Iterable[PaletteEntry]:
        """Its entries, with those that fit the moment first."""


def _shown(title: str, key: str) -> Content:
    return content([(title, ""), (f"  {key}", "key")] if key else [(title, "")])


class Offers(Provider):
    """Lists and searches the entries for Textual's palette."""

    def _offers(self) -> list[PaletteEntry]:
        sources = (source for source in (self.screen, self.app) if isinstance(source, Offering))
        return [offer for source in sources for offer in source.offers()]

    async def discover(self) -> Hits:
        for title, act, key in self._offers():
            yield DiscoveryHit(_shown(title, key), act, title)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for title, act, key in self._offers():
            score, letters = textual_internals.fuzzy_match(matcher, query[:LONGEST_QUERY], title)
            if score:
                lit = _shown(title, key)
                for at in letters:
                    lit = lit.stylize(self.match_style or "bold", at, at + 1)
                if title.casefold().startswith(query.casefold()):
                    score *= 2
                yield Hit(score, lit, act, title)


class Palette(StyledOnce, CommandPalette):
    """Textual's command palette, with a still cursor, and whole at its first paint."""

    def on_mount(self) -> None:
        self.query_one(CommandInput).cursor_blink = False  # As in every other field.
        self.call_next(self._wait_for_the_list)

    async def _wait_for_the_list(self) -> None:
        """Before the first layout, so that no empty box is drawn and then drawn over."""
        for search in [worker for worker in self.workers if worker.node is self]:
            with suppress(WorkerError):
                await search.wait()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual's list fails if it is paged before it has been laid out."""
        paging = parameters in (("page_up",), ("page_down",))
        return not paging or bool(self.query_one(CommandList).scrollable_content_region)
