"""Keys and dialogs for tales."""

from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.games import game_of
from djinn_rules.tales.memory import endings_seen
from djinn_tui.commands.verbs.tales import BeginTale, FightOn
from djinn_tui.library.tales import tales
from djinn_tui.session.session import Session
from djinn_tui.text.markup.keys import keyed
from djinn_tui.text.panels.tales import choices
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.widgets.choices import difficulty_field
from djinn_tui.ui.widgets.fields import Picker


def begin(ctx: Context) -> None:
    if ctx.table.in_tale:
        raise Refusal(keyed("A tale is being told. Finish it first, or give it up with <S>."))
    scripts, mistakes = tales(game_of(ctx.table))
    goals = {"": "One of those that you have heard least."}
    for script in scripts:
        goals[script.title] = script.goal
        if seen := listing(endings_seen(ctx.table, script)):
            goals[script.title] += f" Endings so far: {seen}."
    difficulty = difficulty_field(ctx.table.difficulty or "fair", tale=True)
    title: Picker[str] = Picker(
        "Tale", goals, name=lambda title: title or "any", hint=lambda: goals[title.value]
    )
    ctx.dialogs.fill_in(
        "A new tale",
        [title, difficulty],
        lambda: BeginTale(difficulty.value, title.value),
        ctx.do,
        lambda: [[(mistake, "bad")] for mistake in mistakes[:1]],
    )


def has_runners(session: Session) -> bool:
    """Whether every foe of a solo fight has run, so that the heroes may win it or give chase."""
    return session.decision is not None and session.decision.matter == "runner"


def give_chase(ctx: Context) -> None:
    if not has_runners(ctx.session):
        raise Refusal("A chase is for a tale or a quest in which every foe has run.")
    ctx.autoplay.play(FightOn())


def light(ctx: Context, step: int) -> None:
    """Space only moves the light, so that one press too many while reading chooses nothing."""
    count, lit = max(1, len(choices(ctx.table))), ctx.reading.lit
    if lit:
        ctx.reading.lit = (lit + step - 1) % count + 1
    else:
        ctx.reading.lit = 1 if step > 0 else count
