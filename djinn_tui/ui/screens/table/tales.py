"""Dialogs for tales. The telling is imported on first use, to keep it out of the launch."""

from djinn_rules.core.refusal import listing
from djinn_rules.games import game_of
from djinn_tui.commands.tales import BeginTale
from djinn_tui.ui.screens.table.desk import Desk
from djinn_tui.ui.widgets.choices import difficulty_field
from djinn_tui.ui.widgets.fields import Choice


def begin(desk: Desk) -> None:
    from djinn_rules.tales.memory import endings_seen
    from djinn_tui.library.tales import tales

    scripts, mistakes = tales(game_of(desk.table))
    goals = {"": "One of those that you have heard least."}
    for script in scripts:
        seen = listing(endings_seen(desk.table, script))
        goals[script.title] = script.goal + f" Endings so far: {seen}." * bool(seen)
    difficulty = difficulty_field(desk.table.difficulty or "fair")
    title: Choice[str] = Choice(
        "Tale", goals, name=lambda title: title or "any", hint=lambda: goals[title.value]
    )
    desk.fill_in(
        "A new tale",
        [title, difficulty],
        lambda: BeginTale(difficulty.value, title.value),
        desk.do,
        lambda: [[(mistake, "bad")] for mistake in mistakes[:1]],
    )


def light(desk: Desk, step: int) -> None:
    """Space only moves the light, so that one press too many while reading chooses nothing."""
    from djinn_tui.text.tales import choices

    count, lit = len(choices(desk.table)), desk.reading.lit
    desk.reading.lit = (max(lit, step < 0) + step - 1) % max(1, count) + 1
