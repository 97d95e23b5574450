"""`djinn do` at a terminal: one line in, plain sentences out, which suits a screen reader."""

from contextlib import suppress

from djinn_rules.core.refusal import Refusal
from djinn_rules.odds.sketch import finish
from djinn_tui.background import jobs
from djinn_tui.cli import console
from djinn_tui.cli.interrupts import play_until_interrupted
from djinn_tui.commands.games import commands_of
from djinn_tui.commands.language.words import ROLL
from djinn_tui.commands.run import Run, parse
from djinn_tui.session import flow
from djinn_tui.session.game import Done, OpenGame
from djinn_tui.session.session import Session
from djinn_tui.text.markup.spans import percent
from djinn_tui.text.panels import forecasts


def carry_out(session: Session, line: str) -> list[Done]:
    """Digits are dice or a tale's choice, an empty line is the obvious thing."""
    if line.isdecimal() and session.next.needs == "choice" and not session.waiting:
        return flow.choose(session, int(line[:2]))
    if line and set(line) <= set("123456"):
        taken = []
        for at, face in enumerate(line):
            if at and not session.waiting:
                console.say(f"Dice left over and ignored: {line[at:]}.")
                break
            taken += flow.throw(session, face)
        return taken
    answer = parse(session.table, line) if line else flow.onward(session)
    if answer is None:
        return []
    command, digits = answer
    if command.paced and digits == ROLL and not session.waiting:
        run = Run(session.table, command)
        return [session.commit(play_until_interrupted(run))]
    return flow.answer(session, command, digits)


def _answer(session: Session, line: str, dice: bool) -> None:
    session.catch_up()
    game = session.game
    match line.lower():
        case "help" | "?":
            for entry in commands_of(game.table.game).values():
                console.say(f"{entry.usage}: {entry.about}")
            console.say("Also here: show, odds, help and quit. An empty line does the next thing,")
            console.say("and digits alone are real dice for it.")
        case "show":
            console.say_table(game.table)
        case "odds":
            result = finish(jobs.full_forecast(game.table))
            shares = ", ".join(f"{side} {percent(share)}" for side, share in result.win.items())
            console.say(f"{shares}; {forecasts.length(result.rounds)}; {result.difficulty}.")
        case _:
            for done in carry_out(session, line):
                console.say_done(done, dice)
            if notice := game.take_notice():
                console.say(notice)
            console.say_choices(game.table)
            console.say_next(session)


def converse(game: OpenGame, dice: bool) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401 (gives input() editing and history, where there is one)

    session = Session(game)
    console.say_table(game.table)
    console.say("Type a command, help or quit. Every step is saved.")
    console.say_next(session)
    while True:
        try:
            line = input("> ").strip()
            if line.lower() in ("quit", "exit", "q"):
                return None
            _answer(session, line, dice)
        except (EOFError, KeyboardInterrupt):
            return console.say("")
        except UnicodeDecodeError:
            console.say("That line is not valid text.", error=True)
        except Refusal as refusal:
            console.say(str(refusal), error=True)
