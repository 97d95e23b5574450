"""Bands of foes whose number is left to the forecast, until their encounter is brought."""

from collections.abc import Callable, Mapping

from attrs import evolve

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Difficulty, Prepared
from djinn_rules.core.roster import split_number, with_number
from djinn_rules.core.table import HEROES, Table
from djinn_rules.games import game_of
from djinn_rules.odds import fitting
from djinn_rules.odds.sketch import Work

EASIEST_FIRST: tuple[Difficulty, ...] = ("easy", "fair", "deadly")


def mustered(plan: Prepared, sizes: Mapping[int, int]) -> Prepared:
    """The plan with so many of each band, by its model's id, and none of a band left unsaid."""
    models = {band.who_id for band in plan.bands}
    spare = max((who.id for who in plan.characters), default=0)
    cast: list[Combatant] = []
    for who in plan.characters:
        if who.id not in models:
            cast.append(who)
        for number in range(1, sizes.get(who.id, 0) + 1):
            spare += 1
            own = who.id if number == 1 else spare
            cast.append(evolve(who, id=own, name=with_number(split_number(who.name)[0], number)))
    return evolve(plan, characters=tuple(cast), bands=())


def _shared(models: list[int], more: int) -> dict[int, int]:
    """One of each band, and then `more`, dealt out in turn."""
    each, odd = divmod(more, len(models))
    return {model: 1 + each + (at < odd) for at, model in enumerate(models)}


def fitted(plan: Prepared, set_out: Callable[[Prepared], Table]) -> Work[Prepared]:
    """The plan with each band as large as its word asks, on the table that `set_out` makes.

    Bands with the same word grow together, and those with a harder word come on top of them.
    """
    sizes: dict[int, int] = {}
    for word in EASIEST_FIRST:
        if models := [band.who_id for band in plan.bands if band.difficulty == word]:
            sizes |= yield from _sizes(plan, sizes, models, word, set_out)
    return mustered(plan, sizes)


def _sizes(
    plan: Prepared,
    settled: dict[int, int],
    models: list[int],
    word: Difficulty,
    set_out: Callable[[Prepared], Table],
) -> Work[dict[int, int]]:
    def fight(size: int) -> Table:
        return set_out(mustered(plan, settled | _shared(models, size - 1)))

    least = fight(1)
    if HEROES not in least.standing_sides:
        return _shared(models, 0)
    sketch = game_of(least).sketch
    band = yield from fitting.nearest(lambda size: sketch(fight(size), float), word)
    return _shared(models, band.size - 1)
