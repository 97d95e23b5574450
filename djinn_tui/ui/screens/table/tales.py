"""Keys and dialogs for tales."""

from functools import partial

from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.core.table import Table
from djinn_rules.games import game_of
from djinn_rules.sagas import picks, ploys
from djinn_rules.tales.memory import endings_seen
from djinn_rules.tales.saga import Gift
from djinn_rules.tales.state import tales_of
from djinn_tui.commands.run import preview
from djinn_tui.commands.verbs.sagas import BeginSaga, Retire
from djinn_tui.commands.verbs.tales import BeginTale, FightOn, TryWritten
from djinn_tui.library.sagas import plots
from djinn_tui.library.tales import tales
from djinn_tui.session.session import Session
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.keys import keyed
from djinn_tui.text.panels.sagas import ploy_terms
from djinn_tui.text.panels.tales import on_screen
from djinn_tui.ui.dialogs.item import Act, Item, do_nothing
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.widgets.choices import difficulty_field
from djinn_tui.ui.widgets.fields import Picker


def _need_none_running(table: Table) -> None:
    if table.in_tale:
        noun = tales_of(table).noun
        raise Refusal(keyed(f"A {noun} is being told. Finish it first, or give it up with <S>."))


def begin(ctx: Context) -> None:
    _need_none_running(ctx.table)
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


def begin_saga(ctx: Context) -> None:
    _need_none_running(ctx.table)
    goals = {"": "The one that you have gone longest without."}
    goals |= {plot.title: plot.goal for plot in plots(game_of(ctx.table))}
    difficulty = difficulty_field(ctx.table.difficulty or "fair", tale=True)
    title: Picker[str] = Picker(
        "Saga", goals, name=lambda title: title or "any", hint=lambda: goals[title.value]
    )
    ctx.dialogs.fill_in(
        "A new saga", [title, difficulty], lambda: BeginSaga(difficulty.value, title.value), ctx.do
    )


def retire(ctx: Context) -> None:
    preview(ctx.table, Retire())  # So that any refusal comes before the question.
    items: list[Item[Act]] = [Item("No", do_nothing), Item("Yes", partial(ctx.do, Retire()))]
    hint = "They leave the table, and will fight once for the hero of your next saga."
    ctx.dialogs.menu(f"Retire {picks.hero_of(ctx.table).name}?", items, hint)


def ploy_items(ctx: Context, gifts_only: bool = False) -> list[Item[Act]]:
    table = ctx.table
    return [
        Item(
            ploy.text,
            partial(ctx.do, TryWritten(ploy.number)),
            [(f"wins {spans.percent(ploys.prospect(table, ploy).win)}", "accent")],
            spans.plain(ploy_terms(table, ploy)),
        )
        for ploy in ploys.ploys(table)
        if isinstance(ploy.what, Gift) or not gifts_only
    ]


def spend_gift(ctx: Context) -> None:
    if not (items := ploy_items(ctx, gifts_only=True)):
        raise Refusal("You have no gift to spend just now. Gifts are for a saga's fights.")
    ctx.dialogs.menu("Spend a gift", items)


def has_runners(session: Session) -> bool:
    """Whether every foe of a solo fight has run, so that the heroes may win it or give chase."""
    return session.decision is not None and session.decision.matter == "runner"


def give_chase(ctx: Context) -> None:
    if not has_runners(ctx.session):
        raise Refusal("A chase is for a tale or a quest in which every foe has run.")
    ctx.autoplay.play(FightOn())


def light(ctx: Context, step: int) -> None:
    """Space only moves the light, so that one press too many while reading chooses nothing."""
    count, lit = max(1, len(on_screen(ctx.table))), ctx.reading.lit
    if lit:
        ctx.reading.lit = (lit + step - 1) % count + 1
    else:
        ctx.reading.lit = 1 if step > 0 else count
