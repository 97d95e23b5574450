"""The prompt: what Space does, which die to type, and the chances."""

from typing import Any

from djinn_rules.refusal import listing
from djinn_rules.swordplay import chances
from djinn_rules.swordplay.model import SwordTable
from djinn_tui import ink
from djinn_tui.desk import Desk
from djinn_tui.ink import Line, percent
from djinn_tui.language.call import Chances
from djinn_tui.obvious import in_words

OWNS = "'s "
DEFEAT_ROWS = {"slain": "4 or less", "wounded": "5 or 6", "spectacular": "7 or more"}


def _shortened(phrase: str, link: str) -> str:
    """Cut the name that a phrase begins with, and keep what it says of them."""
    name, link, rest = phrase.rpartition(link)
    return ink.short(name) + link + rest


def chances_line(odds: Chances) -> Line:
    return ink.joined(
        [(f"{_shortened(what, ' ')} ", "dim"), (percent(p), "accent")] for what, p in odds.items()
    )


def _roll_line(desk: Desk) -> Line:
    typed = [[(f"[{face}]", "white")] for face in (desk.draft.digits[-8:] if desk.draft else "")]
    if not desk.roll.roll:
        return [("Space", "key"), (" does it", "dim")]
    asking = f" rolls{' the rest' if typed else ''}, or type {_shortened(desk.roll.roll, OWNS)}: "
    return [("Space", "key"), (asking, "dim"), *ink.joined([*typed, [("_", "brass bold")]], " ")]


def _defeat_line(desk: Desk, table: SwordTable) -> Line:
    """The defeat table, when this exchange could call for it."""
    who, foe = desk.next.who, desk.next.whom
    if desk.draft and "defeat table" in desk.roll.roll:
        rows = ([(f"{total} ", "dim"), (row, "")] for row, total in DEFEAT_ROWS.items())
        return [("Die + Skill: ", "dim"), *ink.joined(rows)]
    if desk.draft and desk.draft.command != desk.next.command:
        return []
    if not foe or not table.battle or not desk.settings.odds:
        return []
    for victor, loser in ((who, foe), (foe, who)):
        if victor is not loser and loser.scratches + 1 >= loser.limit and not table.armoured(loser):
            odds = chances_line(chances.defeat_table(table, victor, loser))
            return [(f"If {ink.short(loser.name, 16)} falls: ", "dim"), *odds]
    return []


def _aside(desk: Desk) -> Line:
    table: Any = desk.table
    if desk.message:
        return desk.message
    if table.fate_owed:
        return []
    if not table.running:
        rich = [who.name for who in table.characters if getattr(who, "experience", 0)]
        return [(f"{listing(rich, most=3)} can spend experience: press e.", "good")] if rich else []
    if isinstance(table, SwordTable):
        pair = [who.id for who in (desk.next.who, desk.next.whom) if who]
        idle = [ink.short(who.name, 14) for who in table.yet_to_attack() if who.id not in pair]
        waiting = [(f"Yet to attack: {listing(idle, most=4)}", "dim")] if idle else []
        return _defeat_line(desk, table) or waiting
    if desk.last and desk.last.outcome in ("granted", "back-handed"):
        return [("Press ", "dim"), ("g", "key"), (" for a ready effect of the wish.", "dim")]
    return []


def prompt_chances(desk: Desk) -> Line:
    return chances_line(desk.roll.chances) if desk.settings.odds and not desk.run else []


def prompt_lines(desk: Desk, cells: int) -> list[Line]:
    if desk.run:
        return [
            [("The app is playing.", "bold")],
            ink.keys(("esc", "stop here"), ("space", "skip to the end")),
        ]
    draft = desk.draft
    own = draft and draft.command != desk.next.command
    label = [(in_words(draft.command), "bold")] if draft and own else desk.next.label
    lines = [[(" Next ", "badge"), (" ", ""), *label], _roll_line(desk)]
    if desk.game.unsaved:
        cause = f" {desk.game.unsaved}. Retrying. Press W to save elsewhere."
        lines.append([(" NOT SAVED ", "alarm"), (cause, "bad")])
    return [row for line in (*lines, _aside(desk)) if line for row in ink.wrap(line, cells)][:7]
