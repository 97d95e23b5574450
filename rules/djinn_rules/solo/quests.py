"""Choosing foes for solo play, by the real odds."""

from collections.abc import Sequence
from operator import itemgetter
from random import Random

from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.table import Combatant, Difficulty, Quest, Table
from djinn_rules.core.values import with_fields
from djinn_rules.games import game_of
from djinn_rules.odds.forecast import simulate
from djinn_rules.odds.sketch import finish
from djinn_rules.ruleset import Ruleset

CHANCES: dict[Difficulty, float] = {"easy": 0.9, "fair": 0.65, "deadly": 0.35}
A_STORY = 3  # Encounters.
TOLERANCE = 0.03
TRIES = 60
BRISK = 12  # Rounds. A longer fight drags, so it counts as a worse fit.


def _judge(table: Table, foes: Sequence[Combatant], fights: int) -> tuple[float, float]:
    """The heroes' chance, and how much the fight would drag."""
    first = max([0, *(who.id for who in table.characters)]) + 1
    cast = [evolve(foe, id=number) for number, foe in enumerate(foes, first)]
    trial = evolve(table, characters=(*table.characters, *cast))
    result = finish(simulate(game_of(table).odds.sketch(trial, float), fights))
    drag = max(0.0, (result.rounds or 1000) - BRISK) / 300
    return result.win[result.ours], drag


def met(foe: Combatant) -> str:
    """The key under which a table counts meetings, so that a story seldom repeats a foe."""
    return f"met {foe.name}"


def choose_sort(table: Table, rng: Random) -> Quest:
    """Pick a sort of quest: a battle to end a story, or where no hero suits the contest."""
    sorts: list[Quest] = ["battle", "battle", "riddle", "race"]
    sort = rng.choice(sorts)
    needed = game_of(table).quests[sort][0]
    able = any(who.stats[needed] >= 3 for who in table.characters if who.status == "fighting")
    return sort if able and table.encounters % A_STORY != A_STORY - 1 else "battle"


def meet(play: Play, band: Sequence[Combatant]) -> None:
    drawn = play.table.drawn
    play.table = evolve(play.table, drawn=drawn | {k: drawn.get(k, 0) + 1 for k in map(met, band)})
    for foe in band:
        several = [other.name for other in band].count(foe.name) > 1
        game_of(play.table).seating.join(play, evolve(foe, auto=True), several)


def choose_foes(
    table: Table, bestiary: Sequence[Combatant], difficulty: Difficulty, quest: Quest, rng: Random
) -> list[Combatant]:
    """A band that the heroes beat about as often as `difficulty` says."""
    wanted, most = CHANCES[difficulty], min(2 + 2 * len(table.characters), 8)
    freshness = [20.0 ** -min(table.drawn.get(met(foe), 0), 9) for foe in bestiary]
    tried: list[tuple[float, list[Combatant]]] = []
    for attempt in range(TRIES):
        leader, follower = rng.choices(bestiary, freshness, k=2)
        band = [_varied(game_of(table), leader, quest, rng) if attempt > TRIES // 6 else leader]
        while True:
            chance, drag = _judge(table, band, 40)
            if abs(chance - wanted) + drag < 0.16:
                chance, drag = _judge(table, band, 500)
            tried.append((abs(chance - wanted) + drag, band))
            if chance <= wanted + TOLERANCE or len(band) >= most or drag > 0.3:
                break
            band = [*band, follower]
        if min(miss for miss, _ in tried) <= TOLERANCE:
            break
    _, best = min(tried, key=itemgetter(0))
    return best


def _varied(game: Ruleset, foe: Combatant, quest: Quest, rng: Random) -> Combatant:
    """A slightly better or worse one, for when no plain entry fits."""
    nudged = {stat: foe.stats[stat] + rng.randint(-1, 1) for stat in game.quests[quest]}
    return with_fields(foe, {stat: max(1, min(game.best_foe, n)) for stat, n in nudged.items()})
