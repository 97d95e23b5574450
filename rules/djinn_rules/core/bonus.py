"""A bonus that the Sultan gives for one roll (B7)."""

from attrs import evolve

from djinn_rules.core.combatant import BONUS, Bonus, Combatant
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Stat


def give(play: Play, who: Combatant, amount: int, stat: Stat | None = None) -> None:
    """Replace any bonus that `who` holds. An amount of 0 leaves none."""
    if stat and stat not in who.stats:
        raise Refusal(f"{who.name} is a {who.kind} and has no {stat.title()}.", "stat")
    bonus = Bonus(BONUS.check(amount, "A bonus"), stat) if amount else None
    play.put(evolve(play.now(who), bonus=bonus))
    play.say("bonus", who, number=amount, text=stat or "", outcome="" if bonus else "spent")


def spend(play: Play, who: Combatant, stat: Stat) -> None:
    """Take away the bonus, if the contest or test just rolled has counted it."""
    play.put(play.now(who).after_rolling(stat))
