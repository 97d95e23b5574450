"""The name by which the players know each character, which is fixed when they first see them."""

from collections import Counter

from attrs import evolve

from djinn_rules.core.backstage import in_sight
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.roster import name_key, split_number, with_number
from djinn_rules.core.table import HEROES, T, Table


def known_as(who: Combatant) -> str:
    """What the players call `who`. Their own side's names are no secret."""
    if who.side == HEROES:
        return who.alias or who.name
    return who.seen_as or who.alias or who.name


def _place(name: str) -> tuple[str, int]:
    """A name's family and its number in it. A plain Guard is the first of the guards."""
    stem, number = split_number(name)
    return name_key(stem), number or 1


def _counts_others(table: Table, who: Combatant) -> bool:
    """Whether the number in a name is a count of twins, unlike that of a lone Thief 40."""
    if who.alias:
        return False
    family, number = _place(who.name)
    earlier = (family, number - 1)
    given = table.numbered.get(family, 0) >= number - 1
    return given or any(_place(other.name) == earlier for other in table.everyone)


def _has_twins(table: Table, who: Combatant) -> bool:
    family, _ = _place(who.name)
    others = any(_place(c.name)[0] == family and c.id != who.id for c in table.everyone)
    return others or table.numbered.get(family, 0) > 1


def _at_first_sight(
    table: Table, who: Combatant, taken: set[tuple[str, int]], last: int, alone: bool
) -> str:
    """Their own name, unless it is in use or its number would betray twins who are unseen."""
    wanted = known_as(who)
    stem, _ = split_number(wanted)
    family, number = _place(wanted)
    skips_some = number > last + 1 and _counts_others(table, who)
    promises_more = number == 1 and _has_twins(table, who)
    if alone and not last and (skips_some or promises_more):
        return stem
    if skips_some or (family, number) in taken:
        return with_number(stem, last + 1)
    return wanted


def introduced(table: T) -> T:
    """The table, with a name fixed for each foe whom the players see for the first time."""
    new = [c for c in table.characters if in_sight(table, c) and not c.seen_as and c.side != HEROES]
    if not new:
        return table
    met = (c for c in table.everyone if c.seen_as or (c.side == HEROES and not c.hidden))
    taken = {_place(known_as(who)) for who in met}
    arriving = Counter(_place(known_as(who))[0] for who in new)
    numbers, names = dict(table.numbers_seen), {}
    for who in sorted(new, key=lambda who: _place(known_as(who))[1]):
        family, _ = _place(known_as(who))
        last = max([numbers.get(family, 0), *(n for other, n in taken if other == family)])
        name = names[who.id] = _at_first_sight(table, who, taken, last, arriving[family] == 1)
        taken.add(_place(name))
        if number := split_number(name)[1]:
            numbers[family] = max(last, number)
    cast = tuple(evolve(c, seen_as=names[c.id]) if c.id in names else c for c in table.everyone)
    return evolve(table, everyone=cast, numbers_seen=numbers)
