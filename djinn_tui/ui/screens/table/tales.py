"""Keys and dialogs for tales. The telling is imported on first use, to spare the launch."""

from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.games import game_of
from djinn_tui.commands.command import Command
from djinn_tui.commands.games import game_commands
from djinn_tui.commands.run import preview
from djinn_tui.commands.tales import BeginTale, Choose, FightOn
from djinn_tui.commands.words import ROLL, WAIT
from djinn_tui.ui.screens.table.base import TableBase
from djinn_tui.ui.widgets.choices import difficulty_field
from djinn_tui.ui.widgets.fields import Picker

MOVES_TO_A_DIE = 20


def begin(screen: TableBase) -> None:
    from djinn_rules.tales.memory import endings_seen
    from djinn_tui.library.tales import tales

    if screen.table.in_tale:
        raise Refusal("A tale is being told. Finish it first, or give it up with S.")
    scripts, mistakes = tales(game_of(screen.table))
    goals = {"": "One of those that you have heard least."}
    for script in scripts:
        seen = listing(endings_seen(screen.table, script))
        goals[script.title] = script.goal + f" Endings so far: {seen}." * bool(seen)
    difficulty = difficulty_field(screen.table.difficulty or "fair")
    title: Picker[str] = Picker(
        "Tale", goals, name=lambda title: title or "any", hint=lambda: goals[title.value]
    )
    screen.fill_in(
        "A new tale",
        [title, difficulty],
        lambda: BeginTale(difficulty.value, title.value),
        screen.do,
        lambda: [[(mistake, "bad")] for mistake in mistakes[:1]],
    )


def light(screen: TableBase, step: int) -> None:
    """Space only moves the light, so that one press too many while reading chooses nothing."""
    from djinn_tui.text.tales import choices

    count, lit = len(choices(screen.table)), screen.reading.lit
    screen.reading.lit = (max(lit, step < 0) + step - 1) % max(1, count) + 1


def choose(screen: TableBase, number: int) -> None:
    """A test that cannot fail does not wait for its die."""
    command = Choose(number)
    sure = preview(screen.table, command).chances.get("success") == 1
    screen.do(command, ROLL if sure else WAIT)


def by_hand(screen: TableBase) -> Command | None:
    """The move that a typed die is for, once those that need none have been played."""
    session = screen.session
    for _ in range(MOVES_TO_A_DIE):
        if not isinstance(session.next.command, FightOn) or not session.next.move:
            break
        book, table = game_commands(screen.table), screen.table
        chase = game_of(table).tactics.upcoming(table, True)
        if chase.verb == "chase" and not chase.by_app:  # As Space would.
            return book.for_move(chase)
        command = book.apps_move if session.next.move.by_app else session.next.rolls_like
        if session.roll.roll or command is None:
            return command
        session.do(command)
    return None
