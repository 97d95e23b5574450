"""Searching the log, newest first, a little at a time."""

from collections.abc import Iterable, Iterator

from attrs import define

from djinn_rules.core.values import loosely
from djinn_saves.format.history import Step
from djinn_saves.story import notes
from djinn_tui.text.log import narration
from djinn_tui.text.markup import spans


@define
class Place:
    """Read backwards, a scene's name comes after its lines."""

    scene: str = ""


@define
class Found:
    """One line of the log, as the search knows it."""

    text: str
    key: str  # As it is searched.
    back: int  # How many steps.
    round: int
    place: Place
    journal: bool
    note: notes.Written | None = None

    def fits(self, words: list[str]) -> bool:
        """With no words, the journal's own entries do."""
        return all(word in self.key for word in words) if words else self.journal

    @property
    def where(self) -> str:
        when = f"round {self.round}" if self.round else ""
        return ", ".join(filter(None, (self.place.scene, when)))


def words_of(typed: str) -> list[str]:
    return loosely(typed).split()


def index(newest_first: Iterable[Step]) -> Iterator[Found]:
    reading, place = notes.NoteReader(), Place()
    for back, step in enumerate(newest_first, 1):
        known = len(reading.notes)
        parts = narration.parts(reading.read(step), backward=True)
        written = iter(reading.notes[known:])
        for number, fact in (pair for part in parts for pair in reversed(narration.dated(part))):
            if fact.event == "end":
                place = Place()
            note = next(written, None) if fact.event == "note" else None
            text = note.text if note else spans.plain(narration.sentence(fact))
            if text and not fact.meaning.bookkeeping and fact.event not in ("round", "reword"):
                journal = fact.meaning.journal or fact.event == "scene"
                yield Found(text, loosely(text), back, number, place, journal, note)
            if fact.meaning.names_scene:
                place.scene = place.scene or fact.text
                # A fight belongs to the scene in which it began, and renaming it opens no other.
                unnamed = fact.event == "start" and not fact.text
                if unnamed or not number or fact.event == "press-on":
                    place = Place()
