"""Stunts in a fight: for a scratch, a lost attack or the story (B8, B9)."""

from fractions import Fraction

from djinn_rules.core import roster, tricks
from djinn_rules.core.facts import Outcome
from djinn_rules.core.play import Play
from djinn_rules.core.stunt import Idea, Stunt, suggested
from djinn_rules.swordplay import blows, chances, rolls, scratches
from djinn_rules.swordplay.model import Fighter, SwordTable

USUAL = {
    "Leap and kick": Stunt("grace", "skill", "harm"),
    "Shove or topple": Stunt("strength", "strength", "harm"),
    "Throw something": Stunt("skill", "grace", "harm"),
    "Lure into a trap": Stunt("wisdom", "wisdom", "harm"),
}
DIALOGUE = Stunt("bearing", "wisdom", "stall")


def _by_the_dice(table: SwordTable, who: Fighter, foe: Fighter, stunt: Stunt) -> Fraction:
    opens = chances.contest(table, who, stunt.stat, foe, stunt.against, -stunt.wear(who))
    if stunt.prize != "harm":
        return opens
    who, foe = who.after_rolling(stunt.stat), foe.after_rolling(stunt.against)
    _, last = table.contests
    return opens * chances.follow_through(table, who, last, foe, last)


def chance(table: SwordTable, who: Fighter, foe: Fighter, stunt: Stunt) -> Fraction:
    """The chance of the prize, which is none for a second scratch in one round (S9)."""
    if stunt.prize == "harm" and not table.scratchable(foe):
        return chances.NEVER
    return _by_the_dice(table, who, foe, stunt)


def ideas(table: SwordTable, who: Fighter, foe: Fighter) -> list[Idea]:
    return suggested(USUAL, DIALOGUE, lambda stunt: _by_the_dice(table, who, foe, stunt))


def attempt(play: Play[SwordTable], who: Fighter, foe: Fighter, stunt: Stunt) -> None:
    """Only a stunt for harm is an attack, so only it breaks cover and restarts the count."""
    blows.need_attack(play, who)
    roster.need_two(who, foe)
    rolls.need_alive(foe)
    if stunt.prize:
        blows.need_reach(who, foe)
    if stunt.prize == "harm":
        blows.open_hostilities(play, who, foe)
    else:
        blows.spend_attack(play, who)
    margin, thrown = rolls.contest(play, who, stunt.stat, foe, stunt.against, wear=stunt.wear(who))
    if stunt.prize:
        tricks.count(play, who)
    works = margin > 0
    play.outcome = rolls.verdict(margin)
    outcome: Outcome = "success" if works else "failure"
    if works and stunt.prize == "harm":
        _, last = play.table.contests
        works, more = rolls.follow_through(play, who, last, foe, last)
        outcome, thrown = "success" if works else "held", thrown + more
    play.say(
        "stunt",
        who,
        foe,
        text="dialogue" if stunt == DIALOGUE else stunt.prize or "",
        outcome=outcome,
        rolls=thrown,
    )
    if stunt.prize == "harm":
        if works:
            scratches.scratch_if_allowed(play, foe, who)
        scratches.attacked(play, foe)
    elif works and stunt.prize == "stall":
        blows.lose_attack(play, foe)
