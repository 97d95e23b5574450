"""Exchanges, shots, escapes and yielding (S6-S13)."""

from attrs import evolve

from djinn_rules.core import roster
from djinn_rules.core.events import Event
from djinn_rules.core.facts import Outcome
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, Remedy
from djinn_rules.core.table import HEROES
from djinn_rules.swordplay import rolls, scratches
from djinn_rules.swordplay.model import Fighter, SwordTable


def need_fighting(who: Fighter) -> None:
    if who.status != "fighting":
        way = " until they return" if who.status in ("away", "yielded") else ""
        raise Refusal(f"{who.name} is {who.state} and cannot fight{way}.")


def need_attack(play: Play[SwordTable], who: Fighter) -> None:
    play.need_encounter()
    need_fighting(who)
    if play.table.spent(who):
        raise Refusal(
            f"{who.name}'s attack is spent this round.",
            remedy=Remedy("next", "Begin a new round with {}."),
        )


def spend_attack(play: Play[SwordTable], who: Fighter) -> Fighter:
    return play.put(evolve(play.now(who), attacked_in=play.table.round, fleeing=False))


def pass_up(play: Play[SwordTable], who: Fighter) -> None:
    need_attack(play, who)
    play.say("pass", spend_attack(play, who))


def lose_attack(play: Play[SwordTable], who: Fighter) -> None:
    """Take away this round's attack, or the next round's if that is spent (H7, B8)."""
    who, table = play.now(who), play.table
    lost = table.round + 1 if table.spent(who) else table.round
    play.say("bound", play.put(evolve(who, attacked_in=lost)), number=lost)


def in_reach(foe: Fighter) -> bool:
    return foe.status in ("fighting", "yielded") and not foe.hiding


def need_reach(who: Fighter, foe: Fighter) -> None:
    roster.need_two(who, foe)
    if not in_reach(foe):
        state = "in hiding" if foe.hiding else foe.state
        raise Refusal(f"{foe.name} is {state} and cannot be attacked. Choose another target.")


def target(play: Play[SwordTable], who: Fighter, foe: Fighter) -> None:
    need_fighting(who)
    need_reach(who, foe)
    play.put(evolve(play.now(who), target=foe.id, fleeing=False))
    play.say("target", who, foe)


def open_attack(play: Play[SwordTable], who: Fighter, foe: Fighter) -> Fighter:
    """Make `foe` the target, and begin an attack by steel or by spell. Returns `foe`."""
    play.put(evolve(play.now(who), target=foe.id))
    return open_hostilities(play, who, foe)


def open_hostilities(play: Play[SwordTable], who: Fighter, foe: Fighter) -> Fighter:
    """Spend the attack, break cover and refuse any surrender, as every attack does."""
    spend_attack(play, play.put(evolve(play.now(who), hiding=False, opening=None)))
    if foe.status == "yielded":
        play.say("no-mercy", who, foe)
    return play.put(evolve(play.now(foe), status="fighting"))


def turns_to_face(table: SwordTable, who: Fighter, foe: Fighter) -> bool:
    return foe.target is None and not table.shoots(who) and not table.shoots(foe)


def is_mutual(table: SwordTable, who: Fighter, foe: Fighter) -> bool:
    """Whether `foe` would answer an attack by `who`, and so could scratch too (S8, H4)."""
    if table.shoots(who) or table.shoots(foe) or table.spent(foe) or who.opening == foe.id:
        return False
    return foe.target in (None, who.id)


def attack(play: Play[SwordTable], who: Fighter, foe: Fighter) -> None:
    need_attack(play, who)
    need_reach(who, foe)
    table = play.table
    mutual, turns = is_mutual(table, who, foe), turns_to_face(table, who, foe)
    foe = open_attack(play, who, foe)
    if turns:
        play.put(evolve(play.now(foe), target=who.id))
    if mutual:
        spend_attack(play, foe)
    _trade(play, "shot" if table.shoots(who) else "exchange", who, foe, mutual)


def harry(play: Play[SwordTable], who: Fighter, foe: Fighter) -> None:
    """An attack with no dice, for when none could matter. It still restarts the count."""
    need_attack(play, who)
    need_reach(who, foe)
    foe = open_attack(play, who, foe)
    play.say("harry", who, foe, outcome="" if play.table.scratchable(foe) else "spared")
    scratches.attacked(play, foe)


def _trade(
    play: Play[SwordTable], event: Event, who: Fighter, foe: Fighter, mutual: bool = False
) -> None:
    """Roll both contests, the second only if it can matter. Winning both gives a scratch."""
    first, second = play.table.contests
    defence = first if event == "exchange" else "grace"
    margin, thrown = rolls.contest(play, who, first, foe, defence, blow=True)
    winner, loser = (who, foe) if margin > 0 else (foe, who)
    outcome: Outcome = "spared"
    if margin == 0:
        outcome = "tie"
    elif margin < 0 and not mutual:
        outcome = "parried"
    elif play.table.scratchable(loser):
        weight, more = rolls.contest(play, who, second, foe, second, blow=True)
        thrown += more
        outcome = "scratch" if weight * margin > 0 else "held"
    manner = "one-sided" if event == "exchange" and not mutual else ""
    play.say(event, who, foe, text=manner, outcome=outcome, rolls=thrown)
    if outcome == "scratch":
        scratches.scratch(play, loser, winner, parting=event == "parting-blow")
    for defender in (foe, who) if mutual else (foe,):
        scratches.attacked(play, defender)


def pursuers(table: SwordTable, runner: Fighter) -> list[Fighter]:
    """Those who would get a parting blow, in order (S12, H1)."""
    chasing = [c for c in table.characters if c.target == runner.id and not table.spent(c)]
    return [foe for foe in chasing if foe.mounted or not runner.mounted] if table.battle else []


def when_free(table: SwordTable, who: Fighter) -> SwordTable:
    """The table in the first round in which `who` has an attack, if nothing else happens."""
    return evolve(table, round=who.attacked_in + 1) if table.spent(who) else table


def flee(play: Play[SwordTable], who: Fighter) -> None:
    play.need_encounter()
    if who.status != "yielded":
        need_fighting(who)
    if play.table.spent(who):
        raise Refusal(
            f"Fleeing takes {who.name}'s attack, which is spent this round. "
            'End the command with "later" to flee in the next.'
        )
    spend_attack(play, who)
    for foe in pursuers(play.table, who):
        spend_attack(play, play.put(evolve(play.now(foe), hiding=False)))
        _trade(play, "parting-blow", foe, play.now(who))
        if play.now(who).status != who.status:
            return  # Defeated, as the table rule parting-blow allows.
    play.say("flee", scratches.leave(play, who, "away"))


def flee_later(play: Play[SwordTable], who: Fighter) -> None:
    play.need_encounter()
    need_fighting(who)
    play.say("will-flee", play.put(evolve(play.now(who), fleeing=True)))


def can_be_chased(table: SwordTable, runner: Fighter) -> bool:
    return runner.status == "away" and runner.fled_in < table.round


def chase(play: Play[SwordTable], who: Fighter, runner: Fighter) -> None:
    """Try to catch a runner. It is no attack on them, so their count runs on (S20)."""
    need_attack(play, who)
    if runner.status != "away":
        raise Refusal(f"{runner.name} is {runner.state}. Only one who got away can be chased.")
    if not can_be_chased(play.table, runner):
        raise Refusal(f"{runner.name} has only just got away. A chase waits for the next round.")
    spend_attack(play, play.put(evolve(who, hiding=False)))
    margin, thrown = rolls.contest(play, who, "grace", runner, "grace")
    play.outcome = rolls.verdict(margin)
    play.say("chase", who, runner, outcome="success" if margin > 0 else "failure", rolls=thrown)
    if margin > 0:
        play.put(evolve(play.now(who), target=runner.id))
        play.say("caught", play.put(evolve(play.now(runner), status="fighting")))
        if play.table.deadline and runner.side == HEROES:  # Or they would just slip away again.
            spend_attack(play, runner)


def come_back(play: Play[SwordTable], who: Fighter) -> None:
    roster.come_back(play, who)


def give_up(play: Play[SwordTable], who: Fighter) -> None:
    play.need_encounter()
    if who.status not in ("fighting", "away"):
        raise Refusal(f"{who.name} is already {who.state}.")
    play.say("yield", scratches.leave(play, who, "yielded"))
