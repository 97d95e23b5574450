"""A conflict from start to end, and the end of a story (D4, D9, D10, D12, D13)."""

from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve

from djinn_rules.core import roster, story, timers, tricks
from djinn_rules.core.combatant import Condition
from djinn_rules.core.facts import Outcome
from djinn_rules.core.plan import Quest
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES
from djinn_rules.core.values import Stat
from djinn_rules.djinn import characters, rolls, turns
from djinn_rules.djinn.model import BATTLE, BUDGETS, QUESTS, Character, DjinnTable, Elements


def set_up(table: DjinnTable, quest: Quest) -> DjinnTable:
    return evolve(table, elements=QUESTS[quest])


def start(
    play: Play[DjinnTable], elements: Elements | None = None, between: Sequence[Character] = ()
) -> None:
    named = elements or play.table.elements
    play.table = evolve(play.table, elements=named)
    story.open_encounter(play, "" if named == BATTLE else ", ".join(named).title(), between)
    for who in play.table.characters:
        for element in named:
            rolls.need_element(who, element)
    for who in play.table.characters:
        turns.take_place(play, who)
    turns.give_turn(play)


def target(play: Play[DjinnTable], who: Character, foe: Character) -> None:
    need_reach(who, foe)
    if who.status != "fighting":
        raise Refusal(f"{who.name} is {who.status} and cannot choose a target.")
    play.put(evolve(play.now(who), target=foe.id))
    play.say("target", who, foe)


def attack(play: Play[DjinnTable], who: Character, foe: Character) -> None:
    turns.need_turn(play, who)
    need_reach(who, foe)
    play.put(evolve(play.now(who), target=foe.id))
    power, dodge, toughness = play.table.elements
    thrown = rolls.both_dice(play, who, power, foe, dodge)
    if all(roll.hit for roll in thrown):
        thrown.append(rolls.red(play, who, play.now(foe), toughness))
    landed = all(roll.hit for roll in thrown)
    failure: Outcome = "shrugged" if len(thrown) == 3 else "miss"
    play.say("attack", who, foe, outcome="hit" if landed else failure, rolls=thrown)
    if landed:
        take_hit(play, foe)
    turns.spend_action(play)


def take_hit(play: Play[DjinnTable], who: Character) -> None:
    if who.status == "out":
        raise Refusal(f"{who.name} is already out.")
    who = play.put(evolve(play.now(who), hits=who.hits + 1))
    play.say("hit", who, number=who.hits)
    if who.hits >= who.limit:
        play.say("out", who)
        turns.status_changed(play, play.put(evolve(play.now(who), status="out")), was=who.status)


def flee(play: Play[DjinnTable], who: Character) -> None:
    turns.need_turn(play, who)
    play.say("flee", who)
    turns.status_changed(play, play.put(evolve(play.now(who), status="away")), was="fighting")


def give_up(play: Play[DjinnTable], who: Character) -> None:
    turns.need_turn(play, who)
    play.say("yield", who)
    turns.status_changed(play, play.put(evolve(play.now(who), status="yielded")), was="fighting")


def come_back(play: Play[DjinnTable], who: Character) -> None:
    turns.status_changed(play, roster.come_back(play, who), was=who.status)


def pass_up(play: Play[DjinnTable], who: Character) -> None:
    turns.need_turn(play, who)
    turns.pass_turn(play)


def advance(play: Play[DjinnTable]) -> None:
    turns.pass_turn(play)


def until_turn(
    play: Play[DjinnTable], who: Character, name: str, shifts: Mapping[Stat, int], whose: Character
) -> None:
    """A condition that ends when the next turn of `whose` comes, or would have come."""
    table = play.table
    gone_by = table.has_acted(whose) or whose.id == table.turn or table.place_has_gone_by(whose)
    last = table.round + 1 if gone_by or not table.running else table.round
    timers.give_condition(play, who, Condition(name, dict(shifts), last, turn_of=whose.id))


def in_public(table: DjinnTable) -> DjinnTable:
    """A hidden turn shows as the next in plain sight, or as nobody's if it ends the round."""
    if table.actor is None or not table.actor.hidden:
        return table
    return evolve(
        table, turn=next((who.id for who in turns.yet_to_act(table) if not who.hidden), None)
    )


def press_on(play: Play[DjinnTable]) -> None:
    """Keep the order that stands, to which the newcomers are latecomers."""
    tricks.forget(play)
    play.table = characters.mended(play.table)


def end(play: Play[DjinnTable], keeping: Iterable[Character] = ()) -> None:
    story.close_encounter(play, characters.rested, keeping)
    token = play.table.wish_token if play.table.wish_token in play.table.by_id else None
    play.table = evolve(play.table, turn=None, actions_left=0, elements=BATTLE, wish_token=token)


def end_story(play: Play[DjinnTable], earned: bool = True) -> None:
    if play.table.running:
        end(play)
    story.close_story(play, lambda who: evolve(who, wish_spent=False))
    play.table = evolve(play.table, wish_token=None, wish_made=False)
    for who in play.table.everyone:
        if who.side != HEROES or who.kind not in BUDGETS:
            continue
        if not earned:
            play.say("warning", text=f"{who.name} gains no experience from a story cut short.")
        else:
            play.say(
                "experience",
                play.put(evolve(play.now(who), experience=min(who.experience + 1, 999))),
            )


def need_reach(who: Character, foe: Character) -> None:
    roster.need_two(who, foe)
    if foe.status != "fighting":
        raise Refusal(f"{foe.name} is {foe.status} and cannot be attacked. Choose another target.")
