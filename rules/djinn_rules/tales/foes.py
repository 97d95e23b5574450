"""A tale's foes: fitted to the heroes by the real odds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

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
from djinn_rules.tales.stage import HENCHMEN, heroes_of

FIGHTS = 300  # For each try at a fit, with three fighters. More get fewer, and a duel is exact.
STEPS = 8
CONTEST_STEPS = 2  # So that a wit still out-riddles a dullard, and each has a road of their own.
TOUGHEST = 12
SWING = 2.5  # What an ally does to the odds of a fight, and a henchman undoes.


def outlook(
    table: Table, others: Iterable[Combatant], sort: Quest, fights: int = ROUGH_FIGHTS
) -> Forecast:
    game = game_of(table)
    cast = [evolve(who, id=number) for number, who in enumerate([*heroes_of(table), *others], 1)]
    trial = game.encounters.set_up(game.table(characters=tuple(cast), rules=table.rules), sort)
    sketch = game.odds.sketch(trial, float)
    return finish(forecast(sketch) if len(cast) == 2 else simulate(sketch, 3 * fights // len(cast)))


def _neighbours(table: Table, foe: Combatant, sort: Quest) -> Iterator[Combatant]:
    game = game_of(table)
    for step in (-1, 1):
        for stat in dict.fromkeys(game.quests[sort]):
            if 1 <= foe.stats[stat] + step <= game.best_foe:
                yield with_fields(foe, {foe.serving_as(stat): foe.stats[stat] + step})
        if foe.kind == game.beast and sort == "battle" and 2 <= foe.limit + step <= TOUGHEST:
            yield evolve(foe, limit=foe.limit + step)
    if sort == "battle":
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


def _second(table: Table, who: Combatant, foe: Combatant, side: str, even: float) -> Combatant:
    """Weakened until they only swing the odds, since a full equal would settle the fight."""
    odds = even / (1 - even) * (SWING if side == HEROES else 1 / SWING)
    wanted, stats = odds / (1 + odds), game_of(table).quests["battle"]
    # No ally runs off, or slays in the heroes' name.
    who = evolve(who, side=side, temperament="bold" if side == HEROES else who.temperament)
    tried = []
    while True:
        pair = [foe, who if side == HEROES else evolve(who, side=foe.side)]
        over = outlook(table, pair, "battle", FIGHTS).win.get(HEROES, 0) - wanted
        tried.append((abs(over), who))
        # The first stat is the attack, without which they could only stand there.
        spare = [stat for stat in stats if who.stats[stat] > (2 if stat == stats[0] else 1)]
        if not spare or (over <= 0) == (side == HEROES):
            return min(tried, key=lambda each: each[0])[1]
        best = max(spare, key=who.stats.__getitem__)
        who = with_fields(who, {who.serving_as(best): who.stats[best] - 1})


def _seconds(
    table: Table, script: Script, cast: Mapping[str, Combatant], even: float
) -> Iterator[Combatant]:
    """Allies and henchmen, judged by the last fight of the tale."""
    fights = [c for scene in script.scenes.values() for c in scene.choices if c.way == "fight"]
    roles = {(thing.ally, HEROES) for thing in script.things.values() if thing.ally}
    roles |= {(key, HENCHMEN) for choice in fights for key in choice.joins.values()}
    roles |= {(c.foe, HENCHMEN) for c in fights if cast[c.foe].temperament == "wary"}
    for key, side in sorted(roles) if fights else ():
        yield _second(table, cast[key], cast[fights[-1].foe], side, even)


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
    by_key = {key: by_name[who.name] for key, who in script.cast.items() if who.name in by_name}
    return (*by_name.values(), *_seconds(table, script, by_key, CHANCES[difficulty]))
