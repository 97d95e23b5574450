"""Sending several to the bench, bringing several on, or revealing them, in one step (B5)."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from djinn_rules.core import backstage
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.games import game_of

Group = tuple[Combatant | str, ...]  # Characters, and whole sides by their names.


def _members(group: Group, pool: Sequence[Combatant], where: str) -> list[Combatant]:
    """Each once, in the order named. A side stands for those of it who are in the `pool`."""
    found: list[Combatant] = []
    for named in group:
        if not isinstance(named, str):
            found.append(named)
        elif side := [who for who in pool if who.side == named]:
            found += side
        else:
            raise Refusal(f"Nobody of the side {quoted(named)} is {where}.")
    return list({who.id: who for who in found}.values())


def bench(play: Play, group: Group) -> None:
    cast = _members(group, play.table.characters, "at the table")
    game_of(play.table).seating.bench(play, *cast)


def reveal(play: Play, group: Group) -> None:
    """With nobody named, all who are backstage. The hidden are revealed only by name."""
    waiting = backstage.waiting(play.table)
    if not group and not waiting:
        raise Refusal("Nobody is backstage. To reveal someone who is hidden, give their name.")
    backstage.reveal(play, _members(group, waiting, "backstage") if group else waiting)


def enter(play: Play, group: Group, hidden: bool = False) -> None:
    """The slain are left where they lie, unless they are named."""
    living = [who for who in play.table.bench if who.status != "slain"]
    cast = _members(group, living, "on the bench")
    bring_on(play, (evolve(who, hidden=who.hidden or hidden) for who in cast))


def bring_on(play: Play, cast: Iterable[Combatant]) -> None:
    """An onlooker joins the encounter like anyone at the table. The others will be back."""
    coming = [evolve(who, recurring=who.recurring or not who.watching) for who in cast]
    game_of(play.table).seating.enter(play, *coming)
