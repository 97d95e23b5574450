"""Dice large enough to read across a table."""

from collections.abc import Iterable

from djinn_rules.facts import Fact
from djinn_tui import ink
from djinn_tui.ink import Line

PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def big_dice(facts: Iterable[Fact], cells: int) -> list[Line]:
    """The dice of the first fact that has any, each with a caption."""
    rolls = next((fact.rolls for fact in facts if fact.rolls), ())
    shown = []
    for roll in rolls:
        colour = "red" if roll.how == "above" else "white"
        caption = roll.who if roll.how in ("low", "sum") else colour
        shown += [
            (face, colour, caption) for face in (roll.faces if roll.how == "sum" else [roll.die])
        ]
    shown = [die for die in shown if die[0] in PIPS][-max(1, (cells + 2) // 9) :]
    if not shown:
        return []
    rows = [
        ink.joined(([(f" {PIPS[face][y]} ", f"{colour} face")] for face, colour, _ in shown), "  ")
        for y in range(3)
    ]
    captions = (ink.clip(ink.centre([(ink.short(word, 7), "dim")], 7), 7) for _, _, word in shown)
    return [ink.centre(line, cells) for line in (*rows, ink.joined(captions, "  "))]
