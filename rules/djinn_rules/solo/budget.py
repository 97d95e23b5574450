"""A solo hero's budget, without which a hero could simply be best at everything."""

from random import Random

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Quest
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import plural
from djinn_rules.core.values import Stat
from djinn_rules.games import game_of
from djinn_rules.ruleset import Ruleset


def over(game: Ruleset, who: Combatant) -> str:
    """How far a hero is over the budget, as a sentence. Nothing for one who is within it."""
    left = game.characters.solo_points_left(who)
    return (
        f"{who.name} is {plural(-left, 'point')} over the solo budget." if left and left < 0 else ""
    )


def warn(play: Play) -> None:
    """A tale's foes are fitted to heroes who keep to it."""
    for who in play.table.characters:
        if who.is_hero and who.status != "slain" and (excess := over(game_of(play.table), who)):
            play.say("warning", text=f"{excess} This will be easier than its difficulty says.")


def weak_spots(game: Ruleset, who: Combatant) -> list[Quest]:
    """The sorts of quest in which they can hardly score, being 2 below middling in its lead."""
    leads = {sort: who.stats.get(stats[0], 0) for sort, stats in game.quests.items()}
    return [sort for sort, lead in leads.items() if lead <= game.middling - 2]


def rolled(game: Ruleset, rng: Random) -> dict[Stat, int]:
    """The stats of a random hero who spends the budget, and can hold their own in a fight."""
    return game.characters.solo_stats(rng)
