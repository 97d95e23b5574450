"""Who would arrive from a roster, with a tick and a side for each."""

from typing import Literal

from attrs import define, field
from rich.cells import cell_len
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import SelectionList

from djinn_rules.core.refusal import plural
from djinn_rules.core.table import HEROES
from djinn_saves.rosters.rows import other_side, side_of
from djinn_saves.rosters.survey import Candidate, Survey
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.box import box
from djinn_tui.ui.dialogs.ticks import TickList
from djinn_tui.ui.page import Modal
from djinn_tui.ui.themes import content
from djinn_tui.ui.widgets.lines import Lines
from djinn_tui.ui.widgets.type_ahead import TypeAhead

MOST_WARNED = 4  # Lines, so that the list keeps its room at 80×24.
SIDE_CELLS = 8


@define
class Ticked:
    """What the Sultan has chosen so far. Candidates are numbered from 1."""

    taken: set[int]
    switched: set[int] = field(factory=set)


def _name(each: Candidate) -> str:
    if each.arrival is None:
        return spans.short(each.title, 20) or "(no name)"
    who, number = each.arrival.who, each.arrival.number
    return spans.short(who.name, 20) + (f" ×{number}" if number > 1 else "")


def _kind(each: Candidate) -> str:
    """Nothing for a hero or a foe, since that follows the side."""
    return each.arrival.who.kind if each.arrival and not side_of(each.arrival.who.kind) else ""


class Arrivals(Modal[Literal["bring", "columns"]]):
    """Keeps `ticked` up to date, and answers with what to do next."""

    BINDINGS = [
        Binding("enter", "bring", priority=True),
        Binding("left,right", "switch", priority=True),
        Binding("tab", "columns", priority=True),
        Binding("escape", "dismiss"),
    ]

    def __init__(self, survey: Survey, ticked: Ticked, above: str) -> None:
        super().__init__(classes="dialog")
        self.survey, self.ticked, self.above = survey, ticked, above
        self.names = list(map(_name, survey.candidates))
        self.name_cells = max(map(cell_len, self.names))
        self.kind_cells = max(len(_kind(each)) for each in survey.candidates)
        places = range(len(self.names))
        self.options = TickList(*((self._row(at), at, at + 1 in ticked.taken) for at in places))
        self.about = Lines(self._about)
        self.search = TypeAhead()

    def compose(self) -> ComposeResult:
        columns = [("tab", "columns")] if self.survey.columns else []
        keys = [("space", "tick"), ("←→", "side"), *columns, ("enter", "bring")]
        with box("Who would arrive", *keys):
            yield Lines(self._above)
            yield self.options
            yield self.about

    def _row(self, at: int) -> Content:
        each = self.survey.candidates[at]
        line: Line = [(spans.fit(self.names[at], self.name_cells + 2), "")]
        if each.arrival is None:
            why = "cannot be read" if each.must_be_settled else "no character"
            return content([*line, (f"? {why}", "brass")])
        who = each.arrival.who
        side = other_side(who.side) if at + 1 in self.ticked.switched else who.side
        line.append((spans.fit(side, SIDE_CELLS), "accent" if side == HEROES else ""))
        stats = " ".join(map(str, who.stats.values()))
        line.append((f"{spans.fit(_kind(each), self.kind_cells)}  {stats}", "dim"))
        guesses = [*each.arrival.guesses, *(f"{slip.key} left out" for slip in each.arrival.slips)]
        if guesses := ["no character"] if each.cause else guesses:
            line.append((f"  ? {', '.join(guesses)}", "brass"))
        return content(line)

    def _above(self, cells: int) -> list[Line]:
        # Such a row may be far down the list, and Enter would leave it out unseen.
        unticked = sum(not each.is_taken for each in self.survey.candidates)
        first = [f"Djinn has left {plural(unticked, 'row')} unticked."] if unticked else []
        told = spans.short(" ".join(first + self.survey.warnings), MOST_WARNED * (cells - 10))
        warnings = spans.paragraph(told, cells, "brass")[:MOST_WARNED] if told else []
        return [*spans.paragraph(self.above, cells), *warnings, []]

    def _about(self, cells: int) -> list[Line]:
        if not any(each.cause for each in self.survey.candidates):
            return []
        cause = self.survey.candidates[self.options.highlighted or 0].cause
        return [[], *spans.paragraph(cause[:1].upper() + cause[1:], cells, "dim"), [], []][:3]

    @on(SelectionList.SelectionHighlighted)
    def _describe(self) -> None:
        self.about.redraw()

    @on(SelectionList.SelectedChanged)
    def _untick_the_unreadable(self) -> None:
        for at in self.options.selected:
            if self.survey.candidates[at].arrival is None:
                self.options.deselect(at)

    def on_key(self, event: events.Key) -> None:
        found = self.search.find(event, self.names, self.options.highlighted or 0)
        if found is not None and event.key != "space":
            self.options.highlighted = found

    def action_switch(self) -> None:
        at = self.options.highlighted or 0
        self.ticked.switched ^= {at + 1}
        self.options.replace_option_prompt_at_index(at, self._row(at))

    def _leave(self, then: Literal["bring", "columns"]) -> None:
        candidates = self.survey.candidates
        self.ticked.taken = {at + 1 for at in self.options.selected if candidates[at].arrival}
        self.dismiss(then)

    def action_bring(self) -> None:
        self._leave("bring")

    def action_columns(self) -> None:
        if self.survey.columns:
            self._leave("columns")
