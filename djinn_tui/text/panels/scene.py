"""The present scene for the Sultan: its passages, and the notes between them."""

from functools import lru_cache
from typing import NamedTuple

from djinn_rules import scenes
from djinn_rules.core.plan import Prepared
from djinn_rules.core.scene import Paragraph
from djinn_rules.core.table import Table
from djinn_rules.core.values import BREAK
from djinn_saves.markdown.adventure import aloud, is_optional, title_of
from djinn_tui.text.markup import notes, spans
from djinn_tui.text.markup.keys import key
from djinn_tui.text.markup.spans import Line

ROOMY = 56  # Cells from which the heading has room for both its hints.


class SceneLines(NamedTuple):
    lines: list[Line]
    starts: list[int]  # The row of each passage.


def in_view(table: Table) -> Prepared | None:
    """The present scene, if it has anything to show."""
    plan = scenes.present(table)
    return plan if plan and (plan.text or plan.notes) and not table.in_tale else None


@lru_cache(maxsize=256)
def _passage(part: Paragraph, cells: int) -> list[Line]:
    """Just what the players will get. One that they have heard has a thin bar."""
    bar: Line = [("│ ", "faint") if part.read else ("▌ ", "brass")]
    texts = aloud(part.markdown).split(BREAK)
    rows = (row for text in texts for row in spans.paragraph(text, cells - 2, "italic"))
    title = spans.paragraph(name, cells, "bold") if (name := title_of(part.markdown)) else []
    return [*title, *([*bar, *row] for row in rows)]


def scene_lines(plan: Prepared, cells: int) -> SceneLines:
    lines: list[Line] = []
    starts: list[int] = []
    for part in plan.text:
        if part.passage:
            starts.append(len(lines))
            if len(starts) == scenes.next_passage(plan):
                does = (
                    "asks which to read"
                    if is_optional(part.markdown)
                    else "reads this to the players"
                )
                lines.append(spans.keys((key("]"), does)))
        lines += _passage(part, cells) if part.passage else notes.lines_of(part.markdown, cells)
        lines.append([])
    for note in plan.notes:
        lines += (row for text in note.split(BREAK) for row in spans.paragraph(text, cells))
        lines.append([])
    return SceneLines(lines[:-1], starts)


def heading(table: Table, plan: Prepared, cells: int, more: bool) -> Line:
    """With `more`, some of the scene is out of view."""
    names = [each.name for each in table.prepared]
    place = f" {names.index(plan.name) + 1}/{len(names)}" if plan.name in names else ""
    scroll = [(f"{key('{')} {key('}')}", "scroll")] if more else []
    keys = spans.keys(*scroll, *([] if more and cells < ROOMY else [(key("["), "hide")]))
    name = spans.short(plan.name, max(6, cells - spans.width(keys) - len(place) - 9))
    return spans.rule([(name, "brass bold"), (place, "dim")], keys, cells)
