"""`djinn do` at a terminal: one line in, plain sentences out, which suits a screen reader."""

from contextlib import suppress

from djinn_rules.core.refusal import Refusal
from djinn_rules.odds.sketch import finish
from djinn_tui.background import jobs
from djinn_tui.cli import console
from djinn_tui.cli.interrupts import play_until_interrupted
from djinn_tui.commands.games import commands_of
from djinn_tui.session.game import OpenGame
from djinn_tui.session.next_move import next_move
from djinn_tui.text import forecasts
from djinn_tui.text.spans import percent


def _answer(game: OpenGame, line: str, dice: bool) -> None:
    game.refresh()
    match line.lower():
        case "help" | "?":
            for entry in commands_of(game.table.game).values():
                console.say(f"{entry.usage}: {entry.about}")
            console.say("Also here: show, odds, help and quit. An empty line does the next thing.")
        case "show":
            console.say_table(game.table)
        case "odds":
            result = finish(jobs.full_forecast(game.table))
            shares = ", ".join(f"{side} {percent(share)}" for side, share in result.win.items())
            console.say(f"{shares}; {forecasts.length(result.rounds)}; {result.difficulty}.")
        case _:
            if command := line or next_move(game.table).command:
                console.say_done(game.do_line(str(command), play_until_interrupted), dice)
            if notice := game.take_notice():
                console.say(notice)
            console.say_choices(game.table)
            console.say_next(game.table)


def converse(game: OpenGame, dice: bool) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401 (gives input() editing and history, where there is one)

    console.say_table(game.table)
    console.say("Type a command, help or quit. Every step is saved.")
    console.say_next(game.table)
    while True:
        try:
            line = input("> ").strip()
            if line.lower() in ("quit", "exit", "q"):
                return None
            _answer(game, line, dice)
        except (EOFError, KeyboardInterrupt):
            return console.say("")
        except UnicodeDecodeError:
            console.say("That line is not valid text.", error=True)
        except Refusal as refusal:
            console.say(str(refusal), error=True)
