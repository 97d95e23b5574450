"""Everyone at the table, a line each, and the timers that must never leave the Sultan's sight."""

from collections.abc import Sequence

from djinn_rules.core.combatant import STANDING, Combatant
from djinn_rules.core.table import HEROES, Table
from djinn_tui.text.games.views import view_of
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line, Span, cell_len
from djinn_tui.text.markup.styles import Style, mixed
from djinn_tui.text.panels import sheets

SELECTED = "»"
NAMES = 16  # Cells that a name always gets, if it needs them.
TIMER = 18
INDENT = 5  # Of a row's second line, which is two cells further in than the name.
MOST_FALLEN = 30  # More names than any line has room for.
FEW = 2  # The most bearers of one condition who are named among the timers.
NEAR = 4  # The fallen who are named before the selected one, in a line that is cut.


def tone(who: Combatant) -> Style:
    if who.status not in STANDING:
        return "faint"
    return "accent" if who.side == HEROES else ""


class Columns:
    """The roster's widths. A column that nobody uses takes no room."""

    def __init__(self, table: Table, cells: int, coloured: bool = True) -> None:
        self.table, self.cells, self.view = table, cells, view_of(table)
        cast = table.everyone
        longest = max([4, *(cell_len(who.name) for who in cast)])
        self.names = min(longest, max(NAMES, (cells - 46) // 2))
        self.pips = min(8, max([4, *(self.view.room(who) for who in cast)]))
        recovering = any(who.harm and table.rounds_to_recover(who) for who in cast)
        self.timer = TIMER if recovering else 0
        # Colour tells two sides apart, and so does the list's order in a game with no turns.
        others = {who.side for who in table.characters} - {HEROES}
        self.sides = len(others) > 1 or (not coloured and table.actor is not None)

    def heading(self) -> Line:
        before, after = self.view.heading(self.table)
        return [(" " * (5 + len(before) + self.names) + after, "faint")] if after else []

    def _marks(self, who: Combatant, up: bool, selected: bool) -> Line:
        """The selection has a column to itself, so that it never rests on colour alone."""
        turn: Span = ("✓ " if sheets.acted(self.table, who) else "  ", "dim")
        return [(SELECTED if selected else " ", "brass bold"), ("▶ ", "brass") if up else turn]

    def _numbers(self, who: Combatant, up: bool, selected: bool) -> Line:
        table = self.table
        before, after = self.view.columns(table, who)
        name = spans.fit(spans.short(who.name, self.names), self.names + 2)
        role: Style = "faint" if table.benched(who) else tone(who)
        return [
            *self._marks(who, up, selected),
            *before,
            (name, mixed(role, "bold") if up else role),
            *after,
            *spans.clip(sheets.pips(table, who), self.pips + 1),
        ]

    def _notes(self, who: Combatant, brief: bool = False) -> list[Line]:
        side = sheets.allegiance(self.table, who, always=self.sides)
        return list(filter(None, (*sheets.notes(self.table, who, brief=brief), side)))

    def _laid_out(self, who: Combatant, numbers: Line, may_wrap: bool) -> list[Line]:
        """The roomiest layout in which all fits."""
        recovery = sheets.recovery(self.table, who)
        line = [*numbers, *spans.clip(recovery, self.timer)]
        stance = sheets.status(self.table, who) or sheets.aim(self.table, who, self.names)
        notes, brief = self._notes(who), self._notes(who, brief=True)
        in_column = spans.clip(stance, max(self.names + 4, spans.width(stance) + 1))
        tight = line if recovery else numbers  # With no count, its column is free.
        for whole in (
            [*line, *in_column, *spans.joined(notes)],
            [*line, *spans.joined([stance, *notes])],
            [*line, *spans.joined([stance, *brief])],
            [*tight, *spans.joined([stance, *brief])],
        ):
            if spans.width(whole) <= self.cells:
                return [whole]
        pressing = [note for note in notes if not _is_minor(note)]
        minor = [note for note in notes if _is_minor(note)]
        indent = INDENT + len(self.view.heading(self.table)[0])
        room, below = self.cells - spans.width(tight), self.cells - indent
        if not may_wrap or spans.width(spans.joined(pressing)) > below:
            pressing = [note for note in brief if not _is_minor(note)]
        if not (may_wrap and pressing):
            return [[*tight, *_as_many([stance, *minor, *pressing], room)]]
        return [
            [*tight, *_as_many([stance, *minor], room)],
            [(" " * indent, ""), *_as_many(pressing, below)],
        ]

    def rows(self, who: Combatant, up: bool, selected: bool, may_wrap: bool) -> list[Line]:
        """One line, or two if `may_wrap` and conditions would push out the target or the gear."""
        lines = self._laid_out(who, self._numbers(who, up, selected), may_wrap)
        if not selected:
            return lines
        return [spans.tinted(spans.clip(line, self.cells), "chosen") for line in lines]


def _is_minor(note: Line) -> bool:
    """Whether a note is only gear, a side or a target, which are dim."""
    _, style = note[0]
    return style == "dim"


def _as_many(parts: Sequence[Line], cells: int) -> Line:
    """Those that do not fit are counted, unless they are only gear or a target."""
    parts, more = [part for part in parts if part], 0

    def line() -> Line:
        return [*spans.joined(parts), (f" & {more} more" if more else "", "accent")]

    while len(parts) > 1 and spans.width(line()) > cells:
        if not _is_minor(parts.pop()):
            more += 1
    return line()


def fallen_line(
    table: Table, fallen: Sequence[Combatant], selected: Combatant | None, cells: int
) -> Line:
    """All the fallen in one line: with their fates if those fit, and always with the selected."""

    def line(shown: Sequence[Combatant], fates: bool) -> Line:
        names = (_fallen_name(table, who, who is selected, fates) for who in shown)
        more = f" and {len(fallen) - len(shown)} more" if len(shown) < len(fallen) else ""
        return [("   Down: ", "dim"), *spans.joined(names, ", "), (more, "dim")]

    if spans.width(whole := line(fallen, fates=True)) <= cells:
        return whole
    at = next((at for at, who in enumerate(fallen) if who is selected), 0)
    shown = list(fallen[max(0, at - NEAR) :][:MOST_FALLEN])
    while len(shown) > 1 and spans.width(line(shown, fates=False)) > cells:
        shown.pop(0 if shown[-1] is selected else -1)
    return spans.clip(line(shown, fates=False), cells)


def _fallen_name(table: Table, who: Combatant, selected: bool, with_fate: bool) -> Line:
    fate = (
        f" ({sheets.state(table, who)})" if (with_fate or selected) and who.status != "out" else ""
    )
    name: Line = [
        (spans.short(who.name, 24), "accent" if who.side == HEROES else "dim"),
        (fate, "faint"),
    ]
    return spans.tinted([(SELECTED, "brass bold"), *name], "chosen") if selected else name


def _roll_call(names: list[str], letters: int) -> str:
    return ", ".join(spans.short(name, letters) for name in names) if letters else f"{len(names)}×"


def _in_brief(table: Table, group: list[Combatant]) -> list[str]:
    """Those who share a condition: a few by name, and more as their side or their number."""
    if len(group) <= FEW:
        return [who.name for who in group]
    side = group[0].side
    whole_side = group == [who for who in table.characters if who.side == side]
    return [side if whole_side else f"{len(group)} of them"]


def timer_lines(table: Table, crowded: bool, cells: int, most: int) -> list[Line]:
    """Countdowns in `most` lines, with everyone's own timers if the roster is `crowded`.

    Names grow shorter when there are many, and at last give way to counts, so no timer is cut.
    """
    recovering: dict[int, list[str]] = {}
    ending: dict[int, list[str]] = {}
    for timer in table.countdowns:
        name = sheets.name_and_secrecy(timer)
        ending.setdefault(table.left_on(timer), []).append(name)
    bearers: dict[tuple[int, str], list[Combatant]] = {}
    for who in table.characters if crowded else ():
        if left := table.rounds_to_recover(who):
            recovering.setdefault(left, []).append(who.name)
        for held in who.conditions:
            if left := table.left_on(held):
                bearers.setdefault((left, held.name), []).append(who)
    for (left, name), group in bearers.items():
        ending.setdefault(left, []).extend(f"{name} on {whom}" for whom in _in_brief(table, group))
    badged: list[tuple[dict[int, list[str]], Style]] = [(recovering, "timer"), (ending, "badge")]
    lines: list[Line] = []
    for letters in (40, 20, 14, 10, 7, 0):
        parts: list[Line] = [
            [(f" {left} left ", role), (f" {_roll_call(names, letters)}", "")]
            for groups, role in badged
            for left, names in sorted(groups.items())
        ]
        lines = spans.wrap(spans.joined(parts, "  "), cells) if parts else []
        if len(lines) <= most:
            break
    return lines[:most]
