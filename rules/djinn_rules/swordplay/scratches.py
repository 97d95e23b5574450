"""Scratches, the recovery count, defeat and fate (S14-S18)."""

from djinn_rules import roster
from djinn_rules.dice import DieNeeded
from djinn_rules.facts import Roll
from djinn_rules.play import Play
from djinn_rules.refusal import Refusal
from djinn_rules.swordplay import rolls
from djinn_rules.swordplay.kinds import FATES, KINDS
from djinn_rules.swordplay.model import RECOVERING, RECOVERY, Fighter, SwordTable
from djinn_rules.table import HEROES
from djinn_rules.values import read_word


def attacked(play: Play[SwordTable], who: Fighter) -> None:
    """S17: any attack restarts the count."""
    who, ends = play.now(who), play.table.round + RECOVERY
    if who.scratches and who.status in RECOVERING and who.recovers_after_round != ends:
        play.change(who, recovers_after_round=ends)
        play.say("restart", who, number=ends)


def scratch(
    play: Play[SwordTable], who: Fighter, victor: Fighter | None, parting: bool = False
) -> None:
    now = play.table.round
    count = play.now(who).scratches + 1
    who = play.change(who, scratches=count, scratched_in=now, recovers_after_round=now + RECOVERY)
    play.say("scratch", who, number=count)
    if who.mounted and play.table.battle:
        play.say("unhorsed", play.change(who, mounted=False))
    if count < who.limit:
        return
    if play.table.armoured(who):
        play.say("armour-damaged", play.change(who, armour="damaged"))
    elif not parting:
        _defeat(play, who, victor)


def scratch_by_hand(play: Play[SwordTable], who: Fighter, victor: Fighter | None = None) -> None:
    """The `+` key. The victor is by default whoever is nearest at hand."""
    play.need_encounter()
    if who.status not in RECOVERING:
        raise Refusal(f"{who.name} is {who.state} and takes no more scratches.")
    if victor:
        roster.need_two(who, victor)
    others = [c for c in play.table.characters if c.id != who.id and c.status == "fighting"]
    near = [c for c in others if c.target == who.id or c.id == who.target or c.side != who.side]
    near.sort(key=lambda c: (c.target != who.id, c.id != who.target))
    scratch(play, who, victor or next(iter(near), None))


def leave(play: Play[SwordTable], who: Fighter, status: str) -> Fighter:
    """S14."""
    roster.drop_targets(play, who)
    timer = play.now(who).recovers_after_round if status in RECOVERING else None
    return play.change(
        who, status=status, fleeing=False, hiding=False, opening=None, recovers_after_round=timer
    )


def defeat_row(total: int) -> str:
    return "slain" if total <= 4 else "wounded" if total <= 6 else "spectacular"


def spared(table: SwordTable, who: Fighter) -> bool:
    return table.rules.heroes_die == "no" and who.side == HEROES


def choose_fate(play: Play[SwordTable], word: str) -> None:
    who = play.table.defeated
    if who is None:
        raise Refusal("No fate is owed. One is after a spectacular defeat.")
    verbs = dict(zip(KINDS[who.kind].verbs, FATES.values(), strict=True)) | FATES
    _meet_fate(play, who, verbs[read_word(word, verbs, "fate")], "spectacular")
    play.update(victor=None)


def _defeat(play: Play[SwordTable], who: Fighter, victor: Fighter | None) -> None:
    if not play.table.battle:
        leave(play, who, "disarmed")
        play.say("fate", who, text="bested", outcome="bested")
        return
    if victor is None:
        raise Refusal(f"That defeats {who.name}, so name the victor: scratch NAME VICTOR.")
    try:
        faces = play.dice.roll(victor, "the defeat table", "low")
    except DieNeeded as needed:
        needed.defeat = victor, who
        raise
    skill = rolls.rank(victor, "skill")
    roll = Roll(victor.name, "skill", faces, "low", skill, rolls.defeat_modifiers(victor))
    row = defeat_row(roll.total)
    play.say("defeat", victor, who, rolls=[roll])
    if row == "spectacular":
        play.say("spectacular", leave(play, who, "defeated"))
        play.update(victor=victor.id)
    else:
        _meet_fate(play, who, row)


def _meet_fate(play: Play[SwordTable], who: Fighter, status: str, how: str = "") -> None:
    if status == "slain" and spared(play.table, who):
        status, how = "wounded", "spared"
    who = leave(play, who, status)
    play.say("fate", who, text=who.state, outcome=how)
