"""An adventure's file: its title, and each scene's text and commands, as yet unread."""

import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from attrs import define, field
from markdown_it.token import Token

from djinn_rules.core.refusal import Refusal, listing, quoted
from djinn_rules.core.roster import name_key
from djinn_rules.core.scene import Paragraph
from djinn_rules.core.values import BREAK, NAME, NAME_LETTERS, NOTE_LETTERS, printable
from djinn_rules.drawer import MOST_PREPARED
from djinn_rules.games import GAMES
from djinn_saves.markdown import words
from djinn_saves.markdown.document import BLOCKS, CODE_OR_COMMENT, Document, Slip
from djinn_saves.storage import disk
from djinn_saves.storage.decoding import decode

ENDINGS = (".md", ".markdown")
LARGEST = disk.MB
MOST_LINES, MOST_COMMANDS, MOST_QUOTES = 40_000, 3000, 3000
NOTE_CALLOUT = re.compile(r"> *\[!(?!quote)", re.IGNORECASE)
SENTENCE_END = re.compile(r"""[.!?…؟]["”’'»*_) ]*$""")
KEPT_AS_A_NOTE = "This is kept as a note. To have it read with the quote above, begin it with >."
READ_WITH_THE_QUOTE = (
    "This is read aloud with the quote above. If it is a note, leave a line empty."
)
TOO_MANY = f"it has more than {MOST_PREPARED} scenes, which is the most that a save holds."


class Order(NamedTuple):
    """One line of a block of commands."""

    line: int
    text: str


@define
class Section:
    """A scene, or all that comes before the first."""

    name: str
    line: int = 1
    text: list[Paragraph] = field(factory=list)
    commands: list[Order] = field(factory=list)

    @property
    def checksum(self) -> int:
        parts = [*(part.markdown for part in self.text), *(order.text for order in self.commands)]
        return zlib.crc32("\n".join(parts).encode())


class Script(NamedTuple):
    """An adventure as one game reads it."""

    opening: Section  # Its name is the title.
    scenes: list[Section]
    games: set[str]  # Those that it has blocks for.
    slips: list[Slip]
    doubts: list[Slip]  # What is read in a way that the writer may not have meant.


def need_one(path: Path) -> None:
    if not path.name.lower().endswith(ENDINGS):
        raise Refusal("An adventure is a Markdown file, whose name ends in .md.")


def read_text(path: Path, encoding: str = "") -> str:
    raw = disk.read_bytes(path, LARGEST)
    if raw.startswith((b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise Refusal("it is a word processor's own file. Save it as plain text.")
    return decode(raw, encoding).text


def _rows(token: Token) -> range:
    return range(*token.map) if token.map else range(0)


def _game_of(token: Token) -> str:
    mark = token.info.lower().split()[:1] if token.type == "fence" else []
    return mark[0] if mark and mark[0] in GAMES else ""


def title_of(passage: str) -> str:
    """That of a [!quote] with a body, which is for the Sultan."""
    first, _, body = passage.partition(BREAK)
    callout = words.CALLOUT.match(first.lstrip("> "))
    return words.plain(first.lstrip("> ")[callout.end() :]) if callout and body else ""


def is_optional(passage: str) -> bool:
    return title_of(passage).lower().startswith("if ")


def aloud(passage: str) -> str:
    """A passage's words for the players, with two breaks between paragraphs.

    A callout within it is the Sultan's, and so is the title of a [!quote] that has a body.
    """
    said: list[str] = []
    title, depth, muted_from = "", 0, 0
    for token in BLOCKS.parse(passage.replace(BREAK, "\n")):
        if token.tag == "blockquote":
            depth += token.nesting
            muted_from = 0 if depth < muted_from else muted_from
        if muted_from or token.type != "inline":
            continue
        kept = []
        for row in token.content.split("\n"):
            callout = words.CALLOUT.match(row.lstrip())
            if callout and callout["sort"].lower().split("|")[0] != "quote":
                muted_from = depth
                break
            if callout:
                title = row.lstrip()[callout.end() :]
            else:
                kept.append(row)
        said += filter(None, [words.plain("\n".join(kept))])
    return ("\n\n".join(said) or words.plain(title)).replace("\n", BREAK)


class Reader:
    """Sorts a document's rows into sections, and each section's into notes and passages."""

    def __init__(self, document: Document, game: str) -> None:
        self.document, self.game, self.tokens = document, game, document.tokens()
        self.script = Script(Section(""), [], set(), [*document.slips], [])
        self.taken: set[int] = set()  # The rows of headings and commands, which are no text.
        self.quotes: dict[int, int] = {}  # For each row of a block quote, its first.
        self.starts = [0]  # The first row of each section.
        self._sort()
        if len({*self.quotes.values()}) > MOST_QUOTES:
            raise Refusal(f"it has more than {MOST_QUOTES:,} block quotes.")
        sections = (self.script.opening, *self.script.scenes)
        bounds = pairwise([*self.starts, len(document.rows)])
        for section, (start, end) in zip(sections, bounds, strict=True):
            section.text = list(self._text(range(start, end)))

    def _slip(self, row: int, cause: str) -> None:
        self.script.slips.append(Slip(self.document.line_of(row), cause))

    def _sort(self) -> None:
        for token, following in pairwise([*self.tokens, Token("end", "", 0)]):
            rows = _rows(token)
            if token.type == "blockquote_open" and rows.start not in self.quotes:
                self._quote(rows)
            elif token.type == "fence":
                self._block(token)
            elif token.type == "heading_open" and not token.level:
                self._heading(token, " ".join(words.plain(following.content[:1000]).split()))

    def _quote(self, rows: range) -> None:
        """Markdown joins an unmarked line to the quote above. After a full stop it is likelier to
        be a note, which must not reach the players, so it is kept as one.
        """
        text, start, is_note = self.document.rows, rows.start, False
        callout = NOTE_CALLOUT.match(text[start].lstrip())
        for row in rows:
            if callout or row == rows.start or text[row].lstrip().startswith(">"):
                start, is_note = row if is_note else start, False
            elif not is_note:
                is_note = bool(SENTENCE_END.search(text[row - 1][-20:]))
                cause = KEPT_AS_A_NOTE if is_note else READ_WITH_THE_QUOTE
                self.script.doubts.append(Slip(self.document.line_of(row), cause))
            if not is_note:
                self.quotes[row] = start

    def _heading(self, token: Token, name: str) -> None:
        script, rows = self.script, _rows(token)
        if token.tag == "h1" and not script.opening.name and not script.scenes:
            script.opening.name = name[:NAME_LETTERS].strip()
        elif token.tag == "h2":
            self._scene(Section(name, self.document.line_of(rows.start)), rows.start)
        else:
            return
        self.taken.update(rows)

    def _scene(self, scene: Section, row: int) -> None:
        scenes = self.script.scenes
        if len(scenes) >= MOST_PREPARED:
            raise Refusal(TOO_MANY)
        try:
            NAME.check(scene.name, "A scene's name")
        except Refusal as refusal:
            self._slip(row, str(refusal))
        if twin := next((s for s in scenes if name_key(s.name) == name_key(scene.name)), None):
            self._slip(row, f"Line {twin.line} has a scene called {quoted(twin.name)} too.")
        scenes.append(scene)
        self.starts.append(row)

    def _block(self, token: Token) -> None:
        game, rows = _game_of(token), _rows(token)
        if not game:
            if token.content.lstrip().lower().startswith(("add ", "enter ", "countdown ")):
                marks = listing(GAMES, "or")
                cause = f"This block is not marked {marks}, so it is only a note."
                self.script.doubts.append(Slip(self.document.line_of(rows.start), cause))
            return
        self.script.games.add(game)
        self.taken.update(rows)
        section = self.script.scenes[-1] if self.script.scenes else self.script.opening
        for row, text in enumerate(token.content.split("\n"), rows.start + 1):
            if game == self.game and text.strip() and not text.lstrip().startswith("#"):
                section.commands.append(Order(self.document.line_of(row), text.strip()))

    def _text(self, rows: range) -> Iterator[Paragraph]:
        """A comment becomes a note, after the passage or the notes that it stood in."""
        comments = [comment for comment in self.document.comments if comment.row in rows]
        notes: list[str] = []
        for quote, stretch in groupby(rows, key=self.quotes.get):
            own = list(stretch)
            kept = [self.document.rows[row] for row in own if row not in self.taken]
            if quote is not None and (passage := self._passage(own, kept)):
                yield from _notes(notes)
                yield passage
                notes = []
            else:
                notes += kept
            while comments and comments[0].row <= own[-1]:
                notes += ["", *comments.pop(0).text.split("\n"), ""]
        yield from _notes(notes)

    def _passage(self, rows: Sequence[int], kept: Sequence[str]) -> Paragraph | None:
        # One that stands in a list loses its indent, which would else make it code.
        bare = (re.sub(r"^ *(?:(?:[-*+]|\d+[.)]) +)*(?=>)", "", row) for row in kept)
        markdown = BREAK.join(bare).strip(BREAK)
        if len(markdown) > NOTE_LETTERS and not NOTE_CALLOUT.match(markdown):
            self._slip(rows[0], f"A passage has {NOTE_LETTERS:,} letters at most. Divide this one.")
            return None
        if not aloud(markdown[:NOTE_LETTERS]):
            return None
        return Paragraph(markdown, passage=True)


def _notes(rows: Sequence[str]) -> Iterator[Paragraph]:
    text = BREAK.join(row if row.strip() else "" for row in rows)
    if text := re.sub(f"{BREAK}{{3,}}", BREAK * 2, text).strip(BREAK).rstrip():
        yield Paragraph(text)


def parse(text: str, game: str, name: str = "") -> Script:
    """`name` is the title of one that has no first-level heading."""
    document = Document(text)
    # Counted before the slow work, so that a file far over a limit is refused at once.
    prose = CODE_OR_COMMENT.sub("", "\n".join(document.rows))
    if len(re.findall(r"^## ", prose, re.MULTILINE)) > MOST_PREPARED:
        raise Refusal(TOO_MANY)
    if len(document.rows) + len(document.comments) > MOST_LINES:
        raise Refusal(f"it has more than {MOST_LINES:,} lines and comments.")
    script = Reader(document, game).script
    if sum(len(part.commands) for part in (script.opening, *script.scenes)) > MOST_COMMANDS:
        raise Refusal(f"it has more than {MOST_COMMANDS:,} commands.")
    script.opening.name = (
        script.opening.name or printable(name)[:NAME_LETTERS].strip() or "Untitled"
    )
    return script


def scene_text(markdown: str) -> tuple[Paragraph, ...]:
    """The text of one scene, as the Sultan writes it in the app."""
    document = Document("## Scene\n" + markdown.replace(BREAK, "\n"))
    script = Reader(document, "").script
    if script.slips:
        raise Refusal(str(script.slips[0]._replace(line=script.slips[0].line - 1)))
    if len(script.scenes) > 1:
        line = script.scenes[1].line - 1
        raise Refusal(f"Line {line}: That heading would begin another scene. Mark it with ###.")
    if script.games:
        raise Refusal("A scene's text cannot hold a block of commands. Add its foes from the menu.")
    return tuple(script.scenes[0].text)


def as_markdown(text: Sequence[Paragraph]) -> str:
    return "\n\n".join(part.markdown.replace(BREAK, "\n") for part in text)
