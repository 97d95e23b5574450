"""What the command line prints for people."""

import io
import json
import sys
from collections.abc import Iterable, Mapping
from fractions import Fraction

import click
from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.table import Table
from djinn_rules.core.values import printable
from djinn_rules.core.verdict import winner_of
from djinn_rules.games import game_of
from djinn_rules.odds.forecast import TACTICS, Forecast
from djinn_rules.tales import stage
from djinn_tui.session.game import Done
from djinn_tui.session.session import Session
from djinn_tui.text.log import narration, rolls
from djinn_tui.text.markup.spans import ASCII, percent, plain
from djinn_tui.text.panels import courses, forecasts, prompt, sheets, tales

WORDS_FOR_SIGNS = {" → ": " -> ", "±": "+/-", "…": "..."}
HINTS = {"fate": "fate slay, fate wound or fate disarm", "choice": "choose and its number"}


def ready_streams() -> None:
    """A pipe gets UTF-8, since Windows would give it a code page in which names turn to ????.

    Signs and JSON then stay in ASCII, which survives a reader that does expect the code page.
    """
    narrow = "utf" not in (sys.stdout.encoding or "utf-8").lower()
    click.get_current_context().meta["narrow"] = narrow
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def plain_ascii() -> bool:
    context = click.get_current_context()
    return bool(context.find_root().params.get("ascii_only") or context.meta.get("narrow"))


def say(text: str, error: bool = False) -> None:
    """Everything for people goes through here, so no control code reaches the terminal."""
    if plain_ascii():
        for sign, words in WORDS_FOR_SIGNS.items():
            text = text.replace(sign, words)
        text = text.translate(ASCII)
    click.echo(printable(text), err=error)


def say_json(data: object) -> None:
    click.echo(json.dumps(data, ensure_ascii=plain_ascii()))


def say_done(done: Done, dice: bool = False) -> None:
    if done.travel:
        say(f"{'Undone' if done.travel == 'undo' else 'Redone'}: {done.step.command}")
    else:
        say_entries(narration.narrate(done.step, fold=not dice))


def say_entries(entries: Iterable[narration.Entry]) -> None:
    for entry in entries:
        say(plain(entry.line))
        for line in rolls.working(entry.fact):
            say(f"  {plain(line)}")


def say_choices(table: Table) -> None:
    for line in tales.in_sentences(table) if table.in_tale else ():
        say(line)
    for line in courses.in_sentences(table):
        say(line)
    for number, stunt in enumerate(courses.stunts_in_words(table), 1):
        if not table.self_played:
            say(f"try {number}: {stunt}")


def say_next(session: Session) -> None:
    """Say what the table waits for, and how to answer."""
    up, die, decision = session.next, session.die, session.decision
    if die and session.waiting:
        say(f"Type {die.name}. Enter rolls the rest.")
        return
    if decision and decision.matter == "effect":
        say(f"The wish may have an effect, such as: {decision.options[0].command}")
    label = ": ".join(plain(part) for part in prompt.next_up(session.table, up) if part)
    hint = HINTS.get(up.needs, "add NAME KIND")
    say(f"Next: {label}. " + (f"Enter runs: {up.command}" if up.command else f"Type {hint}."))


def say_table(table: Table) -> None:
    titles = (table.scene or table.title, game_of(table).title, sheets.heading(table))
    say(" · ".join(filter(None, titles)))
    for who in table.listed:
        turn = " It is their turn." if who is table.actor else ""
        say(sheets.describe(table, who) + turn)
    for who in stage.bench_apart(table):
        say(sheets.describe(table, who))
    for line in sheets.countdowns(table):
        say(f"Countdown: {plain(line)}.")
    for plan in table.prepared:
        say(f"Prepared: {plan.name}{' (played)' if plan.played else ''}.")
    if table.defeated:
        say(f"{table.defeated.name}'s fate is owed.")
    if winner_of(table):
        say(f"Victory for the {winner_of(table)}.")
    say_choices(table)
    if not table.everyone:
        say("Nobody is at the table yet. Add someone with: add NAME KIND")


def say_grid(title: str, header: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    edges = box.ASCII if plain_ascii() else box.ROUNDED
    grid = Grid(box=edges, header_style="bold")
    for name in header:
        grid.add_column(name, overflow="fold")
    for row in rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    say(title)
    Console().print(grid)


def say_duel(table: Table, who: Combatant, foe: Combatant, odds: Mapping[str, str | None]) -> None:
    labels = {"attack": f"One attack gives a {sheets.blow(table)}", "win": f"{who.name} wins"}
    labels |= {"lose": f"{foe.name} wins", "stalemate": "Stalemate"}
    rows = []
    for key, label in labels.items():
        exact = odds[key] or "0"
        rows.append((label, percent(Fraction(exact)), exact if len(exact) < 32 else "see --json"))
    say_grid(f"{who.name} against {foe.name}", ("Outcome", "Chance", "Exactly"), rows)
    rounds = odds["rounds"]
    say(f"Expect {float(Fraction(rounds)):.1f} rounds." if rounds else "It may never end.")


def say_forecast(result: Forecast) -> None:
    rows = [(f"Victory for the {side}", percent(share)) for side, share in result.win.items()]
    rows += [("Stalemate", percent(result.stalemate))] if result.stalemate else []
    for name, down in result.down.items():
        rows.append((f"{name} goes down", percent(down)))
        rows += [(f"{name} is slain", percent(result.slain[name]))] if result.slain[name] else []
    title = f"For the {result.ours} this is {result.difficulty} ({forecasts.method(result)})."
    say_grid(title, ("Outcome", "Chance"), rows)
    say(f"Length: {forecasts.length(result.rounds)}.")
    for line in forecasts.chart(result.lengths, 48, 3):
        say(plain(line))
    say(f"Tactics assumed: {TACTICS}")
