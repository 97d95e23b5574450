"""A roster that is kept as the tables of a Markdown page."""

from markdown_it.tree import SyntaxTreeNode

from djinn_rules.core.values import fold
from djinn_rules.games import GAMES
from djinn_saves.markdown import words
from djinn_saves.markdown.document import Document
from djinn_saves.rosters import headings, layout
from djinn_saves.rosters.rows import STATS
from djinn_saves.rosters.spreadsheet import Sheet, sheet_of


def _is_of_an_adventure(node: SyntaxTreeNode) -> bool:
    return node.type == "blockquote" or (node.type == "fence" and fold(node.info) in GAMES)


def roster_in(text: str) -> Sheet | None:
    """Its tables that have stats, each below its heading. None if it is some other page."""
    if "|" not in text:
        return None
    document = Document(text)
    blocks = SyntaxTreeNode(document.tokens()).children
    rows: dict[int, list[str]] = {}
    label: dict[int, list[str]] = {}
    for node in blocks:
        line = document.line_of(node.map[0]) if node.map else 0
        if node.type == "heading":
            label = {line: [words.in_block(node)]}
        elif node.type == "table":
            grid = [
                list(map(words.in_block, row.children)) for row in node.walk() if row.type == "tr"
            ]
            if STATS & set(map(headings.loose_key, layout.titles_of(sheet_of(grid)))):
                # The row of dashes is not among them, and must not seem an empty one.
                rows |= label | dict(enumerate(grid, line + 1))
                label = {}
    if not rows or any(map(_is_of_an_adventure, blocks)):
        return None
    return sheet_of(rows.get(line, []) for line in range(1, max(rows) + 1))
