"""Scratches, the recovery count, defeat and fate (S14-S18)."""

from fractions import Fraction
from typing import Literal

from attrs import evolve

from djinn_rules.core import roster
from djinn_rules.core.combatant import UNBEATEN
from djinn_rules.core.dice import DieNeeded, Need
from djinn_rules.core.facts import Outcome, Roll
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES
from djinn_rules.core.values import Between, read_word
from djinn_rules.swordplay import rolls
from djinn_rules.swordplay.kinds import FATES, KINDS, Fate
from djinn_rules.swordplay.model import RECOVERY, Fighter, FighterStatus, SwordTable


def attacked(play: Play[SwordTable], who: Fighter) -> None:
    """Restart the recovery count, as any attack does (S17)."""
    who, ends = play.now(who), play.table.round + RECOVERY
    if who.scratches and who.status in UNBEATEN and who.recovers_after_round != ends:
        play.put(evolve(play.now(who), recovers_after_round=ends))
        play.say("restart", who, number=ends)


def set_count(play: Play[SwordTable], who: Fighter, left: int | None) -> None:
    """The Sultan's own word on the quiet rounds `left`. None is as though just attacked."""
    play.need_encounter()
    if who.recovers_after_round is None:
        raise Refusal(f"{who.name} has no recovery count running. It starts with a scratch.")
    rounds = RECOVERY if left is None else Between(1, RECOVERY).check(left, "The count") - 1
    play.put(evolve(who, recovers_after_round=play.table.round + rounds))
    play.say("timer", who, number=left or RECOVERY, outcome="" if left else "restart")


def scratch(
    play: Play[SwordTable], who: Fighter, victor: Fighter | None, parting: bool = False
) -> None:
    now = play.table.round
    count = play.now(who).scratches + 1
    who = play.put(
        evolve(
            play.now(who), scratches=count, scratched_in=now, recovers_after_round=now + RECOVERY
        )
    )
    play.say("scratch", who, number=count)
    if who.mounted and play.table.battle:
        play.say("unhorsed", play.put(evolve(play.now(who), mounted=False)))
    if count < who.limit:
        return
    if play.table.armoured(who):
        play.say("armour-damaged", play.put(evolve(play.now(who), armour="damaged")))
    elif parting and play.table.rules.parting_blow == "spares":
        play.say("ruled", who, outcome="parting-blow")
    else:
        _defeat(play, who, victor)


def scratch_if_allowed(play: Play[SwordTable], who: Fighter, victor: Fighter) -> None:
    """Give a scratch that was won without an exchange, unless it is a second this round (S9)."""
    if play.table.scratchable(play.now(who)):
        scratch(play, who, victor)
    else:
        play.say("ruled", who, outcome="gang")


def scratch_by_hand(play: Play[SwordTable], who: Fighter, victor: Fighter | None = None) -> None:
    """Give a scratch with no exchange. The victor is by default whoever is nearest at hand."""
    play.need_encounter()
    if who.status not in UNBEATEN:
        raise Refusal(f"{who.name} is {who.state} and takes no more scratches.")
    if victor:
        roster.need_two(who, victor)
    others = [c for c in play.table.characters if c.id != who.id and c.status == "fighting"]
    near = [c for c in others if c.target == who.id or c.id == who.target or c.side != who.side]
    near.sort(key=lambda c: (c.target != who.id, c.id != who.target))
    scratch(play, who, victor or next(iter(near), None))


def leave(play: Play[SwordTable], who: Fighter, status: FighterStatus) -> Fighter:
    """Take `who` out of the fight, with their own target and all targets on them (S14)."""
    roster.drop_targets(play, who)
    timer = play.now(who).recovers_after_round if status in UNBEATEN else None
    return play.put(
        evolve(
            play.now(who),
            status=status,
            fled_in=play.table.round if status == "away" else who.fled_in,
            fleeing=False,
            hiding=False,
            opening=None,
            recovers_after_round=timer,
        )
    )


def defeat_row(total: int) -> Literal["slain", "wounded", "spectacular"]:
    if total <= 4:
        return "slain"
    return "wounded" if total <= 6 else "spectacular"


def spared(table: SwordTable, who: Fighter) -> bool:
    return table.rules.heroes_die == "no" and who.side == HEROES


def _victors_skill(victor: Fighter) -> int:
    return rolls.rank(victor, "skill") + sum(n for _, n in rolls.defeat_modifiers(victor))


def defeat_table(table: SwordTable, victor: Fighter, loser: Fighter) -> dict[str, Fraction]:
    """The chance of each row."""
    skill = _victors_skill(victor)
    rows = dict.fromkeys(("slain", "wounded", "spectacular"), 0)
    for die, ways in rolls.ways("low").items():
        row = defeat_row(die + skill)
        rows["wounded" if row == "slain" and spared(table, loser) else row] += ways
    return {row: Fraction(ways, 36) for row, ways in rows.items()}


def choose_fate(play: Play[SwordTable], word: str) -> None:
    who = play.table.defeated
    if who is None:
        raise Refusal("No fate is owed. One is after a spectacular defeat.")
    verbs = dict(zip(KINDS[who.kind].verbs, FATES.values(), strict=True)) | FATES
    _meet_fate(play, who, verbs[read_word(word, verbs, "fate")], "spectacular")
    play.table = evolve(play.table, victor=None)


def _defeat(play: Play[SwordTable], who: Fighter, victor: Fighter | None) -> None:
    if not play.table.battle:
        leave(play, who, "disarmed")
        play.say("fate", who, text="bested", outcome="bested")
        return
    if victor is None:
        raise Refusal(f"That defeats {who.name}, so name the victor: scratch NAME VICTOR.")
    need = Need("defeat", "skill", "low", adds=_victors_skill(victor), foe=who)
    try:
        faces = play.dice.roll(victor, need)
    except DieNeeded as needed:
        needed.chances = dict(defeat_table(play.table, victor, who).items())
        raise
    skill = rolls.rank(victor, "skill")
    roll = Roll(
        victor.name, "skill", faces, "low", skill, rolls.defeat_modifiers(victor), victor.id
    )
    row = defeat_row(roll.total)
    play.say("defeat", victor, who, rolls=[roll])
    if row == "spectacular":
        play.say("spectacular", leave(play, who, "defeated"))
        play.table = evolve(play.table, victor=victor.id)
    else:
        _meet_fate(play, who, row)


def _meet_fate(play: Play[SwordTable], who: Fighter, status: Fate, how: Outcome = "") -> None:
    if status == "slain" and spared(play.table, who):
        status, how = "wounded", "spared"
    who = leave(play, who, status)
    play.say("fate", who, text=who.state, outcome=how)
