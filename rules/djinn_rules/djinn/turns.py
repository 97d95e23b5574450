"""Initiative and whose turn it is (D7, D8, D11, D12)."""

from attrs import evolve

from djinn_rules.core import roster, timers
from djinn_rules.core.combatant import Status
from djinn_rules.core.dice import Need
from djinn_rules.core.facts import Roll
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, Remedy
from djinn_rules.djinn.model import Character, DjinnTable


def roll_initiative(play: Play[DjinnTable], who: Character) -> None:
    faces = play.dice.roll(who, Need("initiative", "glass", adds=who.element("glass")))
    roll = Roll(who.name, "glass", faces, "low", who.element("glass"), who_id=who.id)
    play.put(
        evolve(play.now(who), initiative=roll.total, tiebreak=(roll.base, who.element("sand")))
    )
    play.say("initiative", who, rolls=[roll])


def take_place(play: Play[DjinnTable], who: Character) -> None:
    """Put `who` in the order, by a roll unless the Sultan has typed an initiative."""
    if who.initiative:
        play.put(evolve(who, tiebreak=(who.element("glass"), who.element("sand"))))
    else:
        roll_initiative(play, who)


def _arrive(play: Play[DjinnTable], *cast: Character) -> None:
    """Give latecomers their places in the order (D11), all before the turn can go to any."""
    if not play.table.running:
        return
    for who in cast:
        take_place(play, play.now(who))
    for who in cast:
        status_changed(play, play.now(who), was="away")


def join(play: Play[DjinnTable], who: Character, always_number: bool = False) -> None:
    _arrive(play, roster.seat(play, who, always_number))


def enter(play: Play[DjinnTable], *cast: Character) -> None:
    roster.from_bench(play, *cast)
    _arrive(play, *cast)


def bench(play: Play[DjinnTable], *cast: Character) -> None:
    """The turn passes once they have all left, so that it never goes to one of them."""
    turn = play.table.turn
    for who in map(play.now, cast):
        acted_in = play.table.round if who.id == turn else who.acted_in
        roster.to_bench(play, evolve(who, initiative=0, tiebreak=(0, 0), acted_in=acted_in))
    if any(who.id == turn for who in cast):
        give_turn(play)


def remove(play: Play[DjinnTable], who: Character) -> None:
    roster.unseat(play, who)
    if play.table.wish_token == who.id:
        play.table = evolve(play.table, wish_token=None)
    if play.table.turn == who.id:
        give_turn(play)


def status_changed(play: Play[DjinnTable], who: Character, was: Status) -> None:
    """Keep the turn sound when someone enters or leaves the fight."""
    table = play.table
    if table.benched(who):
        return
    if who.status != "fighting":
        roster.drop_targets(play, who)
        if table.turn == who.id:
            end_turn(play)
    elif table.turn == who.id:
        play.table = evolve(play.table, actions_left=min(table.actions_left, who.actions))
    elif table.running and table.actor is None:
        give_turn(play)
    elif was != "fighting" and table.place_has_gone_by(who):
        who = play.now(who)
        play.put(evolve(who, acted_in=max(who.acted_in, table.round)))


def need_turn(play: Play[DjinnTable], who: Character) -> None:
    play.need_encounter()
    actor = play.table.actor
    if who.status != "fighting":
        way = "" if who.status == "out" else " until they return"
        raise Refusal(f"{who.name} is {who.status} and cannot act{way}.")
    if actor and actor.id != who.id:
        raise Refusal(
            f"It is {actor.name}'s turn, not {who.name}'s.",
            remedy=Remedy("next", "Pass the turn with {}."),
        )


def spend_action(play: Play[DjinnTable]) -> None:
    if play.table.actions_left > 1:
        play.table = evolve(play.table, actions_left=play.table.actions_left - 1)
    else:
        end_turn(play)


def pass_turn(play: Play[DjinnTable]) -> None:
    play.need_encounter()
    if actor := play.table.actor:
        play.say("pass", actor)
        end_turn(play)
    else:
        _new_round(play)
        give_turn(play)


def end_turn(play: Play[DjinnTable]) -> None:
    if actor := play.table.actor:
        play.put(evolve(play.now(actor), acted_in=play.table.round))
    give_turn(play)


def lose_turn(play: Play[DjinnTable], who: Character) -> None:
    """Take away this round's turn, or the next round's if that is spent (B8)."""
    who, table = play.now(who), play.table
    lost = table.round + 1 if table.has_acted(who) else table.round
    play.say("stalled", play.put(evolve(who, acted_in=lost)), number=lost)


def _able(table: DjinnTable) -> list[Character]:
    return [who for who in table.order if who.status == "fighting"]


def yet_to_act(table: DjinnTable) -> list[Character]:
    return [who for who in _able(table) if not table.has_acted(who)]


def give_turn(play: Play[DjinnTable]) -> None:
    """The turn goes to the first in the order who has yet to act, in a new round if need be."""
    waiting = yet_to_act(play.table)
    if not waiting and _able(play.table):
        _new_round(play)
        waiting = yet_to_act(play.table)
        if not waiting:  # Everyone is stalled, which lasts for one round at most.
            _new_round(play)
            waiting = _able(play.table)
    if waiting:
        play.table = evolve(play.table, turn=waiting[0].id, actions_left=waiting[0].actions)
        order = play.table.order
        timers.turn_begins(play, waiting[0], order[: order.index(waiting[0])])
    else:
        play.table = evolve(play.table, turn=None, actions_left=0)


def _new_round(play: Play[DjinnTable]) -> None:
    arrivals = {who.id for who in timers.run_out(play)}
    play.table = evolve(play.table, round=play.table.round + 1)
    if len(play.table.standing_sides) > 1 or not play.facts:  # A final Hit begins no round.
        play.say("round", number=play.table.round)
    each_round = play.table.rules.initiative == "each-round"
    for who in play.table.characters:
        if who.id in arrivals or (each_round and who.status == "fighting"):
            roll_initiative(play, who)
