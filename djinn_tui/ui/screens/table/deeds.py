"""Saying yes to the players: a bonus, a stunt, and the list of all that someone can do."""

from collections.abc import Sequence
from functools import partial

from djinn_rules.core.combatant import BONUS, Combatant
from djinn_rules.core.play import Move
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.stunt import PRIZES, Idea, Prize
from djinn_rules.games import game_of
from djinn_rules.tales import stunts
from djinn_rules.tales.state import tales_of
from djinn_tui.commands.games import game_commands
from djinn_tui.commands.run import preview
from djinn_tui.commands.verbs.improvising import GiveBonus, Pass, TryStunt
from djinn_tui.commands.verbs.tales import TryWritten
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import courses, deed_list, prompt, sheets
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.dialogs.menu import Menu
from djinn_tui.ui.screens.table import tales
from djinn_tui.ui.screens.table.character_dialogs import who_field
from djinn_tui.ui.screens.table.context import Context, Send, nobody_yet
from djinn_tui.ui.screens.table.prompt import Question
from djinn_tui.ui.widgets.fields import Picker

WORDS_FOR_PRIZES: dict[Prize | None, str] = {"harm": "harm", "stall": "stall", None: "the story"}


def begin_bonus(ctx: Context, sign: int) -> None:
    """Ask at the prompt for the digit."""

    def lines(_cells: int) -> list[Line]:
        line: Line = [
            (f"{spans.short(ctx.who.name)}'s next roll: ", "bold"),
            ("+_" if sign > 0 else "−_", "brass bold"),
            ("  Type 1 to 3, or 0 for none.", "dim"),
        ]
        return [line]

    def give(amount: int) -> None:
        BONUS.check(amount, "A bonus")
        ctx.do(GiveBonus(ctx.who, amount), stay=True)

    def answer(typed: str) -> Act | None:
        return partial(give, sign * int(typed)) if typed.isdecimal() else None

    if ctx.session.selected is None:
        raise nobody_yet()
    ctx.prompt.question = Question(lines, answer)


def try_written(ctx: Context, number: int) -> None:
    ctx.do(TryWritten(number))


def _written(ctx: Context) -> list[Item[Act]]:
    """The stunts that are written for this fight."""
    items: list[Item[Act]] = [
        Item(
            opening.stunt.text,
            partial(try_written, ctx, opening.number),
            [(spans.percent(opening.chance), "accent")],
            spans.plain(courses.terms(ctx.table, opening)),
        )
        for opening in stunts.openings(ctx.table)
    ]
    return items + tales.ploy_items(ctx)


def _only_written(ctx: Context) -> bool:
    """With no Sultan to name a price, a stunt of one's own would be a free blow."""
    return ctx.table.self_played and tales_of(ctx.table).stakes is not None


def stunt(ctx: Context) -> None:
    items = _written(ctx)
    if _only_written(ctx):
        ctx.dialogs.menu("Stunts", items, empty="This fight has none left to try.")
    elif items:
        ctx.dialogs.menu("Stunts", [*items, Item("Stunt of your own", partial(own_stunt, ctx))])
    else:
        own_stunt(ctx)


def own_stunt(ctx: Context) -> None:
    table, who, game = ctx.table, ctx.who, game_of(ctx.table)
    others = [other for other in table.characters if other is not who and other.status != "slain"]
    if not others:
        raise Refusal("A stunt needs someone to try it on.")
    foe = who_field("On", others, ctx.session.opponent)
    ideas = game.stunts.ideas(table, who, foe.value)
    idea: Picker[Idea] = Picker(
        "Like", ideas, name=lambda idea: idea.title, hint="A start. Change any of it below."
    )
    stat = Picker("With", game.stats, idea.value.stunt.stat, key="stat")
    against = Picker("Against", game.stats, idea.value.stunt.against)
    prize: Picker[Prize | None] = Picker(
        "For",
        (*PRIZES, None),
        idea.value.stunt.prize,
        name=WORDS_FOR_PRIZES.__getitem__,
        hint=lambda: deed_list.prize_means(table, prize.value),
    )

    def follow_idea() -> None:
        stat.follow(idea.value.stunt.stat, anyway=True)
        against.follow(idea.value.stunt.against, anyway=True)
        prize.follow(idea.value.stunt.prize, anyway=True)

    idea.then = follow_idea
    ctx.form(
        f"{who.name} tries a stunt",
        [idea, stat, foe, against, prize],
        lambda: TryStunt(who, stat.value, foe.value, against.value, prize.value),
        odds=True,
    )


def _item(ctx: Context, move: Move, take_up: Send) -> Item[Act] | None:
    table = ctx.table
    command = game_commands(table).for_move(move)
    try:
        chances = preview(table, command).chances
    except Refusal:
        return None
    note = prompt.chances_line(chances, 0 if ctx.services.settings.odds == "off" else 1)
    do = partial(take_up, command)
    about = deed_list.about(table, move)
    return Item(deed_list.title(move), do, note, about, folded=deed_list.is_folded(move))


def every_deed(ctx: Context, more: Sequence[Item[Act]] = (), take_up: Send | None = None) -> None:
    """List what the selected character can do now.

    A game may add `more` folded deeds, and `take_up` the chosen one to ask about it.
    """
    table, who = ctx.table, ctx.who
    moves = list(game_of(table).open_deeds(table, who, ctx.session.opponent))
    moves.sort(key=deed_list.rank)
    may_stunt = any(move.verb == "stunt" for move in moves)
    own_stunts = may_stunt and not _only_written(ctx)
    offered = (move for move in moves if own_stunts or move.verb != "stunt")
    items = list(filter(None, (_item(ctx, move, take_up or ctx.do) for move in offered)))
    if may_stunt:
        items += _written(ctx)
    if own_stunts:
        own = "Choose the two stats, and what it wins."
        items.append(Item("Stunt of your own", partial(own_stunt, ctx), about=own, folded=True))
    items += (item._replace(folded=True) for item in more)
    title, above = f"What {who.name} can do", _why_few(ctx, who)
    ctx.dialogs.choose(partial(Menu, title, items, above, "Nothing now.", "More, by house rules"))


def _why_few(ctx: Context, who: Combatant) -> str:
    table = ctx.table
    if state := spans.plain(sheets.status(table, who)):
        return f"{who.name} is {state}."
    if not table.running:
        return "No encounter is running, so there are no blows to strike."
    if table.has_acted(who):
        return f"{who.name} has acted in this round."
    return "" if table.is_up(who) else f"It is not {who.name}'s turn."


def attack(ctx: Context) -> None:
    move = Move("attack", ctx.who, ctx.session.opponent)
    ctx.do(game_commands(ctx.table).for_move(move))


def pass_up(ctx: Context) -> None:
    ctx.do(Pass(ctx.who))
