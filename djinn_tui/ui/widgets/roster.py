"""The characters: a line each, or two cards face to face."""

from itertools import groupby

from textual import events
from textual.geometry import Region
from textual.message import Message

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import plural
from djinn_rules.tales import stage
from djinn_tui.session.session import Session
from djinn_tui.text.games.views import view_of
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.keys import keyed
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.markup.styles import mixed
from djinn_tui.text.panels import sheets
from djinn_tui.text.panels.roster import SELECTED, Columns, fallen_line, tone
from djinn_tui.ui.themes import content
from djinn_tui.ui.widgets.lines import Lines

EMPTY = (
    "Nobody is here yet. Press <a> to build a character, <b> for the bestiary, or <I> to import."
)


def most_rows(height: int) -> int:
    """That the roster has on a screen of that height, as app.tcss says."""
    return height * 45 // 100


class Picked(Message):
    def __init__(self, who: Combatant) -> None:
        super().__init__()
        self.who = who


class Roster(Lines):
    """A row for each character, but one for all the fallen."""

    def __init__(self, session: Session) -> None:
        super().__init__(self._lines)
        self.session = session
        self.in_line: list[list[Combatant]] = []  # Who is in each line, as last drawn.

    def _is_down(self, who: Combatant) -> bool:
        table = self.session.table
        return table.has_fallen(who) and not table.benched(who)

    def _rows(self) -> list[list[Combatant]]:
        """Who is in each row."""
        rows = []
        for down, group in groupby(self.session.listed, self._is_down):
            cast = list(group)
            rows += [cast] if down else [[who] for who in cast]
        return rows

    def _lines(self, cells: int) -> list[Line]:
        table, up, selected = self.session.table, self.session.next.who, self.session.selected
        if selected is None:
            self.in_line = []
            return spans.paragraph(keyed(EMPTY), cells, "dim")
        columns, rows = Columns(table, cells, not self.app.no_color), self._rows()
        spare = most_rows(self.app.size.height) - len(rows)
        lines: list[Line] = []
        self.in_line = []
        for row in rows:
            who = row[0]
            if self._is_down(who):
                own = [fallen_line(table, row, selected, cells)]
            else:
                own = columns.rows(who, who is up, who is selected, may_wrap=spare > 0)
            spare -= len(own) - 1
            lines += own
            self.in_line += [row] * len(own)
        return lines

    def bench(self, cells: int) -> list[Line]:
        """For under a duel's cards, in one line."""
        table, selected = self.session.table, self.session.selected
        names: list[Line] = [
            [(f"{SELECTED} {who.name}", "brass") if who is selected else (who.name, "dim")]
            for who in sorted(stage.bench_apart(table), key=lambda who: who is not selected)
        ]
        return [spans.clip([("On the bench: ", "faint"), *spans.joined(names)], cells)]

    def heading(self, cells: int) -> list[Line]:
        line = Columns(self.session.table, self.cells or cells).heading()
        return [line] if line and self.session.table.characters else []

    def redraw(self) -> None:
        super().redraw()
        if (selected := self.session.selected) and self.max_scroll_y:
            at = next((at for at, row in enumerate(self.in_line) if selected in row), 0)
            self.scroll_to_region(
                Region(0, at - 1, 1, 3), animate=False, force=True, immediate=True
            )

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        """Each click on the row of the fallen selects the next of them."""
        selected = self.session.selected
        for row in self.in_line[event.row : event.row + 1]:
            at = next((at for at, who in enumerate(row) if who is selected), -1)
            self.post_message(Picked(row[(at + 1) % len(row)]))


class Card(Lines):
    """One of a duel's two fighters."""

    def __init__(self, session: Session, place: int) -> None:
        super().__init__(self._lines, classes="panel")
        self.session, self.place = session, place
        self.titled_as: Line = []

    def _lines(self, cells: int) -> list[Line]:
        table = self.session.table
        if len(table.characters) != 2:
            return []
        who, foe = table.characters[self.place], table.characters[1 - self.place]
        selected = who is self.session.selected
        name = (spans.short(who.name, cells - 8), mixed(tone(who) or "text", "bold"))
        title: Line = [(f"{SELECTED} " if selected else "", "brass"), name]
        if sheets.acted(table, who):
            title.append((" ✓", "dim"))
        if title != self.titled_as:
            self.titled_as, self.border_title = title, content(title)
            self.set_class(selected, "-selected")
        blows = plural(0, sheets.blow(table)).split()[1].capitalize()
        pips = [(spans.fit(blows, 10), "dim"), *sheets.pips(table, who)]
        standing = [pips, sheets.recovery(table, who)]
        stats = list(view_of(table).card_stats(table))
        parts = sheets.status(table, who), *sheets.notes(table, who), sheets.allegiance(table, who)
        notes = spans.clip(spans.joined(parts), cells)
        return [spans.joined(standing, " "), *sheets.stat_lines(table, who, foe, stats), notes]

    def on_click(self, event: events.Click) -> None:
        self.post_message(Picked(self.session.table.characters[self.place]))
