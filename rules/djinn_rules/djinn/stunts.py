"""Stunts in a conflict: for a Hit, a lost turn or the story (B8, B9)."""

from fractions import Fraction

from djinn_rules.core import roster, tricks
from djinn_rules.core.facts import Outcome
from djinn_rules.core.play import Play
from djinn_rules.core.stunt import Idea, Stunt, suggested
from djinn_rules.djinn import chances, conflict, rolls, turns
from djinn_rules.djinn.model import Character, DjinnTable

USUAL = {
    "Overpower": Stunt("fire", "stone", "harm"),
    "Outmanoeuvre": Stunt("sand", "sand", "harm"),
    "Wrestle": Stunt("stone", "fire", "harm"),
    "Lay a trap": Stunt("glass", "sand", "harm"),
}
DIALOGUE = Stunt("glass", "glass", "stall")


def chance(table: DjinnTable, who: Character, foe: Character, stunt: Stunt) -> Fraction:
    """The chance of the prize."""
    opens = chances.conflict_test(table, who, stunt.stat, foe, stunt.against, stunt.wear(who))
    if stunt.prize != "harm":
        return opens
    return opens * chances.red(foe.after_rolling(stunt.against), table.elements[-1])


def ideas(table: DjinnTable, who: Character, foe: Character) -> list[Idea]:
    return suggested(USUAL, DIALOGUE, lambda stunt: chance(table, who, foe, stunt))


def attempt(play: Play[DjinnTable], who: Character, foe: Character, stunt: Stunt) -> None:
    turns.need_turn(play, who)
    roster.need_two(who, foe)
    rolls.need_element(who, stunt.stat)
    rolls.need_element(foe, stunt.against)
    if stunt.prize:
        conflict.need_reach(who, foe)
    thrown = rolls.both_dice(play, who, stunt.stat, foe, stunt.against, stunt.wear(who))
    if stunt.prize:
        tricks.count(play, who)
    works = all(roll.hit for roll in thrown)
    play.outcome = "hit" if works else "miss"
    outcome: Outcome = "success" if works else "failure"
    if works and stunt.prize == "harm":
        thrown.append(rolls.red(play, who, play.now(foe), play.table.elements[-1]))
        works = thrown[-1].hit
        outcome = "success" if works else "held"
    play.say(
        "stunt",
        who,
        foe,
        text="dialogue" if stunt == DIALOGUE else stunt.prize or "",
        outcome=outcome,
        rolls=thrown,
    )
    if works and stunt.prize == "harm":
        conflict.take_hit(play, play.now(foe))
    elif works and stunt.prize == "stall":
        turns.lose_turn(play, foe)
    turns.spend_action(play)
