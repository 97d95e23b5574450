"""Ending an encounter or a story, and the question that guards a live fight."""

from functools import partial

from djinn_rules import prepared
from djinn_rules.core import story as stories
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Prepared
from djinn_rules.core.refusal import listing
from djinn_rules.core.roster import split_number
from djinn_rules.core.table import FOES, HEROES, Table
from djinn_rules.core.values import fold
from djinn_rules.core.verdict import engaged, routed, verdict
from djinn_rules.games import game_of
from djinn_rules.tales.state import tales_of
from djinn_tui.commands.verbs.plans import GoTo, PressOn
from djinn_tui.commands.verbs.table import Bench, End, EndStory
from djinn_tui.library.bestiary import bestiary
from djinn_tui.ui.dialogs.item import Act, Item, do_nothing
from djinn_tui.ui.screens.table.context import Context


def _undecided(table: Table) -> bool:
    if table.self_played:  # Even with the heroes away, since ending it would count as a loss.
        return table.running and verdict(table) is None
    return engaged(table)


def unless_a_slip(ctx: Context, title: str, cost: str, act: Act) -> None:
    if _undecided(ctx.table):
        items: list[Item[Act]] = [Item("No, fight on", do_nothing), Item("Yes", act)]
        ctx.dialogs.menu(title, items, f"The fight is still on. {cost}")
    else:
        act()


def _named_survivors(table: Table) -> list[Combatant]:
    """The foes who might be kept. Bandit 3 and a plain Guard are not worth a question."""
    foes = [who for who in table.characters if not who.is_hero and who.status != "slain"]
    staying = stories.staying(table)
    foes = [who for who in foes if split_number(who.name)[0] == who.name and who not in staying]
    if not foes or all(who.side != HEROES for who in table.everyone):
        return []
    game = game_of(table)
    stock = {*game.kinds, *(fold(beast.who.name) for beast in bestiary(game).values())}
    return [who for who in foes if fold(who.name) not in stock]


def _press_on(ctx: Context, plan: str, kept: tuple[Combatant, ...]) -> None:
    if kept:
        ctx.do(Bench(kept))
    ctx.do(PressOn(plan))


def offer(ctx: Context, winner: str = "") -> None:
    """With nothing to choose between, the encounter just ends. Solo play keeps its own course."""
    table = ctx.table
    if table.running and not table.self_played and routed(table):
        winner = HEROES  # They hold the field, as they do when they press on from it.
    end = partial(End, winner=winner)
    items: list[Item[Act]] = [Item("End the encounter, and rest", partial(ctx.do, end()))]
    if table.running and not table.is_solo:
        survivors = _named_survivors(table)
        groups: list[tuple[Combatant, ...]] = [(who,) for who in survivors]
        if len(survivors) > 1:
            groups.insert(0, tuple(survivors))
        keeps = {f"{listing(who.name for who in kept)} on the bench": kept for kept in groups}
        if (
            prepared.may_press_on(table)
            and (plan := prepared.unplayed(table))
            and plan.brings_someone
        ):
            onward = partial(_press_on, ctx, plan.name)
            items.append(Item(f"Press on into {plan.name}, with no rest", partial(onward, ())))
            items += [Item(f"Press on, with {k}", partial(onward, keeps[k])) for k in keeps]
        items += [Item(f"Keep {k}, and end", partial(ctx.do, end(keeps[k]))) for k in keeps]
    if len(items) > 1:
        names = listing(who.name for who in stories.staying(table))
        ctx.dialogs.menu("The encounter is over", items, names and f"Back to the bench: {names}.")
    else:
        ctx.do(end())


def _leave_unfought(ctx: Context, plan: Prepared) -> None:
    items: list[Item[Act]] = [
        Item("No, stay here", do_nothing),
        Item(f"Yes, go on to {plan.name}", partial(ctx.do, GoTo(plan.name))),
    ]
    ctx.dialogs.menu("Leave this scene with no fight?", items, "Its foes are sent away.")


def encounter(ctx: Context) -> None:
    table, title = ctx.table, "End the encounter?"
    if not table.running and table.present and table.scene and (plan := prepared.unplayed(table)):
        _leave_unfought(ctx, plan)
    elif table.self_played:
        unless_a_slip(ctx, title, "It will count as lost.", partial(offer, ctx))
    elif _undecided(table):
        items: list[Item[Act]] = [
            Item("No, fight on", do_nothing),
            Item("Yes", partial(offer, ctx)),
        ]
        sides = [side for side in (HEROES, FOES) if side in table.standing_sides]
        items += [Item(f"The {side} have won", partial(offer, ctx, side)) for side in sides]
        ctx.dialogs.menu(title, items, "The fight is still on. Ending it sends the foes away.")
    else:
        offer(ctx)


def story(ctx: Context) -> None:
    cost = "Ending it sends the foes away, and heals everyone."
    end = partial(ctx.do, EndStory())
    if ctx.table.in_tale:
        items: list[Item[Act]] = [Item("No, go on with it", do_nothing), Item("Yes", end)]
        noun = tales_of(ctx.table).noun
        ctx.dialogs.menu(
            f"Give up the {noun}?", items, f"To rest, just quit: the {noun} will wait."
        )
    else:
        unless_a_slip(ctx, "End the story?", cost, end)
