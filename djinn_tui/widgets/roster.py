"""Everyone at the table, and the timers that must never leave the Sultan's sight."""

from collections.abc import Collection
from typing import Any

from djinn_rules.djinn.model import ELEMENTS
from djinn_rules.table import HEROES, STANDING
from djinn_tui import ink, sheets
from djinn_tui.desk import Desk
from djinn_tui.ink import Line, cell_len
from djinn_tui.widgets.panel import Panel, section, titled, window

EMPTY = "Nobody is here yet. Press a to build a character, b for the bestiary, or I to import."


def _roll_call(names: list[str], letters: int) -> str:
    return ", ".join(ink.short(name, letters) for name in names) if letters else f"{len(names)}×"


def timer_lines(table: Any, in_sight: Collection[int], cells: int, most: int) -> list[Line]:
    """Recoveries not `in_sight`, countdowns and timed conditions, in `most` lines.

    Names grow shorter when there are many, and at last give way to counts, so no timer is cut.
    """
    recovering: dict[int, list[str]] = {}
    ending: dict[int, list[str]] = {}
    for who in table.characters:
        if who.id not in in_sight and (ends := getattr(who, "recovers_after_round", None)):
            recovering.setdefault(ends, []).append(who.name)
        for held in who.conditions:
            if held.ends_after_round is not None:
                name = f"{held.name} on {who.name}"
                ending.setdefault(held.ends_after_round, []).append(name)
    for timer in table.countdowns:
        name = timer.name + " (hidden)" * timer.hidden
        ending.setdefault(timer.ends_after_round, []).insert(0, name)
    lines: list[Line] = []
    for letters in (40, 20, 14, 10, 7, 0):
        parts: list[Line] = []
        for label, groups, role in (("Whole", recovering, "accent"), ("Ends", ending, "brass")):
            each = [
                [(f"R{ends}: ", role), (_roll_call(names, letters), "")]
                for ends, names in sorted(groups.items())
            ]
            parts.append([(f"{label} after ", "dim"), *ink.joined(each)] if each else [])
        lines = ink.wrap(ink.joined(parts, "   "), cells) if any(parts) else []
        if len(lines) <= most:
            break
    return lines[:most]


class Roster(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(self._lines, "roster", self._clicked, desk.move_selection)
        self.desk = desk
        self.shown: list[Any] = []
        self.boxed = True
        self.djinn = desk.table.game == "djinn"

    def _listed(self) -> list[Any]:
        """A lone pair of duellists is on the cards already."""
        listed = self.desk.table.listed
        return listed if self.djinn or len(listed) > 2 or not self.desk.pair[1] else []

    def _carded(self) -> set[int]:
        return set() if self.djinn else {who.id for who in self.desk.pair if who}

    def wanted_rows(self, spare: int) -> int:
        """Out of the rows shared with the log, which gives way when many timers run."""
        table = self.desk.table
        counting = sum(bool(getattr(who, "recovers_after_round", 0)) for who in table.characters)
        most = max(3, spare - 3 if counting > 4 else spare * 3 // 5)
        timed = table.countdowns or any(who.conditions for who in table.characters)
        everyone = {who.id for who in table.characters}
        rows = len(self._listed()) + (len(timer_lines(table, everyone, 76, 2)) if timed else 0)
        rows = rows if table.characters else 2
        return rows and min(most, rows + 1 + self.boxed + self.djinn)

    def _lines(self, cells: int, rows: int) -> list[Line]:
        desk, listed = self.desk, self._listed()
        inner, room = cells - (4 if self.boxed else 2), rows - 1 - self.boxed - self.djinn
        at = next((at for at, who in enumerate(listed) if who.id == desk.selected.id), 0)
        timers: list[Line] = []
        for kept in range(max(1, room)):
            self.shown = [listed[i] for i in window(len(listed), room - kept, at)]
            in_sight = self._carded() | {who.id for who in self.shown}
            timers = timer_lines(desk.table, in_sight, inner, max(1, room - bool(listed)))
            if len(timers) <= kept:
                break
        names = min(max([8, *(cell_len(who.name) for who in listed)]), max(19, inner - 62))
        harm = max([4, *(ink.width(sheets.pips(who)) for who in self.shown)])
        body = [self._heading(names, harm)] if self.djinn and listed else []
        body += [self._row(who, names, harm, inner) for who in self.shown] + timers
        body = body or ink.paragraph(EMPTY, inner, "dim")
        title = "Initiative order" if self.djinn and desk.table.running else "At the table"
        count = [(f"{at + 1} of {len(listed)} ↑↓", "dim")] if len(self.shown) < len(listed) else []
        return section(body, cells, rows, titled(title), count, self.boxed)

    def _heading(self, names: int, harm: int) -> Line:
        return [(" " * (7 + names) + "Fi Sa St Gl Wi  " + ink.fit("Hits", harm), "faint")]

    def _row(self, who: Any, names: int, harm: int, cells: int) -> Line:
        desk, table = self.desk, self.desk.table
        up = desk.next.who is not None and table.running and who.id == desk.next.who.id
        selected = who.id == desk.selected.id
        tone = "faint" if who.status not in STANDING else "accent" if who.side == HEROES else ""
        line: Line = [("▶ " if up else "▸ " if selected else "  ", "brass")]
        if self.djinn:
            line.append((f"{who.initiative if table.running else '':>2}  ", "dim"))
        line.append(
            (ink.fit(ink.short(who.name, names), names) + " ", f"{tone} bold" if up else tone)
        )
        if self.djinn:
            for element in ELEMENTS:
                score = who.element(element)
                line.append(
                    (f" {score or '-'} ", "" if score == getattr(who, element) else "accent")
                )
        else:
            line.append(("Str {strength} Sk {skill} Gr {grace}".format(**who.stats), "dim"))
        line += [(" " if self.djinn else "  ", ""), *ink.clip(sheets.pips(who), harm + 2)]
        line += ink.joined([self._state(who, up), sheets.notes(table, who)])
        while ink.width(line) > cells and (
            gaps := [n for n, s in enumerate(line) if s[0] == " · "]
        ):
            del line[gaps[-1] :]  # The least pressing notes come last.
        if ink.width(line) + cell_len(who.side) + 2 <= cells:
            line = ink.spread(line, [(who.side, "dim")], cells)
        return ink.tinted(ink.clip(line, cells), "chosen" if selected else "")

    def _state(self, who: Any, up: bool) -> Line:
        table = self.desk.table
        if self.djinn:
            return [(f"{table.actions_left} left", "brass")] if up and who.actions > 1 else []
        return sheets.recovery(table, who, " after R")

    def _clicked(self, _: int, y: int) -> None:
        row = y - 1 - self.djinn
        if 0 <= row < len(self.shown):
            self.desk.select(self.shown[row])
