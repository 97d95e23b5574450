"""A tale's newest passage, a page at a time, so that none of it scrolls away unread."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from djinn_saves.format.history import Step
from djinn_tui.text.log.rows import Log, LogRow
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line

READ = 10**9  # Letters, which is all of any passage.
ASIDES_PASSED = 20  # After so many, a passage counts as read.
ONWARD = ("tale-text", "tale-ending", "reason", "start", "end-story")


def is_aside(step: Step) -> bool:
    """A note, a question, a wish or an edit: anything that does not move the story on."""
    return not step.round and not any(fact.event in ONWARD for fact in step.facts)


def passage_in(step: Step) -> str:
    """A name for the piece of a tale that a step tells, or nothing if it tells none."""
    told = "".join(fact.text for fact in step.facts if fact.event == "tale-text")
    return str(crc32(told.encode(errors="replace"))) if told else ""


class TalePage(NamedTuple):
    """Which rows of the log are on show."""

    unread: int = 0  # The log's newest rows, which are kept back.
    rows: int = 0  # Those above them that make up this page.


def letters(line: Line) -> int:
    """A line's letters and signs, which are the same however it is wrapped."""
    return len("".join(spans.plain(line).split()))


def _letters(row: LogRow) -> int:
    """A round's heading has none, since it varies with the width."""
    return letters(row.line) if row.back else 0


def _length(rest: Sequence[LogRow], room: int, last_room: int) -> int:
    """The rows of the next page. It ends before a new scene, or else a paragraph, if it can."""
    spare = 1 if rest and rest[0].opens else 0  # The empty row on top may fall outside.
    if len(rest) <= last_room + spare:
        return len(rest)
    most = max(1, min(room + spare, len(rest) - 1))
    breaks = [at for at in range(1, most + 1) if at < len(rest) and rest[at].opens]
    scenes = [at for at in breaks if rest[at].opens == "scene"]
    if scenes:
        return scenes[0]
    return breaks[-1] if breaks else min(most, len(rest) - last_room)


class Bookmark:
    """The reader's place in a passage. It counts letters, so it survives a change of size."""

    def __init__(self, passage: str, read: int = 0) -> None:
        self.passage, self.read = passage, read
        self.back = 1  # Which step holds the passage. Notes and the like may follow it.

    def _rest(self, log: Log) -> tuple[int, list[LogRow]]:
        """The count of rows newer than the passage, and its own unread rows, oldest first."""
        log.load_through(self.back)
        own = [at for at, row in enumerate(log.rows) if row.back == self.back]
        if not own:
            return 0, []
        newest, oldest = own[0], own[-1]
        rows = list(reversed(log.rows[newest : oldest + 1]))
        passed = 0
        while len(rows) > 1 and passed < self.read and passed + _letters(rows[0]) <= self.read:
            passed += _letters(rows.pop(0))
        return newest, rows

    def page(self, log: Log, room: int, last_room: int) -> TalePage:
        """The page at this place. The last has less room, since the choices come with it."""
        if self.read >= READ:
            return TalePage()
        newer, rest = self._rest(log)
        length = _length(rest, room, max(1, last_room))
        if length < len(rest):
            return TalePage(newer + len(rest) - length, length)
        return TalePage(0, newer + length)

    def turn(self, log: Log, page: TalePage) -> None:
        self.read += sum(map(_letters, log.rows[page.unread : page.unread + page.rows])) or 1

    def stretch(self, log: Log, page: TalePage) -> tuple[int, int]:
        """Where a page starts and ends, in letters of the passage's prose."""
        log.load_through(self.back)

        def prose_from(first: int) -> int:
            own = (row for row in log.rows[first:] if row.back == self.back)
            return sum(letters(row.line) for row in own if row.prose)

        start = prose_from(page.unread + page.rows) if page.rows else 0
        return start, prose_from(page.unread) if page.unread else READ
