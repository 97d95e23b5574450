"""The prompt: what Space does, which die to type, and the chances."""

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.dice import Chances, NamedOutcome
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES, Table
from djinn_rules.core.verdict import winner_of
from djinn_rules.sagas import closing, ploys
from djinn_rules.tales import stunts
from djinn_rules.tales.state import tales_of
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.quests import SetOut
from djinn_tui.commands.verbs.sagas import BeginSaga
from djinn_tui.commands.verbs.table import End, Next, Return
from djinn_tui.commands.verbs.tales import Choose, FightOn, TryWritten
from djinn_tui.session.next_move import NextMove
from djinn_tui.session.session import Session
from djinn_tui.session.waits import Die, die_for
from djinn_tui.text.games.views import view_of
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.keys import key, keyed
from djinn_tui.text.markup.spans import Line, Span, percent, short
from djinn_tui.text.panels import tales

LONG_NAME = 20


def _bold(text: str) -> Line:
    return [(text, "bold")]


def _outcome(outcome: str | NamedOutcome) -> str:
    if isinstance(outcome, str):
        return outcome
    return f"{short(outcome.name, LONG_NAME)} {outcome.what}"


def announce(table: Table, command: Command) -> tuple[Line, Line]:
    """A command in words with any rule that hinders it, and what its dice must do."""
    label, needs = _in_words(table, command)
    if why := view_of(table).hindrance(table, command):
        return [*label, (f" ({why})", "bad")], needs
    return label, needs


def _in_words(table: Table, command: Command) -> tuple[Line, Line]:
    if own := view_of(table).announce(table, command):
        return own
    if isinstance(command, Choose):
        return tales.taken(table, command.number), []
    if isinstance(command, TryWritten):
        ploy = ploys.numbered(table, command.number)
        return _bold(ploy.text if ploy else stunts.numbered(table, command.number).stunt.text), []
    if isinstance(command, BeginSaga) and closing.can_retire(table):
        return [*_bold(command.prompt), (keyed(" (or <Q> retires your hero)"), "dim")], []
    if isinstance(command, Next):
        return _bold(f"Begin round {table.round + 1}"), []
    if isinstance(command, SetOut):
        words = command.prompt if table.encounters else "Begin a new story"
        return [*_bold(words), (f" ({table.difficulty})", "dim")], []
    names = {
        field: short(value.name if isinstance(value, Combatant) else str(value), 28)
        for field, value in command.arguments.items()
    }
    if command.verb == "test" and isinstance(command.arguments["who"], str):
        side, *asked = names.values()
        return _bold(f"Each of the {side} tests {' '.join(asked).title()}"), []
    return _bold(command.prompt.format(**names)), []


def next_up(table: Table, up: NextMove) -> tuple[Line, Line]:
    if isinstance(up.command, FightOn):
        return [*_bold("Fight on"), (" until there is something to decide", "dim")], []
    if up.needs == "choice":
        return _bold("Make your choice"), []
    if (command := up.rolls_like or up.command) is None:
        if loser := table.defeated:
            return _bold(f"Choose {short(loser.name)}'s fate"), []
        hero = "a new hero, to carry on" if table.is_solo else "a hero"
        return _bold(f"Add {'someone to fight' if up.needs == 'foe' else hero}"), []
    label, needs = announce(table, command)
    if isinstance(command, End) and table.self_played:
        ours = winner_of(table) == HEROES
        result: Span = ("You have won! ", "good") if ours else ("You have lost. ", "bad")
        return [
            *spans.tinted([result], "bold"),
            *_bold(
                f"Go on with the {tales_of(table).noun}"
                if table.in_tale
                else "See what comes of it"
            ),
        ], []
    if isinstance(command, End):
        won = f"Victory for the {winner_of(table)}! " if winner_of(table) else "Nobody is left. "
        return [(won, "good bold"), *label], needs
    if isinstance(up.command, Next) and any(c.hidden and table.is_up(c) for c in table.characters):
        way = (
            "hidden: <t> chooses a target"
            if table.actor
            else "someone hidden could act: select them"
        )
        return [*label, (keyed(f" ({way})"), "dim")], needs
    if isinstance(up.command, Return):
        return [*label, (keyed(" (or <E> ends the encounter)"), "dim")], needs
    return [*label, (" (app)" if up.move and up.move.by_app else "", "dim")], needs


def chances_line(odds: Chances, most: int | None = None) -> Line:
    return spans.joined(
        [(f"{_outcome(what)} ", "dim"), (percent(p), "accent")]
        for what, p in list(odds.items())[:most]
    )


def _roll_line(session: Session) -> Line:
    if session.die is None and isinstance(session.next.command, FightOn):
        return [(key("space"), "key"), (" does it, or type your next die", "dim")]
    return _asking_for(session.die)


def _asking_for(wanted: Die | None) -> Line:
    if wanted is None:
        return [(key("space"), "key"), (" does it", "dim")]
    typed: list[Line] = [[(f"[{face}]", "white")] for face in wanted.typed[-8:]]
    owed = wanted.owed
    die = f"{short(owed.who.name, LONG_NAME)}'s {owed.die}" if owed else wanted.name
    asking = f" rolls{' the rest' if typed else ''}, or type {die}: "
    return [
        (key("space"), "key"),
        (asking, "dim"),
        *spans.joined([*typed, [("_", "brass bold")]], " "),
    ]


def leaving_lines(table: Table, command: Command, most: int | None, cells: int) -> list[Line]:
    """The whole prompt, while a flight or a yielding waits to be confirmed."""
    label, _ = announce(table, command)
    if command.arguments.get("when"):
        label.append((" in the next round, having fought in this one", ""))
    chances: Chances = {}
    try:
        die = die_for(table, command)
        how, chances = _asking_for(die), die.chances if die else {}
    except Refusal as refusal:
        how = [(refusal.cause, "bad")]
    arrows = "↑↓" if (key("up"), key("down")) == ("Up", "Down") else f"{key('up')} {key('down')}"
    ways = spans.keys((arrows, "someone else"), (key("escape"), "nobody"))
    lines: list[Line] = [[(" Who? ", "timer"), (" ", ""), *label], how, ways]
    rule = spans.rule([], chances_line(chances, most), cells)
    return [rule, *(row for line in lines for row in spans.wrap(line, cells))]


def prompt_lines(session: Session, message: Line, advice: Line, cells: int) -> list[Line]:
    table = session.table
    if session.run:
        return [
            _bold("The app is playing."),
            spans.keys((key("escape"), "stop"), (key("space"), "skip ahead")),
        ]
    if session.waiting and session.die:
        label, needs = announce(table, session.die.deed)
    else:
        label, needs = next_up(table, session.next)
    lines: list[Line] = [[(" Next ", "badge"), (" ", ""), *label]]
    if needs and spans.width(lines[0]) + spans.width(needs) + 2 <= cells:
        lines[0] += [(": ", ""), *needs]
    elif needs:
        lines.append([("Needs ", "dim"), *needs])
    lines.append(_roll_line(session))
    if session.game.unsaved:
        cause = f" {session.game.unsaved}. Retrying. Press {key('W')} to save elsewhere."
        lines.append([(" NOT SAVED ", "alarm"), (cause, "bad")])
    aside = view_of(table).aside(table, session)
    lines.append(message or (aside if session.waiting else advice or aside))
    return [row for line in lines if line for row in spans.wrap(line, cells)][:7]
