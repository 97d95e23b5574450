"""Choosing a set piece's foes, by the real odds."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from random import Random

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Difficulty, Quest
from djinn_rules.core.play import Play
from djinn_rules.core.table import Table
from djinn_rules.core.values import with_fields
from djinn_rules.games import game_of
from djinn_rules.ruleset import Ruleset

CHANCES: dict[Difficulty, float] = {"easy": 0.9, "fair": 0.65, "deadly": 0.35}
A_STORY = 3  # Encounters.
TOLERANCE = 0.03
TRIES = 40
GLANCE, LOOK = 120, 1_500  # The fights to simulate, shared out among the cast.

Judge = Callable[[Sequence[Combatant], int], float]  # The heroes' chance against a band.


def times_met(table: Table, name: str) -> int:
    return table.drawn.get(f"met {name}", 0)


def meet(play: Play, name: str) -> None:
    """Count a meeting with a sort of foe or a set piece, so that a story seldom repeats one."""
    play.count_drawn(f"met {name}")


def _given_up(table: Table) -> str:
    """The key in `drawn` that counts this story's."""
    return f"given up in story {table.story}"


def give_up(play: Play) -> None:
    """Count a quest that was ended undecided, which brings the story's end no nearer."""
    play.count_drawn(_given_up(play.table))


def make_a_story(table: Table) -> bool:
    """Whether enough encounters have been played out."""
    return table.encounters - table.drawn.get(_given_up(table), 0) >= A_STORY


def choose_sort(table: Table, rng: Random) -> Quest:
    """Pick a sort of quest: a battle to end a story, or where no hero suits the contest."""
    sorts: list[Quest] = ["battle", "battle", "battle", "riddle", "race"]
    sort = rng.choice(sorts)
    needed = game_of(table).quests[sort][0]
    able = any(who.stats[needed] >= 3 for who in table.characters if who.status == "fighting")
    return sort if able and table.encounters % A_STORY != A_STORY - 1 else "battle"


def _might(table: Table, who: Combatant) -> int:
    """A rough measure, so that nobody follows a leader who is plainly weaker."""
    return who.limit + sum(who.stats[stat] for stat in set(game_of(table).quests["battle"]))


def choose_foes(
    table: Table,
    leaders: Sequence[Combatant],
    followers: Sequence[Combatant],
    wanted: float,
    judge: Judge,
    rng: Random,
) -> list[Combatant]:
    """A leader and any followers, whom the heroes beat about as often as is `wanted`."""
    most = min(2 + 2 * len(table.characters), 8) if followers else 1
    freshness = [4.0 ** -min(times_met(table, foe.name), 9) for foe in leaders]
    tried: list[tuple[float, list[Combatant]]] = []
    for _ in range(min(TRIES, 2 * len(leaders))):
        band = rng.choices(leaders, freshness)
        lesser = [each for each in followers if _might(table, each) <= _might(table, band[0])]
        follower = rng.choice(lesser) if lesser else None
        while True:
            if abs((chance := judge(band, GLANCE)) - wanted) < 0.16:
                chance = judge(band, LOOK)
            tried.append((abs(chance - wanted), band))
            if chance <= wanted + TOLERANCE or len(band) >= most or not follower:
                break
            band = [*band, follower]
        if min(miss for miss, _ in tried) <= TOLERANCE:
            break
    _, best = min(tried, key=itemgetter(0))
    return best


def variations(game: Ruleset, foe: Combatant, quest: Quest) -> list[Combatant]:
    """The foe with each stat of the quest a point better, a point worse, or as it is."""
    found = [foe]
    for stat in dict.fromkeys(game.quests[quest]):
        least = 2 if stat == game.quests[quest][0] else 1
        values = [
            n for n in (foe.stats[stat] - 1, foe.stats[stat] + 1) if least <= n <= game.best_foe
        ]
        found += [with_fields(each, {foe.serving_as(stat): n}) for each in found for n in values]
    return found
