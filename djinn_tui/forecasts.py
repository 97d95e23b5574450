"""Odds put together for people and for programs."""

from fractions import Fraction
from math import ceil
from typing import Any

from djinn_rules.djinn import chances as djinn_chances
from djinn_rules.games import game_of
from djinn_rules.odds.duel import Duel, duel
from djinn_rules.odds.forecast import Forecast, forecast, simulate
from djinn_rules.odds.sketch import Work, finish
from djinn_rules.roster import need_two
from djinn_rules.swordplay import blows, tactics
from djinn_rules.table import HEROES, Table, changed
from djinn_tui.ink import Line, bar, fit, paragraph, percent, short, spread

BLOCKS = " ▁▂▃▄▅▆▇█"


def duel_of(table: Table[Any], who: Any, foe: Any, exact: bool = False) -> Work[Duel]:
    need_two(who, foe)
    return duel(game_of(table).sketch(table, Fraction if exact else float, (who, foe)))


def forecast_of(table: Table[Any]) -> Work[Forecast]:
    return forecast(game_of(table).sketch(table, float))


def danger(table: Table[Any], foes: list[Any]) -> Work[Forecast | None]:
    """A quick forecast of the present heroes, rested, against `foes`."""
    game = game_of(table)
    heroes = [game.rested(who) for who in table.characters if who.side == HEROES]
    if not any(who.status == "fighting" for who in heroes):
        return None
    cast = tuple(changed(who, id=number) for number, who in enumerate([*heroes, *foes], 1))
    trial = game.table(characters=cast, rules=table.rules)
    return (yield from simulate(game.sketch(trial, float), 600))


def attack_chance(table: Any, who: Any, foe: Any) -> Fraction:
    """Of `who`'s next attack."""
    if table.game == "djinn":
        return djinn_chances.attack(table, who, foe)
    open_ = blows.when_free(table, who).scratchable(foe)
    return tactics.best_blow(table, who, foe)[0].gives * open_


def duel_json(table: Table[Any], who: Any, foe: Any) -> dict[str, str | None]:
    odds = finish(duel_of(table, who, foe, exact=True))
    fields = {"attack": attack_chance(table, who, foe), **odds._asdict()}
    return {key: None if value is None else str(value) for key, value in fields.items()}


def forecast_json(result: Forecast) -> dict[str, Any]:
    def rounded(shares: dict[str, float]) -> dict[str, float]:
        return {name: round(share, 12) for name, share in shares.items()}

    return {
        "win": rounded(result.win),
        "stalemate": round(result.stalemate, 12) or 0,
        "rounds": None if result.rounds is None else round(result.rounds, 10),
        "exact": not result.margin,
        "margin": result.margin,
        "difficulty": result.difficulty,
        "down": rounded(result.down),
        "slain": rounded(result.slain),
    }


def method(result: Forecast) -> str:
    return f"simulated, ±{100 * result.margin:.2g}%" if result.margin else "exact"


def length(rounds: float | None) -> str:
    return (
        "may never end"
        if rounds is None
        else f"about {max(1, round(rounds))} round" + "s" * (rounds >= 1.5)
    )


def chart(lengths: list[float], cells: int, rows: int) -> list[Line]:
    """Columns for the chance of ending in each round, up to where nearly all fights have."""
    total, last, covered = sum(lengths), 0, 0.0
    while covered < 0.97 * total:
        covered, last = covered + lengths[last], last + 1
    if not last or cells < 12:
        return []
    step = ceil(last / cells)
    bins = [sum(lengths[at : at + step]) for at in range(0, last, step)]
    wide = max(1, min(4, cells // len(bins)))
    heights = [round(8 * rows * share / max(bins)) for share in bins]
    lines: list[Line] = [
        [("".join(BLOCKS[max(0, min(8, h - 8 * row))] * wide for h in heights), "accent")]
        for row in reversed(range(rows))
    ]
    axis = spread(
        [("1", "dim")], [(f"{len(bins) * step} rounds", "dim")], max(12, len(bins) * wide)
    )
    return [*lines, axis]


def forecast_lines(result: Forecast, cells: int, chart_rows: int, most: int = 99) -> list[Line]:
    names = min(20, max(10, cells // 3))
    lines: list[Line] = [
        spread([(result.difficulty.capitalize(), "brass bold")], [(method(result), "dim")], cells)
    ]
    shares = result.win | ({"stalemate": result.stalemate} if result.stalemate else {})
    for side, share in list(shares.items())[:most]:
        role = "good" if side == result.ours else "bad"
        meter = bar(share, min(40, cells - names - 6), role)
        lines.append([(fit(side, names) + " ", ""), *meter, (fit(percent(share), 5, True), "bold")])
    for name, down in list(result.down.items())[:most]:
        slain = f", slain {percent(result.slain[name])}" if any(result.slain.values()) else ""
        lines.append(
            [(fit(short(name, names), names) + " ", ""), (f"down {percent(down)}{slain}", "dim")]
        )
    lines += paragraph(
        length(result.rounds).capitalize() + " to go" * bool(result.rounds), cells, "dim"
    )
    return lines + (chart(result.lengths, cells, chart_rows) if chart_rows else [])
