"""What a wide terminal has room for: the forecast, the last dice, and the defeat table."""

from typing import Any

from djinn_rules.games import game_of
from djinn_rules.swordplay import chances
from djinn_rules.swordplay.model import RANKS
from djinn_tui import forecasts, ink, sheets
from djinn_tui.desk import Desk
from djinn_tui.ink import Line
from djinn_tui.widgets.dice import big_dice
from djinn_tui.widgets.panel import box, titled
from djinn_tui.widgets.prompt import DEFEAT_ROWS


def stat_pips(value: int, top: int) -> Line:
    ranked = [(f" {RANKS[value - 1]}", "dim")] if top == len(RANKS) else []
    return [("●" * value, "accent"), ("○" * (top - value), "faint"), *ranked]


def defeat_lines(desk: Desk) -> list[Line]:
    table = desk.table
    victor, loser = desk.pair
    odds = chances.defeat_table(table, victor, loser) if loser and desk.settings.odds else {}
    return [
        [
            (f"{total:<11}", "dim"),
            (f"{row:<12}", ""),
            (ink.percent(odds[row]) if odds else "", "accent"),
        ]
        for row, total in DEFEAT_ROWS.items()
    ]


def no_forecast(table: Any) -> str:
    if table.winner:
        return f"The {table.winner} have won."
    return "A forecast needs two sides. Press a or b at the table to add a foe."


def _forecast(desk: Desk, cells: int) -> list[Line]:
    if len(desk.table.standing_sides) < 2:
        return ink.paragraph(no_forecast(desk.table), cells, "dim")
    if desk.forecast is None or desk.run:
        return [[("Working it out…", "dim")]]
    return forecasts.forecast_lines(desk.forecast, cells, 3, most=5)


def sidebar(desk: Desk, cells: int, rows: int) -> list[Line]:
    inner, who = cells - 4, desk.selected
    facts = (fact for step in desk.recent(4) for fact in reversed(step.facts[-20:]))
    dice = big_dice(facts, inner) or [[], ink.centre([("No dice yet", "faint")], inner), [], []]
    parts = [("Last roll", dice)]
    if desk.table.game == "swordplay" and desk.table.battle:
        victor = f", for {ink.short(who.name, 12)}" if desk.pair[1] else ""
        parts.append((f"Defeat table{victor}", defeat_lines(desk)))
    if who:
        top = game_of(desk.table).top
        sheet = [
            [
                (f"{sheets.stat_name(who.kind, stat):<9}", "dim"),
                (f"{n} ", "bold"),
                *stat_pips(n, top),
            ]
            for stat, n in who.stats.items()
        ]
        parts.append((ink.short(who.name, inner - 2), sheet))
    if desk.settings.odds:
        parts.append(("Forecast", _forecast(desk, inner)))
    while len(parts) > 2 and sum(len(lines) + 2 for _, lines in parts) > rows:
        del parts[-2]
    drawn: list[Line] = []
    for at, (title, lines) in enumerate(parts, 1):
        height = rows - len(drawn) if at == len(parts) else len(lines) + 2
        drawn += box(lines, cells, height, titled(title))
    return drawn
