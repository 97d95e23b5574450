"""What Markdown says, without its marks. A link gives its words, and leads nowhere."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt

from djinn_rules.core.values import UNPRINTABLE

INLINE = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")

# Obsidian's own marks, each with the words that it shows.
OBSIDIAN = (
    (re.compile(r"!\[\[[^\[\]]*\]\]|\[\^[^\[\] ]+\]|\^\[[^\[\]]*\]| \^[\w-]+$", re.MULTILINE), ""),
    (re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]"), r"\1"),
    (re.compile(r"==([^=\n]+)=="), r"\1"),
    (re.compile(r"<br ?/?>\n?"), "\\\\\n"),
)
CALLOUT = re.compile(r"\[!(?P<sort>[^\[\]]*)\][+-]? *")


class Piece(NamedTuple):
    """A stretch of words in one style. One that is only a newline is a break that was meant."""

    text: str
    strong: bool = False
    emphasis: bool = False
    code: bool = False


def pieces(inline: str) -> Iterator[Piece]:
    for mark, words in OBSIDIAN:
        inline = mark.sub(words, inline)
    depth = {"strong": 0, "em": 0, "s": 0}
    for token in INLINE.parseInline(inline.removesuffix("\\\n"))[0].children or ():
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.type == "hardbreak":
            yield Piece("\n")
        elif token.type in ("text", "code_inline", "softbreak") and not depth["s"]:
            text = " " if token.type == "softbreak" else UNPRINTABLE.sub("", token.content)
            yield Piece(text, depth["strong"] > 0, depth["em"] > 0, token.type == "code_inline")


def plain(inline: str) -> str:
    return re.sub(" +", " ", "".join(piece.text for piece in pieces(inline))).strip()


def escaped(text: str) -> str:
    """Markdown that says just `text`, on one line."""
    return re.sub(r"[\\`*_\[\]<>#&~%=^]", r"\\\g<0>", text)
