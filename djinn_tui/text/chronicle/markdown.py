"""The chronicle as Markdown, in which a note is either plain text or, for Obsidian, alive."""

import re
from collections.abc import Callable
from itertools import groupby

from markdown_it import MarkdownIt

from djinn_saves.story import notes
from djinn_tui.text.chronicle.moments import Moment, words
from djinn_tui.text.chronicle.story import Chapter, Chronicle
from djinn_tui.text.markup.spans import plain
from djinn_tui.text.panels import sheets

SIGNS = re.compile(r"[\\`*_\[\]<>#|~&$^]|:(?=//)|(?<=www)\.|(?<=\w)@|%(?=%)|(?<=%)%|=(?==)|(?<==)=")
CODE = ("code_inline", "code_block", "fence")
MARK = "\ufdd0"  # Unicode keeps it for a program's own use.
NoteWriter = Callable[[list[str]], list[str]]  # From a note's lines to those of its Markdown.


def escape(text: str) -> str:
    """Keep text from becoming emphasis, a link, HTML, a list, a table, a comment or a highlight."""
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", SIGNS.sub(r"\\\g<0>", text.strip()))


def _as_text(lines: list[str]) -> list[str]:
    """Two spaces keep a line break that is no new paragraph."""
    pairs = zip(lines, [*lines[1:], ""], strict=True)
    return [
        f"{escape(line)}  " if line and following else escape(line) for line, following in pairs
    ]


def _pieces(text: str) -> list[tuple[str, str]]:
    """The sort and the content of each piece of some Markdown."""
    blocks = MarkdownIt().enable("table").parse(text)
    tokens = (token for block in blocks for token in block.children or (block,))
    return [(token.type, token.content) for token in tokens]


def _comment_marks(text: str) -> int:
    """Obsidian takes no notice of a %% in code."""
    marked = text.replace(r"\%", "").replace("%%", MARK)
    return sum(content.count(MARK) for sort, content in _pieces(marked) if sort not in CODE)


def _last_mark_escaped(text: str) -> str:
    before = _comment_marks(text)
    places = reversed([found.start() for found in re.finditer("%%", text)])
    tries = (rf"{text[:at]}\%\%{text[at + 2 :]}" for at in places)
    return next((each for each in tries if _comment_marks(each) < before), text)


def _alive(lines: list[str]) -> list[str]:
    """Code may hold what only looks like HTML, so a parser says whether there is any."""
    text = "\n".join(lines)
    if any(sort.startswith("html") for sort, _ in _pieces(text)):
        text = re.sub(r"<(?=[A-Za-z/!?])", "&lt;", text)
    if _comment_marks(text) % 2:  # An open comment would hide the rest of the chronicle.
        text = _last_mark_escaped(text)
    return text.split("\n")


def _aside(moment: Moment, dice: bool, note: NoteWriter) -> str:
    """Within a quotation, a note's open fence or list ends where the note does."""
    if moment.fact.event != "note":  # Only the player's own writing is quoted.
        return f"*{escape(plain(words(moment, dice)))}*"
    lines = note(notes.lines_of(moment.fact.text))
    return "\n".join(f"> {line}" if line else ">" for line in lines)


def _prose(moment: Moment, dice: bool) -> str:
    text = escape(plain(words(moment, dice)))
    return f"*{text}*" if moment.fact.event in ("tale-choice", "tale-thing") else text


def _bullets(items: list[str] | tuple[str, ...]) -> str:
    return "\n".join(f"- {escape(item)}" for item in items)


def _scene(scene: Chapter, dice: bool, note: NoteWriter) -> list[str]:
    blocks = [f"### {escape(scene.heading)}"]
    cast = _bullets([f"{side.title()}: {names}" for side, names in scene.sides(dice).items()])
    for number, group in groupby(scene.told(dice), key=lambda moment: moment.round):
        label = f"**Round {number}.** " if number else ""
        if number and cast:  # The cast comes where the fight begins.
            blocks.append(cast)
            cast = ""
        for apart, moments in groupby(group, key=lambda moment: moment.aside or moment.prose):
            if apart:
                blocks += [_aside(m, dice, note) if m.aside else _prose(m, dice) for m in moments]
            else:
                blocks.append(label + escape(" ".join(plain(words(m, dice)) for m in moments)))
                label = ""
    return [blocks[0], cast, *blocks[1:]] if cast else blocks


def write(chronicle: Chronicle, note: NoteWriter = _as_text) -> str:
    blocks = [f"# {escape(chronicle.title)}", f"*A chronicle of {chronicle.game}*"]
    for story, scenes in groupby(chronicle.scenes, key=lambda scene: scene.story):
        blocks.append(f"## {escape(chronicle.heading(story))}")
        blocks += [block for scene in scenes for block in _scene(scene, chronicle.dice, note)]
    if not chronicle.scenes:
        blocks.append("Nothing has happened yet.")
    for title, entries in chronicle.lists.items():
        blocks += [f"## {title}", _bullets(entries)]
    if chronicle.characters:
        blocks.append("## Characters")
    for who in chronicle.characters:
        facts = (sheets.stats_in_words(chronicle.table, who), ", ".join(chronicle.sheet(who)))
        blocks += [f"### {escape(who.name)}", _bullets(facts)]
    return "\n\n".join(blocks) + "\n"


def write_for_obsidian(chronicle: Chronicle) -> str:
    return write(chronicle, _alive)
