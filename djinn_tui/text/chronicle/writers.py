"""The register of the forms in which a chronicle can be written."""

from collections.abc import Callable

from djinn_tui.text.chronicle import html, lonelog, markdown
from djinn_tui.text.chronicle.story import Chronicle

WRITERS: dict[str, Callable[[Chronicle], str]] = {
    "markdown": markdown.write,
    "obsidian": markdown.write_for_obsidian,
    "html": html.write,
    "lonelog": lonelog.write,
}
