"""What Markdown says, without its marks. A link gives its words, and leads nowhere."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from djinn_rules.core.values import NOTE_LETTERS, UNPRINTABLE

INLINE = MarkdownIt("commonmark").enable("strikethrough")

# Obsidian's own marks, each with the words that it shows.
OBSIDIAN = (
    (re.compile(r"!\[\[[^\[\]]*\]\]|\[\^[^\[\] ]+\]|\^\[[^\[\]]*\]| \^[\w-]+$", re.MULTILINE), ""),
    (re.compile(r"\[\[[^\[\]|]*\|([^\[\]]*)\]\]"), r"\1"),
    (re.compile(r"\[\[(?:[^\[\]#]*/)?#?([^\[\]#/]*)(?:#[^\[\]]*)?\]\]"), r"\1"),
    (re.compile(r"==([^=\n]+)=="), r"\1"),
)
LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
CALLOUT = re.compile(r"\[!(?P<sort>[^\[\]]*)\][+-]? *")


class Piece(NamedTuple):
    """A stretch of words in one style. One that is only a newline is a break that was meant."""

    text: str
    strong: bool = False
    emphasis: bool = False
    code: bool = False
    key: bool = False  # Marked with <kbd>.


def pieces(inline: str) -> Iterator[Piece]:
    """Any HTML but <br> and <kbd> stays the text that it is."""
    if len(inline) > NOTE_LETTERS:  # No person's paragraph is so long, and it would be slow.
        yield Piece(" ".join(inline.split()))
        return
    for mark, words in OBSIDIAN:
        inline = mark.sub(words, inline)
    depth, key = {"strong": 0, "em": 0, "s": 0}, False
    for token in INLINE.parseInline(inline)[0].children or ():
        tag = token.content if token.type == "html_inline" else ""
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif tag in ("<kbd>", "</kbd>"):
            key = tag == "<kbd>"
        elif token.type == "hardbreak" or LINE_BREAK.fullmatch(tag):
            yield Piece("\n")
        elif token.type not in ("image", "link_open", "link_close") and not depth["s"]:
            text = " " if token.type == "softbreak" else token.content.replace("\n", " ")
            strong, emphasis, code = depth["strong"] > 0, depth["em"] > 0, token.tag == "code"
            yield Piece(UNPRINTABLE.sub("", text), strong, emphasis, code, key)


def plain(inline: str) -> str:
    text = "".join(piece.text for piece in pieces(inline))
    return "\n".join(" ".join(line.split()) for line in text.split("\n")).strip()


def escaped(text: str) -> str:
    """Markdown that says just `text`, on one line."""
    return re.sub(r"[\\`*_\[\]<>#&~%=^]", r"\\\g<0>", text)


def in_block(node: SyntaxTreeNode) -> str:
    """The words of a heading, a cell or an item, on one line."""
    parts = (plain(each.content) for each in node.walk() if each.type == "inline")
    return " ".join(" ".join(parts).split())
