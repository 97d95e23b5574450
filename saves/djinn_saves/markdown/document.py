"""A Markdown file's blocks, without its front matter and comments, and with its line numbers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from djinn_rules.core.values import UNPRINTABLE

# HTML is left as the text that it is.
BLOCKS = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")

LINE_END = re.compile("\r\n?|[\n\x0b\x0c\x85\u2028\u2029]")
# A word processor puts these where the writer sees a space, or nothing.
UNSEEN = str.maketrans("\xa0\u202f", "  ", "\u200b\ufeff\xad")
FRONT_MATTER = re.compile(r"\n*--- *\n(?:.*\n)*?(?:---|\.\.\.) *$", re.MULTILINE)
# Code and escaped signs come first, since no comment begins in them.
CODE_OR_COMMENT = re.compile(
    r"""^[ >]*(?:(?:[-*+]|\d+[.)])\ +)?(?P<fence>`{3,}+(?!.*`)|~{3,}+)
        (?s:.*?)(?:(?P<closed>^[ >]*(?P=fence)[`~]*\ *$)|\Z)
    |`[^`\n]*`|\\.
    |(?P<comment>%%(?s:.*?)%%|<!--(?s:.*?)-->)
    |(?P<unclosed>%%|<!--)(?s:.*)""",
    re.MULTILINE | re.VERBOSE,
)


class Slip(NamedTuple):
    """Something wrong in a file."""

    line: int
    cause: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.cause}"


class Comment(NamedTuple):
    row: int  # That of the document in which it stood.
    text: str  # With its marks.


def _clean(text: str) -> str:
    lines = LINE_END.split(text.translate(UNSEEN))
    return "\n".join(UNPRINTABLE.sub("", line.expandtabs(4)) for line in lines)


class Document:
    """The `rows` are the file's lines once its comments are out, and tokens count in those."""

    def __init__(self, text: str, front_matter: bool = True) -> None:
        text = _clean(text)
        skipped = FRONT_MATTER.match(text) if front_matter else None
        self.rows = [""]
        self.comments: list[Comment] = []
        self.slips: list[Slip] = []
        self._line = 1 + (skipped[0].count("\n") if skipped else 0)
        self._lines = [self._line]
        self._lift_comments(text[skipped.end() :] if skipped else text)

    def line_of(self, row: int) -> int:
        """The number that an editor shows for a row."""
        return self._lines[min(row, len(self._lines) - 1)]

    def tokens(self) -> list[Token]:
        """The blocks. An inline token has its `content`, which `words` can read."""
        return BLOCKS.parse("\n".join(self.rows))

    def _keep(self, text: str) -> None:
        first, *rest = text.split("\n")
        self.rows[-1] += first
        self.rows += rest
        self._lines += range(self._line + 1, self._line + 1 + len(rest))
        self._line += len(rest)

    def _lift_comments(self, text: str) -> None:
        done = 0
        for found in CODE_OR_COMMENT.finditer(text):
            self._keep(text[done : found.start()])
            done = found.end()
            self.slips += self._left_open(found)
            if found["comment"] or found["unclosed"]:
                self.comments.append(Comment(len(self.rows) - 1, found[0]))
                self._line += found[0].count("\n")
            else:
                self._keep(found[0])
        self._keep(text[done:])

    def _left_open(self, found: re.Match[str]) -> Iterator[Slip]:
        """Either would swallow all the rest of the file."""
        if mark := found["unclosed"]:
            end = "%%" if mark == "%%" else "-->"
            yield Slip(self._line, f"This comment never ends. Close it with {end}.")
        elif found["fence"] and found["closed"] is None:
            yield Slip(self._line, f"This block never ends. Close it with {found['fence']}.")
