"""What a game puts on a hero's sheet, besides the name and the numbers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Track(NamedTuple):
    """A row of boxes to tick with a pencil."""

    name: str
    boxes: Sequence[str]  # The small word or number in each.
    hint: str


class HeroSheet(NamedTuple):
    uses: Mapping[str, str]  # What each stat is for.
    tracks: Sequence[Track]
    rules: Sequence[tuple[str, str]]  # As this table plays them.
