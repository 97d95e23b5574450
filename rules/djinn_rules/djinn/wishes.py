"""Wishes and their ready effects (D14-D17)."""

from attrs import evolve

from djinn_rules.core import timers
from djinn_rules.core.facts import Outcome
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Stat
from djinn_rules.djinn import rolls, turns
from djinn_rules.djinn.model import Character, DjinnTable

SORTS = ("blessing", "curse")
CURSE: tuple[Outcome, ...] = ("failed", "back-handed", "granted")  # By the number of dice that hit.


def wish(play: Play[DjinnTable], who: Character, sort: str, wording: str = "") -> None:
    if who.kind != "djinn":
        raise Refusal(f"{who.name} is a {who.kind}. Only a Djinn can wish.")
    if not play.table.has_wish(who):
        whose = f"{who.name}'s" if who.wish_spent else "The table's one"
        raise Refusal(f"{whose} wish is spent. It comes back when the story ends.")
    takes_action = play.table.running and play.table.rules.wish_time == "turn"
    if takes_action or (play.table.running and who.status == "out"):
        try:
            turns.need_turn(play, who)
        except Refusal as refusal:
            if who.status == "out":
                raise
            cause = f"{refusal.cause} The table rule wish-time can free wishes from turns."
            raise Refusal(cause, remedy=refusal.remedy) from None
    thrown = [rolls.white(play, who, "wish")]
    if sort == "curse":
        thrown.append(rolls.red(play, who, who, "wish"))
        play.outcome = CURSE[sum(1 for roll in thrown if roll.hit)]
    else:
        play.outcome = "granted" if thrown[0].hit else "failed"
    play.put(evolve(play.now(who), wish_spent=True))
    play.table = evolve(play.table, wish_token=who.id, wish_made=True)
    text = f"{sort}, “{wording}”" if wording else sort
    play.say("wish", who, text=text, outcome=play.outcome, rolls=thrown)
    if takes_action:
        turns.spend_action(play)


def heal_hit(play: Play[DjinnTable], who: Character) -> None:
    if not who.hits:
        raise Refusal(f"{who.name} has no Hit to heal.")
    status = "fighting" if who.status == "out" else who.status
    play.say("healed-hit", who, number=who.hits - 1)
    turns.status_changed(
        play, play.put(evolve(play.now(who), hits=who.hits - 1, status=status)), was=who.status
    )


def shift_element(play: Play[DjinnTable], who: Character, element: Stat, amount: int) -> None:
    rolls.need_element(who, element)
    name = f"{'Blessed' if amount > 0 else 'Cursed'} {element.title()}"
    timers.set_condition(play, who, name, {element: amount})
