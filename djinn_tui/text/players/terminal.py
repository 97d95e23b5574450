"""The players' view laid out for a terminal."""

from collections.abc import Iterable, Sequence

from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line, Span, cell_len
from djinn_tui.text.markup.styles import Style, mixed
from djinn_tui.text.players.projection import Figure, PlayersView, ShownDie
from djinn_tui.text.players.prose import ShownProse

FOR_THE_STORY = 4  # Spare rows that go to the story before the cast is spaced out.
DIE, CAPTION = 7, 16  # Cells for a large die, and the most for the name under it.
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


def _mark(who: Figure, up: bool) -> Span:
    if up:
        return "▶ ", "brass"
    return "✓ " if who.acted else "  ", "dim"


def _row(who: Figure, up: bool, names: int, cells: int) -> Line:
    pips = [
        (" ".join(text) + " " if set(text) <= {"●", "○"} and text else text, role)
        for text, role in who.pips
    ]
    row: Line = [
        _mark(who, up),
        (spans.fit(spans.short(who.name, names), names) + "  ", mixed(_tone(who), "bold")),
        *spans.clip(pips, max(9, spans.width(pips))),
        *spans.joined([who.recovery, *who.notes]),
    ]
    row = spans.clip(row, cells)
    return spans.tinted(row, "chosen") if up else row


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
    gap: list[Line] = [[]] if 2 * len(listed) + FOR_THE_STORY < room else []
    rows = (_row(who, who.name == view.turn, names, cells) for who in listed[first : first + room])
    lines = [*gap, *(line for row in rows for line in (row, *gap))]
    if not listed:
        lines = [[("Waiting for the Sultan.", "dim")]]
    return lines + timers


def _big_dice(dice: Sequence[ShownDie], cells: int) -> list[Line]:
    """The last roll's dice, large enough to read across a table."""
    shown = dice[-max(1, (cells + 2) // (DIE + 2)) :]
    longest = max(cell_len(die.caption) for die in shown)
    each = max(DIE, min(longest, CAPTION, (cells + 2) // len(shown) - 2))

    def row(parts: Iterable[Span]) -> Line:
        columns = (spans.clip(spans.centre([part], each), each) for part in parts)
        return spans.centre(spans.joined(columns, "  "), cells)

    faces = (
        row((f" {PIPS[die.face][y]} ", mixed(die.colour, "face")) for die in shown)
        for y in range(3)
    )
    return [*faces, row((spans.short(die.caption, each), "dim") for die in shown)]


def story(view: PlayersView, cells: int, rows: int) -> list[Line]:
    """The newest sentences that fit whole, under the last roll if there is room for it."""
    above: list[Line] = [*_big_dice(view.dice, cells), []] if view.dice and rows >= 8 else []
    room = max(1, rows - len(above))
    told: list[Line] = []
    for sentence in reversed(view.story):
        wrapped = spans.wrap(sentence, cells, 2)
        if told and len(told) + len(wrapped) > room:
            break
        told = [*wrapped, *told]
    return above + told[-room:]  # Of one sentence that is too long, the end gives the result.


def _stacked(blocks: Iterable[list[Line]], spaced: bool) -> list[Line]:
    gap: list[Line] = [[]] if spaced else []
    return [row for block in blocks if block for row in (*gap, *block)][len(gap) :]


def prose(shown: ShownProse, cells: int, rows: int) -> list[list[Line]]:
    """All but the title, in as many parts as it takes to fit each in `rows`."""
    choices: list[Line] = []
    for number, words in enumerate(shown.choices, 1):
        # In a fight a digit is a die, so a stunt has no number.
        mark: Span = (" - ", "brass") if shown.beside_fight else (f" {number} ", "badge")
        choices += spans.wrap([mark, (f" {words}", "bold")], cells, 4)
    blocks = [
        spans.paragraph(f"Goal: {shown.goal}", cells, "brass") if shown.goal else [],
        *(spans.wrap(line, cells) for line in shown.paragraphs),
        spans.paragraph(shown.ending, cells, "brass bold") if shown.ending else [],
        choices,
        spans.paragraph("The story goes on…", cells, "dim") if shown.more else [],
    ]
    spaced = not shown.beside_fight  # There it is set close, to leave the fighters their rows.
    parts: list[list[Line]] = [[]]
    for block in blocks:
        for start in range(0, len(block), rows):
            piece = block[start : start + rows]
            if len(joined := _stacked([parts[-1], piece], spaced)) <= rows:
                parts[-1] = joined
            else:
                parts.append(piece)
    return parts
