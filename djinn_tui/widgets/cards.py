"""The pair face to face, and the bar of their odds."""

from typing import Any

from djinn_rules.swordplay import rolls
from djinn_rules.swordplay.model import Fighter
from djinn_tui import forecasts, ink, sheets
from djinn_tui.desk import Desk
from djinn_tui.ink import Line, percent
from djinn_tui.widgets.panel import box


def duel_bar(desk: Desk, cells: int) -> Line:
    (who, foe), odds = placed(desk), desk.duel
    if odds and who is not desk.pair[0]:
        odds = odds._replace(win=odds.lose, lose=odds.win)
    if not desk.settings.odds or not odds or not odds.win + odds.lose + odds.stalemate:
        return []
    if odds.stalemate > 0.999:
        return ink.centre([("Stalemate: neither can ever harm the other", "brass")], cells)
    left = [(f" {ink.short(who.name, cells // 5)} ", ""), (f"{percent(odds.win)} ", "accent bold")]
    right = [(f" {percent(odds.lose)}", "bad bold"), (f" {ink.short(foe.name, cells // 5)}", "")]
    stuck = f", stalemate {percent(odds.stalemate)}" if odds.stalemate else ""
    right.append(
        (f" · {forecasts.length(odds.rounds)}{stuck} " if odds.rounds != 0 else " ", "dim")
    )
    room = max(0, cells - ink.width(left) - ink.width(right))
    won = round(odds.win * room)
    return [*left, ("━" * won, "accent"), ("─" * (room - won), "bad"), *right]


def _stat(table: Any, who: Fighter, foe: Fighter | None, stat: str) -> Line:
    line = [
        (f"{sheets.stat_name(who.kind, stat)}\u00a0", "dim"),
        (str(rolls.rank(who, stat)), "bold"),
    ]
    for cause, amount in rolls.modifiers(table, who, stat, foe):
        text = f" {amount:+}".replace("-", "−") + f"\u00a0{ink.short(cause, 14)}"
        line.append((text, "good" if amount > 0 else "bad"))
    return line


def _advice(desk: Desk, who: Fighter) -> Line:
    if (
        not desk.settings.odds
        or not desk.duel
        or who.id not in desk.running_wins
        or not who.scratches
    ):
        return []
    stay = desk.duel.win if who is desk.pair[0] else desk.duel.lose
    run = desk.running_wins[who.id]
    roles = ("dim", "good") if run > stay + 0.005 else ("good", "dim")
    return [
        (f"Fight on {percent(stay)}", roles[0]),
        (" · ", "dim"),
        (f"run and return {percent(run)}", roles[1]),
    ]


def _card(
    desk: Desk, who: Fighter | None, foe: Fighter | None, cells: int, rows: int
) -> list[Line]:
    table, inner = desk.table, cells - 4
    if who is None:
        return box(ink.paragraph("Press a or b to add a fighter.", inner, "dim"), cells, rows, [])
    stats = (*table.contests, "grace") if table.battle else table.contests
    numbers = ink.wrap(ink.joined((_stat(table, who, foe, s) for s in stats), "  "), inner)
    numbers = [[(text.replace("\u00a0", " "), role) for text, role in line] for line in numbers]
    timer = sheets.recovery(table, who)
    lines = [
        [("Scratches ", "dim"), *sheets.pips(who)],
        [("Recovers  ", "dim"), *timer] if timer else [],
        _advice(desk, who),
    ]
    notes = sheets.notes(table, who, with_gear=False)
    lines = [*numbers, *filter(None, lines)]
    lines += ink.wrap(notes, inner)[: max(0, rows - 2 - len(lines))]
    selected = who.id == desk.selected.id
    title = [
        ("▸ " if selected else "", "brass"),
        (
            ink.short(who.name, cells - 12 - len(who.side[:12])),
            "brass bold" if selected else "bold",
        ),
    ]
    spent = ["attack spent"] if table.spent(who) and who.status == "fighting" else []
    foot = ink.joined([(word, "dim")] for word in (*sheets.gear(who), *spent))
    return box(
        lines, cells, rows, title, [(who.side, "faint")], foot, "brass" if selected else "edge"
    )


def placed(desk: Desk) -> tuple[Any, Any]:
    """Whoever was added first stands on the left, so that cards do not swap as turns pass."""
    who, foe = desk.pair
    return (foe, who) if foe and foe.id < who.id else (who, foe)


def cards(desk: Desk, cells: int, rows: int) -> list[Line]:
    left, right = placed(desk)
    half = (cells - 3) // 2
    pair = (
        _card(desk, left, right, half, rows - 1),
        _card(desk, right, left, cells - 3 - half, rows - 1),
    )
    middle = (rows - 1) // 2
    lines = [
        [*one, (" v " if y == middle else "   ", "brass bold"), *other]
        for y, (one, other) in enumerate(zip(*pair, strict=True))
    ]
    return [*lines, duel_bar(desk, cells)]
