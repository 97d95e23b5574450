"""A fight's stakes: setting its clock, and trying the stunts that are written for it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from attrs import evolve

from djinn_rules import progress
from djinn_rules.core import story, timers
from djinn_rules.core.combatant import Combatant, Condition
from djinn_rules.core.facts import Outcome
from djinn_rules.core.plan import Difficulty
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, Remedy, listing
from djinn_rules.core.table import HEROES, Table, replaced
from djinn_rules.core.verdict import engaged, reason_of, winner_of
from djinn_rules.games import game_of
from djinn_rules.solo import auto
from djinn_rules.tales import stage
from djinn_rules.tales.games import feats_of
from djinn_rules.tales.model import Clock, WrittenStunt
from djinn_rules.tales.stakes import FightResult, Stakes
from djinn_rules.tales.state import put_stakes, tales_of

# The best chance that a stunt can have of winning a solo fight at once.
AT_ONCE: dict[Difficulty, float] = {"easy": 0.9, "fair": 0.65, "deadly": 0.4}
OFF_GUARD = 2  # Off the stat that meets a set piece's poor bargain, which would else be a trap.


class Opening(NamedTuple):
    """A stunt that can be tried now, with the hero who is best at it."""

    stunt: WrittenStunt
    who: Combatant
    foe: Combatant
    chance: Fraction
    number: int  # Among all the fight's stunts, so it stays the same when another is spent.


def set_stakes(play: Play, stakes: Stakes, help_: Sequence[Combatant] = ()) -> None:
    """Set the clock of a fight that is about to start. It brings `help_` when it runs out."""
    story.drop_stakes(play)
    if clock := stakes.clock:
        with stage.unsaid(play):
            timers.set_countdown(play, clock.name, clock.rounds, brings=help_)
        clock = evolve(clock, name=play.table.countdowns[-1].name)
        play.say("clock", text=clock.name, number=clock.rounds, outcome=threat(clock))
    put_stakes(play, evolve(stakes, clock=clock))


def threat(clock: Clock) -> Outcome:
    if clock.loses:
        return "lost"
    return "help" if clock.brings else "setback"


def rounds_at_stake(table: Table) -> int:
    """What a stunt wins or loses on the clock: a third of its whole length."""
    clock = tales_of(table).clock
    return max(1, round(clock.rounds / 3)) if clock else 0


def _as_met(table: Table, who: Combatant, foe: Combatant, stunt: WrittenStunt) -> Combatant:
    """The foe as they meet this stunt, who may be off their guard or on it."""
    feats, off_guard = feats_of(table), stunt.is_a_poor_bargain and tales_of(table).in_set_piece
    capped = table.difficulty if stunt.prize == "yield" and table.self_played else None
    for shift in range(-OFF_GUARD if off_guard else 0, game_of(table).top):
        stance = Condition(
            "on guard" if shift > 0 else "off guard", {feats.stunt_stats(stunt.way)[1]: shift}
        )
        met = evolve(foe, conditions=(*foe.conditions, stance)) if shift else foe
        if not capped or feats.stunt_chance(table, who, met, stunt) <= AT_ONCE[capped]:
            break
    return met


def _chance(table: Table, who: Combatant, foe: Combatant, stunt: WrittenStunt) -> Fraction:
    return feats_of(table).stunt_chance(table, who, _as_met(table, who, foe, stunt), stunt)


def openings(table: Table) -> list[Opening]:
    """A stunt that bears on the clock has had its moment once the clock is out."""
    stakes = tales_of(table).stakes
    foe = table.by_id.get(stakes.leader) if stakes else None
    if not (stakes and foe and table.running) or table.defeated or progress.is_over(table):
        return []
    heroes = [who for who in stage.heroes_of(table) if who.status == "fighting"]
    if foe.status != "fighting" or foe.lies_low or table.benched(foe) or foe.side == HEROES:
        return []
    found = []
    for number, stunt in enumerate(stakes.stunts if heroes else (), 1):
        if number in stakes.tried:
            continue
        each = (Opening(stunt, c, foe, _chance(table, c, foe, stunt), number) for c in heroes)
        best = max(each, key=lambda opening: (opening.chance, table.is_up(opening.who)))
        if best.chance and (table.clock or "time" not in (stunt.prize, stunt.cost)):
            found.append(best)
    return found


def numbered(table: Table, number: int) -> Opening:
    if tales_of(table).stakes and not table.running:
        raise Refusal("The fight has not started.", remedy=Remedy("start", "Begin it with {}."))
    if not (open_now := openings(table)):
        raise Refusal("There is no stunt to try now. A tale's or a quest's fight may have some.")
    for opening in open_now:
        if opening.number == number:
            return opening
    others = listing((f"try {each.number}" for each in open_now), "or")
    raise Refusal(f"Stunt {number} is not open. You can still {others}.")


def move_the_clock(play: Play, rounds: int) -> None:
    table = play.table
    if clock := table.clock:
        ends = max(table.round, clock.ends_after_round + rounds)
        moved = replaced(table.countdowns, clock, evolve(clock, ends_after_round=ends))
        play.table = evolve(table, countdowns=moved)
        play.say("clock", text=clock.name, number=table.rounds_left(ends), outcome="timer")


def _reward(play: Play, opening: Opening) -> None:
    feats, (stunt, who, foe, *_) = feats_of(play.table), opening
    match stunt.prize:
        case "harm":
            feats.harm(play, foe, who)
        case "stall":
            feats.stall(play, foe)
        case "weaken":
            timers.set_condition(play, foe, "a disadvantage", feats.weakened(play.table))
        case "time":
            move_the_clock(play, rounds_at_stake(play.table))
        case "yield":
            band = [
                c for c in play.table.characters if c.side == foe.side and c.status == "fighting"
            ]
            for each in band:
                feats.give_in(play, each)


def _penalty(play: Play, opening: Opening) -> None:
    feats, (stunt, who, foe, *_) = feats_of(play.table), opening
    match stunt.cost:
        case "harm":
            feats.harm(play, who, foe)
        case "hearten":
            timers.set_condition(play, foe, "a lucky star", feats.heartened(play.table))
        case "time":
            move_the_clock(play, -rounds_at_stake(play.table))
        case "defeat":
            feats.give_in(play, who)


def resolve(play: Play, opening: Opening, worked: bool) -> None:
    """Give a stunt its effect. That comes first, since spending a turn can end the round."""
    feats, stakes = feats_of(play.table), tales_of(play.table).stakes
    if stakes:
        clinched = worked and opening.stunt.prize == "yield"
        put_stakes(play, evolve(stakes, tried=(*stakes.tried, opening.number), clinched=clinched))
    if worked:
        _reward(play, opening)
    else:
        _penalty(play, opening)
    if play.now(opening.who).status == "fighting":
        feats.spend(play, opening.who)
        if not worked and opening.stunt.cost == "stall":
            feats.stall(play, opening.who)


def until_up(play: Play, who: Combatant) -> None:
    """Make the moves that come before the hero's own."""
    if play.table.is_up(play.now(who)):
        return
    if not play.table.self_played:
        raise Refusal(f"{who.name} is the best at it, and cannot act just now.")
    for _ in auto.run(play, "fight", for_players=False):
        table, who = play.table, play.now(who)
        if table.is_up(who) or who.status != "fighting" or table.defeated or not engaged(table):
            return


def still_open(table: Table, chosen: Opening) -> Opening | None:
    """A stunt that was chosen before other moves were made, unless they have settled it."""
    who, foe = table.by_id[chosen.who.id], table.by_id[chosen.foe.id]
    if not table.is_up(who) or all(each.number != chosen.number for each in openings(table)):
        return None
    chance = _chance(table, who, foe, chosen.stunt)
    return Opening(chosen.stunt, who, foe, chance, chosen.number)


def attempt(play: Play, number: int) -> None:
    """Try a stunt, after any moves that come before the hero's own."""
    chosen = numbered(play.table, number)
    until_up(play, chosen.who)
    if (opening := still_open(play.table, chosen)) is None:
        return
    stunt, who, foe, *_ = opening
    play.say("try", who, text=stunt.text)
    met = play.put(_as_met(play.table, who, foe, stunt))
    worked = feats_of(play.table).roll_stunt(play, who, met, stunt)
    play.put(evolve(play.now(foe), conditions=foe.conditions))  # The stance is for that roll alone.
    outcome = play.outcome
    play.say("reason", text=stunt.win if worked else stunt.lose)
    resolve(play, opening, worked)
    play.outcome = outcome


def result(fought: Table) -> FightResult:
    """How a fight went for the heroes, by the table as it stood at the end."""
    if winner_of(fought) == HEROES:
        return "won"
    states = {who.status for who in stage.heroes_of(fought)}
    if "fighting" in states:  # Ending it undecided is walking away.
        return "too late" if reason_of(fought) == "too late" else "ran"
    return "ran" if "away" in states else "beaten"


def won_by_a_stunt(fought: Table) -> bool:
    """Whether the leader yielded to a stunt, and nothing has been done to them since."""
    stakes = tales_of(fought).stakes
    leader = fought.by_id.get(stakes.leader) if stakes and stakes.clinched else None
    return leader is not None and leader.status == "yielded" and result(fought) == "won"
