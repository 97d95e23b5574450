"""Odds in words and charts."""

from math import ceil

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import plural
from djinn_rules.core.table import Table
from djinn_rules.core.verdict import winner_of
from djinn_rules.odds.advice import Advice
from djinn_rules.odds.forecast import Forecast
from djinn_tui.background.jobs import Matchup
from djinn_tui.text.games.views import view_of
from djinn_tui.text.markup.keys import keyed
from djinn_tui.text.markup.spans import (
    Line,
    bar,
    fit,
    joined,
    paragraph,
    percent,
    short,
    spread,
    titled,
)
from djinn_tui.text.markup.styles import Style

BLOCKS = " ▁▂▃▄▅▆▇█"
WORTH_RUNNING = 0.05  # The gain in chance at which quiet odds speak up.


def method(result: Forecast) -> str:
    return f"simulated, within {100 * result.margin:.2g}%" if result.margin else "exact"


def length(rounds: float | None) -> str:
    return "may never end" if rounds is None else f"about {plural(max(1, round(rounds)), 'round')}"


def headline(result: Forecast) -> Line:
    if result.stalemate > 0.5:
        return [("a stalemate", "dim")]
    share = percent(result.win[result.ours], roughly=result.margin > 0)
    return [(f"{short(result.ours, 10)} win ", "dim"), (share, "accent")]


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
        style: Style = "good" if side == result.ours else "bad"
        meter = bar(share, min(40, cells - names - 6), style)
        lines.append(
            [(fit(side, names) + " ", ""), *meter, (fit(percent(share), 5, right=True), "bold")]
        )
    for name, down in list(result.down.items())[:most]:
        slain = f", slain {percent(result.slain[name])}" if any(result.slain.values()) else ""
        lines.append(
            [(fit(short(name, names), names) + " ", ""), (f"down {percent(down)}{slain}", "dim")]
        )
    to_go = " to go" if result.rounds else ""
    lines += paragraph(length(result.rounds).capitalize() + to_go, cells, "dim")
    return lines + (chart(result.lengths, cells, chart_rows) if chart_rows else [])


def no_forecast(table: Table) -> str:
    if winner_of(table):
        return f"The {winner_of(table)} have won."
    return keyed("A forecast needs two sides. Press <a> or <b> at the table to add a foe.")


def _running(odds: Matchup, who: Combatant, foe: Combatant) -> list[tuple[Combatant, float, float]]:
    """For each who might flee: their chances by staying and by running."""
    stays = ((who, odds.duel.win), (foe, odds.duel.lose))
    known = odds.by_running
    return [(c, float(stay), known[c.id]) for c, stay in stays if c.id in known]


def run_advice(odds: Matchup, who: Combatant, foe: Combatant) -> Line:
    """Advice to run, if that is much the better course. It has no figure, to suit quiet odds."""
    for runner, stay, run in _running(odds, who, foe):
        if run > stay + WORTH_RUNNING and not runner.auto:
            return [
                (f"One to one, {short(runner.name, 16)} does better to run and recover.", "good")
            ]
    return []


def matchup_lines(odds: Matchup, who: Combatant, foe: Combatant, alone: bool) -> list[Line]:
    """A pair's duel and their chances by running. If they are `alone`, the forecast is the duel."""
    duel, pair = odds.duel, f"{short(who.name, 16)} beats {short(foe.name, 16)}"
    rounds = length(None if duel.rounds is None else float(duel.rounds))
    first: Line = [
        (f"One to one, {pair} ", "dim"),
        (percent(duel.win), "accent"),
        (f" · {rounds}", "dim"),
    ]
    lines = [] if alone else [first]
    for runner, stay, run in _running(odds, who, foe):
        ways = (("fighting on", stay, run), ("running and returning", run, stay))
        each: list[Line] = [
            [(f"by {way} {percent(p)}", "good" if p > q else "dim")] for way, p, q in ways
        ]
        lines.append([(f"{short(runner.name, 16)} wins ", "dim"), *joined(each)])
    return lines


def advice_lines(table: Table, kind: str, advice: Advice, cells: int, full: bool) -> list[Line]:
    view = view_of(table)
    shares = {
        f"Gives a {view.blow}": advice.gives,
        f"Takes a {view.blow}": advice.takes,
        "Wins a duel": advice.wins,
    }
    lines = [titled(f"Against {advice.field}")]
    for label, share in shares.items():
        meter = bar(share, min(30, cells - 21))
        lines.append([(f"{label:<16}", "dim"), *meter, (f"{percent(share):>5}", "bold")])
    gains = [(view.stat_name(kind, stat), gain) for stat, gain in advice.gains.items()]
    best, most = gains[0] if gains else ("", 0.0)
    if most > 0:
        lines += [[], [("One more ", "dim"), (best, "good"), (" helps most.", "dim")]]
    return lines + [
        [(f"{stat:<10}", "dim"), (f"{gain:+6.1%} wins", "")] for stat, gain in gains if full
    ]


def band_in_words(size: int, result: Forecast) -> str:
    """Such as "5 are fair", or "1 is deadly" where even one is too many."""
    return f"{size} {'is' if size == 1 else 'are'} {result.difficulty}"
