"""What a prepared encounter holds besides its cast: its text, and where that came from."""

from collections.abc import Iterable
from typing import Annotated

from attrs import evolve, frozen

from djinn_rules.core.values import Count, Letters, Name, Note


@frozen
class Paragraph:
    """A stretch of the Sultan's notes, or a passage to read aloud."""

    markdown: Annotated[str, Letters(1, 2**24)]
    passage: bool = False
    read: bool = False  # The players have heard it.


@frozen
class Origin:
    """A scene as an adventure's file last had it, so that the file can bring it up to date."""

    adventure: Name
    heading: Name
    place: Count
    checksum: Count
    edited: bool = False  # It has been changed in the app since.


@frozen
class Recital:
    """The passage that the players have before them."""

    scene: Name
    words: Note
    round: Count = 0  # In which it was read.


def still_read(old: Iterable[Paragraph], new: Iterable[Paragraph]) -> tuple[Paragraph, ...]:
    """The `new` text, in which a passage that was read in the `old` stays read."""
    read = {part.markdown for part in old if part.read}
    return tuple(evolve(part, read=part.markdown in read) for part in new)
