"""An encounter between a few while the rest look on: a single combat, or a race among friends."""

from collections.abc import Sequence

from attrs import evolve

from djinn_rules.core import roster
from djinn_rules.core.combatant import STANDING, Combatant
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.core.verdict import winner_of

RIVALS = "rivals"


def arrange(play: Play, named: Sequence[Combatant]) -> None:
    """Before an encounter starts, leave only the `named` at the table, on two sides or more.

    With nobody named, a race or a debate at a table of one side is between them all.
    """
    table = play.table
    if table.running:
        return
    able = [who for who in table.characters if who.status in STANDING]
    if not named and (table.battle or len(able) < 2):
        return
    cast = list({who.id: who for who in named or able}.values())
    for who in cast:
        if who not in able:
            raise Refusal(f"{who.name} is {who.state} and cannot take part.")
    if len(cast) < 2:
        raise Refusal("Name at least two to take part, or nobody for everyone.")
    if len({who.side for who in cast}) == 1:
        _make_rivals(play, cast)
    for who in table.characters:
        if named and who not in cast:
            roster.to_bench(play, evolve(play.now(who), watching=True))


def _make_rivals(play: Play, friends: Sequence[Combatant]) -> None:
    if play.table.battle:
        raise Refusal(
            "They are all on one side. Make it a race or a debate, or change someone's side."
        )
    taken = {who.side for who in play.table.everyone}
    names = (RIVALS, *(f"{RIVALS} {n}" for n in range(2, len(taken) + len(friends) + 1)))
    free = (side for side in names if side not in taken)
    for place, who in enumerate(friends):
        side = next(free) if place else who.side
        play.put(evolve(who, side=side, own_side=who.side))


def champion(table: Table) -> Combatant | None:
    """The one who has won a contest among friends, where a side's name would say nothing."""
    left = [who for who in table.characters if who.status in STANDING]
    return left[0] if winner_of(table) and len(left) == 1 and left[0].own_side else None


def make_up(play: Play) -> None:
    """Put rivals back on their own side."""
    for who in play.table.everyone:
        if who.own_side:
            play.put(evolve(who, side=who.own_side, own_side=""))


def onlookers(table: Table) -> list[Combatant]:
    """Those who are on the bench only until this encounter ends."""
    return [who for who in table.bench if who.watching]
