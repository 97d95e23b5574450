"""A tale's foes: fitted to the heroes by the real odds."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from djinn_rules.core.table import HEROES, Combatant, Difficulty, Quest, Table
from djinn_rules.core.tale import Script
from djinn_rules.core.values import with_fields
from djinn_rules.games import game_of
from djinn_rules.odds.forecast import ROUGH_FIGHTS, Forecast, forecast, simulate
from djinn_rules.odds.sketch import finish
from djinn_rules.solo.quests import BRISK, CHANCES, TOLERANCE
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.script import SORTS
from djinn_rules.tales.stage import heroes_of

FIGHTS = 300  # For each try at fitting a foe to several heroes. A duel's odds are exact.
STEPS = 8
CONTEST_STEPS = 2  # So that a wit still out-riddles a dullard, and each has a road of their own.
TOUGHEST = 12


def outlook(
    table: Table, others: Iterable[Combatant], sort: Quest, fights: int = ROUGH_FIGHTS
) -> Forecast:
    game = game_of(table)
    cast = [evolve(who, id=number) for number, who in enumerate([*heroes_of(table), *others], 1)]
    trial = game.set_up(game.table(characters=tuple(cast), rules=table.rules), sort)
    sketch = game.sketch(trial, float)
    return finish(forecast(sketch) if len(cast) == 2 else simulate(sketch, fights))


def _neighbours(table: Table, foe: Combatant, sort: Quest) -> Iterator[Combatant]:
    game = game_of(table)
    for step in (-1, 1):
        for stat in dict.fromkeys(game.quests[sort]):
            if 1 <= foe.stats[stat] + step <= game.best_foe:
                yield with_fields(foe, {foe.serving_as(stat): foe.stats[stat] + step})
        if foe.kind == game.beast and sort == "battle" and 2 <= foe.limit + step <= TOUGHEST:
            yield evolve(foe, limit=foe.limit + step)
    if foe.kind != game.beast and sort == "battle":
        for armed in trials_of(table).otherwise_armed(foe):
            yield from (armed, *_neighbours(table, armed, sort))


def _fitted(table: Table, foe: Combatant, sort: Quest, wanted: float) -> Combatant:
    def judged(who: Combatant) -> tuple[float, Combatant]:
        odds = outlook(table, [who], sort, FIGHTS)
        drag = max(0.0, (odds.rounds or 1000) - BRISK) / 300
        return abs(odds.win.get(HEROES, 0) - wanted) + drag, who

    miss, foe = judged(foe)
    for _ in range(STEPS if sort == "battle" else CONTEST_STEPS):
        if miss <= TOLERANCE:
            break
        nearest = min(map(judged, _neighbours(table, foe, sort)), key=lambda pair: pair[0])
        if nearest[0] >= miss:
            break
        miss, foe = nearest
    return foe


def fit(
    table: Table, script: Script, cast: Sequence[Combatant], difficulty: Difficulty
) -> tuple[Combatant, ...]:
    """Once, at the outset, so that what the heroes gain and lose on the way moves the odds."""
    by_name = {who.name: evolve(who, auto=True) for who in cast}
    adversary = by_name.get(script.cast[script.adversary].name)
    if adversary and adversary.temperament == "wary":  # The last fight is fought to its end.
        by_name[adversary.name] = evolve(adversary, temperament="bold")
    choices = (choice for scene in script.scenes.values() for choice in scene.choices)
    meetings = dict.fromkeys((script.cast[c.foe].name, SORTS[c.way]) for c in choices if c.foe)
    # Battles come last, since a stat can serve two sorts and a battle has the most at stake.
    for name, sort in sorted(meetings, key=lambda meeting: meeting[1] == "battle"):
        by_name[name] = _fitted(table, by_name[name], sort, CHANCES[difficulty])
    return tuple(by_name.values())
