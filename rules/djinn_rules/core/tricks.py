"""Tricks wear thin: each one that is tried takes 1 from the doer's next (B9)."""

from attrs import evolve

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.play import Play

CAUSE = "for earlier tricks"  # As a roll names it among its modifiers.


def count(play: Play, who: Combatant) -> None:
    """Note one more, whether it works or not."""
    who = play.now(who)
    play.put(evolve(who, tricks=who.tricks + 1))


def forget(play: Play) -> None:
    """New foes have seen none of them."""
    for who in play.table.everyone:
        play.put(evolve(who, tricks=0))
