"""Dialogs for tales. The telling is imported on first use, to keep it out of the launch."""

from functools import partial

from djinn_rules.games import game_of
from djinn_tui.commands.tales import BeginTale, Choose
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.screens.table.desk import Act, Desk
from djinn_tui.ui.widgets.choices import difficulty_field
from djinn_tui.ui.widgets.fields import Choice


def begin(desk: Desk) -> None:
    from djinn_tui.library.tales import tales

    scripts, mistakes = tales(game_of(desk.table))
    goals = {"": "One of those that you have heard least."} | {s.title: s.goal for s in scripts}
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


def choose(desk: Desk) -> None:
    from djinn_tui.text.tales import choices

    items: list[Item[Act]] = [
        Item(text, partial(desk.do, Choose(number)), terms)
        for number, (text, terms) in enumerate(choices(desk.table), 1)
    ]
    desk.menu("What do you do?", items)
