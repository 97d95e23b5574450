"""The players' view laid out for a terminal."""

from collections.abc import Sequence

from djinn_tui.text import spans
from djinn_tui.text.projection import Die, Figure, PlayersView
from djinn_tui.text.spans import Line, cell_len
from djinn_tui.text.styles import Style, mixed

PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def _tone(who: Figure) -> Style:
    if not who.standing:
        return "faint"
    return "accent" if who.hero else ""


def _row(who: Figure, up: bool, names: int, cells: int) -> Line:
    pips = [
        (" ".join(text) + " " if set(text) <= {"●", "○"} and text else text, role)
        for text, role in who.pips
    ]
    row: Line = [
        ("▶ " if up else "  ", "brass"),
        (spans.fit(spans.short(who.name, names), names) + "  ", mixed(_tone(who), "bold")),
        *spans.clip(pips, max(9, spans.width(pips))),
        *spans.joined([who.recovery, *who.notes]),
    ]
    return spans.tinted(spans.clip(row, cells), "chosen") if up else row


def cast(view: PlayersView, cells: int, most: int) -> list[Line]:
    """The characters and the countdowns in `most` lines. A crowd is cut round whoever acts."""
    listed = list(view.cast)
    due = spans.joined([(t.name, "brass"), (f" {t.left} left", "bold")] for t in view.countdowns)
    timers = spans.wrap(due, cells)[: max(3, most - len(listed))] if due else []
    room = most - len(timers)
    if len(listed) > room:
        room -= 1
        timers = [[(f"  and {len(listed) - room} more", "dim")], *timers]
        if not view.turn:  # The hurt come first, since theirs are the timers to watch.
            listed.sort(key=lambda who: (not who.recovers_in, not who.hero))
    at = next((at for at, who in enumerate(listed) if who.name == view.turn), 0)
    first = max(0, min(at - room // 2, len(listed) - room))
    names = min(max([10, *(cell_len(who.name) for who in listed)]), max(24, cells - 56))
    gap: list[Line] = [[]] if 2 * len(listed) < room else []
    rows = (_row(who, who.name == view.turn, names, cells) for who in listed[first : first + room])
    lines = [*gap, *(line for row in rows for line in (row, *gap))]
    if not listed:
        lines = [[("Waiting for the Sultan.", "dim")]]
    return lines + timers


def _big_dice(dice: Sequence[Die], cells: int) -> list[Line]:
    """The last roll's dice, large enough to read across a table."""
    shown = dice[-max(1, (cells + 2) // 9) :]
    rows = [
        spans.joined(
            ([(f" {PIPS[die.face][y]} ", mixed(die.colour, "face"))] for die in shown), "  "
        )
        for y in range(3)
    ]
    captions = (spans.clip(spans.centre([(spans.short(d.caption, 7), "dim")], 7), 7) for d in shown)
    return [spans.centre(line, cells) for line in (*rows, spans.joined(captions, "  "))]


def story(view: PlayersView, cells: int, rows: int) -> list[Line]:
    """The newest lines of the story, under the last roll if there is room for it."""
    above: list[Line] = [*_big_dice(view.dice, cells), []] if view.dice and rows >= 8 else []
    told = [row for line in view.story for row in spans.wrap(line, cells, 2)]
    return above + told[-max(1, rows - len(above)) :]
