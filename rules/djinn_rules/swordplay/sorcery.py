"""Casting a spell from the grimoire (H6, H7)."""

from attrs import evolve

from djinn_rules.core import timers, tricks
from djinn_rules.core.combatant import UNBEATEN
from djinn_rules.core.facts import Outcome
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.spell import Spell
from djinn_rules.swordplay import blows, house, rolls, scratches
from djinn_rules.swordplay.model import Fighter, SwordTable

BACKLASH = 3


def resister(table: SwordTable, who: Fighter, spell: Spell, target: Fighter) -> Fighter:
    """Whose Wisdom opposes the spell. A friend does not resist, so the wisest foe does."""
    return (house.sharpest_foe(table, who) or target) if spell.friendly else target


def wear(who: Fighter, spell: Spell) -> int:
    """What earlier tricks take from the roll. A spell that binds is a trick (B9)."""
    return who.tricks if spell.effect == "bind" else 0


def can_cast(who: Fighter, spell: Spell) -> bool:
    return spell.name not in who.spells_spent


def cast(play: Play[SwordTable], who: Fighter, spell: Spell, target: Fighter) -> None:
    blows.need_attack(play, who)
    if not can_cast(who, spell):
        raise Refusal(f"{spell.name} works once an encounter, and {who.name} has used it.")
    if spell.effect == "mend" and not target.scratches:
        raise Refusal(f"{target.name} has no scratch to mend.")
    if spell.friendly:
        if target.status not in UNBEATEN:
            raise Refusal(f"{target.name} is {target.state} and past the help of a spell.")
        blows.spend_attack(play, who)
    else:
        blows.need_reach(who, target)
        target = blows.open_attack(play, who, target)
    foe = resister(play.table, who, spell, target)
    margin, thrown = rolls.contest(play, who, "sorcery", foe, "wisdom", wear=wear(who, spell))
    if spell.effect == "bind":
        tricks.count(play, who)
    play.outcome = rolls.verdict(margin)
    outcome: Outcome = "success" if margin > 0 else "failure"
    if margin > 0 and spell.effect == "scratch":
        pierces, more = rolls.follow_through(play, who, "sorcery", target, "strength")
        outcome, thrown = "success" if pierces else "held", thrown + more
    play.say("spell", who, target, text=spell.name, outcome=outcome, rolls=thrown)
    if outcome == "success":
        _take_effect(play, who, spell, play.now(target))
    elif margin <= -BACKLASH:
        play.say("backlash", who)
        scratches.scratch_if_allowed(play, who, foe)
    if not spell.friendly:
        scratches.attacked(play, target)


def _take_effect(play: Play[SwordTable], who: Fighter, spell: Spell, target: Fighter) -> None:
    if spell.once:
        play.put(evolve(play.now(who), spells_spent=(*who.spells_spent, spell.name)))
    match spell.effect:
        case "scratch":
            scratches.scratch_if_allowed(play, target, who)
        case "bind":
            blows.lose_attack(play, target)
        case "veil":
            play.say("flee", scratches.leave(play, target, "away"))
        case "mend":
            left = target.scratches - 1
            timer = target.recovers_after_round if left else None
            play.say(
                "mended",
                play.put(evolve(play.now(target), scratches=left, recovers_after_round=timer)),
            )
        case "condition":
            shifts = {target.serving_as(stat): amount for stat, amount in spell.shifts.items()}
            timers.set_condition(play, target, spell.name, shifts, spell.rounds)
