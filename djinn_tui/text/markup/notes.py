"""A Sultan's Markdown as lines of spans. Nothing in it can be clicked, or names a style."""

from collections.abc import Iterator
from functools import lru_cache

from markdown_it.token import Token

from djinn_rules.core.values import BREAK
from djinn_saves.markdown import words
from djinn_saves.markdown.document import BLOCKS
from djinn_tui.text.markup import keys, spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.markup.styles import Style, mixed


def _inline(text: str, style: Style) -> Iterator[Line]:
    """A key is shown as it is now bound."""
    line: Line = []
    if callout := words.CALLOUT.match(text):
        title, _, text = text[callout.end() :].partition("\n")
        yield [(words.plain(title) or callout["sort"].capitalize(), "brass")]
        if not text:
            return
    for piece in words.pieces(text):
        if piece.text == "\n":
            yield line
            line = []
        elif piece.key:
            line.append((keys.key(keys.named(piece.text)) if piece.text else "", "key"))
        else:
            own = mixed(
                "bold" if piece.strong else "",
                "italic" if piece.emphasis else "",
                "accent" if piece.code else "",
            )
            line.append((piece.text, mixed(style, own)))
    yield line


class _Layout:
    """Lays out blocks one token at a time, within the margins of the lists and quotes so far."""

    def __init__(self, cells: int) -> None:
        self.cells, self.lines = cells, list[Line]()
        self.margins: list[str] = []
        self.bullet = ""  # It stands in the last margin, for one row.
        self.style: Style = ""
        self.cells_of_row: list[Line] | None = None

    def _put(self, line: Line) -> None:
        margin = "".join(self.margins)[: self.cells // 2]
        for row in spans.wrap(line, self.cells - len(margin)):
            first = margin[: len(margin) - len(self.bullet)] + self.bullet
            self.lines.append([(first, "dim"), *row])
            self.bullet = ""

    def read(self, token: Token) -> None:
        if token.level == 0 and token.nesting >= 0 and self.lines:
            self.lines.append([])
        match token.type:
            case "list_item_open":
                self.bullet = f"{token.info}. " if token.info else "· "
                self.margins.append(" " * len(self.bullet))
            case "blockquote_open":
                self.margins.append("  ")
            case "list_item_close" | "blockquote_close":
                self.margins.pop()
            case "heading_open" | "thead_open":
                self.style = "bold"
            case "heading_close" | "thead_close":
                self.style = ""
            case "tr_open":
                self.cells_of_row = []
            case "tr_close":
                self._put(spans.joined(self.cells_of_row or []))
                self.cells_of_row = None
            case "fence" | "code_block":
                for row in token.content.splitlines():
                    self._put([(row, "accent")])
            case "inline" if self.cells_of_row is not None:
                self.cells_of_row += _inline(token.content, self.style)
            case "inline":
                for line in _inline(token.content, self.style):
                    self._put(line)


@lru_cache(maxsize=256)
def lines_of(markdown: str, cells: int) -> list[Line]:
    layout = _Layout(cells)
    for token in BLOCKS.parse(markdown.replace(BREAK, "\n")):
        layout.read(token)
    return layout.lines
