"""What a solo hero may spend. It is a house rule, since the game has no budget (S1)."""

from collections.abc import Mapping

from djinn_rules.core.values import Stat
from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.swordplay.model import Fighter

POINTS = 21
# A rank of 5 cannot fail a tale's fair test, and a rank of 6 cannot fail a deadly one. Two such
# ranks would leave a sure choice in nearly every scene, so nobody can afford two.
COSTS = {1: 1, 2: 2, 3: 3, 4: 4, 5: 9, 6: 14, 7: 20}
EXTRA_SCRATCH = 4
FIGHTER = 8  # Strength and Skill together, of the hero to whom a tale's foes are fitted.
TERMS = (
    f"A solo hero has {POINTS} points. Ranks 1 to 4 cost their number, 5 costs {COSTS[5]} and 6 "
    f"costs {COSTS[6]}. Armour, a horse and each spell cost 1."
)


def well_spent(stats: Mapping[Stat, int]) -> bool:
    """Whether a rolled hero is worth offering."""
    spent = sum(COSTS[rank] for rank in stats.values())
    return spent == POINTS and stats["strength"] + stats["skill"] >= FIGHTER


def points_left(who: Fighter) -> int:
    ranks = sum(COSTS[rank] for rank in who.stats.values())
    gear = (who.armour != "none") + who.mounted + len(who.spells)
    return POINTS - ranks - gear - EXTRA_SCRATCH * max(0, who.limit - KINDS["hero"].limit)
