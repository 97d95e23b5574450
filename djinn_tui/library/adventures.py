"""The adventures that come with Djinn."""

from pathlib import Path
from typing import NamedTuple

from djinn_tui.library.files import DATA


class ReadyAdventure(NamedTuple):
    """What the home screen says of one, without reading its file."""

    title: str
    pitch: str
    path: Path


READY = (
    ReadyAdventure(
        "The Borrowed Wish", "an evening of Djinn", DATA / "adventures" / "borrowed-wish.md"
    ),
    ReadyAdventure(
        "The Dyer's Daughter", "an evening of swordplay", DATA / "adventures" / "dyers-daughter.md"
    ),
)
