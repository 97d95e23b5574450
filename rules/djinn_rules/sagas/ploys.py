"""What a saga adds to a fight: its second stake, and the gifts that can be spent."""

from fractions import Fraction
from typing import NamedTuple, get_args

from attrs import evolve

from djinn_rules import progress
from djinn_rules.core import timers
from djinn_rules.core.combatant import Combatant, shifted
from djinn_rules.core.dice import Dice
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.core.table import Table
from djinn_rules.core.values import Stat
from djinn_rules.games import game_of
from djinn_rules.odds.deadline import Futures, Prospect
from djinn_rules.sagas import fortunes, picks, standing
from djinn_rules.sagas.dealing import STUNTS
from djinn_rules.sagas.standing import put_saga, told
from djinn_rules.tales import stage, stunts
from djinn_rules.tales.courses import weighed
from djinn_rules.tales.games import feats_of, trials_of
from djinn_rules.tales.saga import Gift, GiftUse, Venture
from djinn_rules.tales.state import tales_of
from djinn_rules.tales.stunts import Opening

STAKE = STUNTS + 1  # Its number for `try`. The sorts of gift have those that follow.
LONG_SHOT = Fraction(1, 3)  # A likelier stunt is its own reward.
USES: tuple[GiftUse, ...] = get_args(GiftUse)


class Ploy(NamedTuple):
    """A second stake or a gift, which is open to the hero now."""

    number: int
    what: Venture | Gift
    who: Combatant
    foe: Combatant
    chance: Fraction = Fraction(1)

    @property
    def text(self) -> str:
        return self.what.text if isinstance(self.what, Venture) else f"Spend {self.what.name}"


def vigour(table: Table, who: Combatant) -> dict[Stat, int]:
    """What such a gift would add. A stat that is at the game's top can rise no further."""
    top, shifts = game_of(table).top, feats_of(table).heartened(table)
    now = {stat: shifted(who.stats[stat], stat, who.conditions, top) for stat in shifts}
    return {stat: shift for stat, shift in shifts.items() if now[stat] < top}


def _is_useful(table: Table, use: GiftUse, who: Combatant, foe: Combatant) -> bool:
    """A gift gives the first blow, and never the last."""
    if use == "boost":
        return bool(vigour(table, who))
    return who.harm > 0 if use == "mend" else not foe.harm and foe.limit > 1


def ploys(table: Table) -> list[Ploy]:
    stakes = tales_of(table).stakes
    if not (standing.in_fight(table) and stakes) or table.defeated or progress.is_over(table):
        return []
    foe = table.by_id.get(stakes.leader)
    who = next((who for who in stage.heroes_of(table) if who.status == "fighting"), None)
    if not (who and foe) or foe.status != "fighting" or table.benched(foe):
        return []
    saga, found = told(table)[1], []
    has_a_prize = saga.bout.lead or standing.setbacks(table)
    if table.clock and has_a_prize and not saga.bout.ventured:
        stake = standing.second_stake(table)
        chance = trials_of(table).chance(table, who, stake.way, picks.stake_ease(table))
        found += [Ploy(STAKE, stake, who, foe, chance)] if chance else []
    for number, use in enumerate(USES, STAKE + 1):
        gift = next((gift for gift in saga.gifts if gift.does == use), None)
        if gift and use not in saga.bout.spent and _is_useful(table, use, who, foe):
            found.append(Ploy(number, gift, who, foe))
    return found


def last_wisher(table: Table) -> Combatant | None:
    """The hero, in a finale, if a wish could come true. It may be lost before they are in peril."""
    if not standing.in_fight(table) or standing.lead_taken(table):
        return None
    heroes, feats = stage.heroes_of(table), feats_of(table)
    able = (who for who in heroes if who.status == "fighting" and feats.may_wish(table, who))
    return next(able, None)


def tempted(table: Table) -> set[int]:
    return {ploy.who.id for ploy in ploys(table)}


def numbered(table: Table, number: int) -> Ploy | None:
    """None if that number is not a ploy's, so that it may be a stunt's."""
    if number < STAKE or not standing.in_fight(table):
        return None
    if ploy := next((ploy for ploy in ploys(table) if ploy.number == number), None):
        return ploy
    numbers = [each.number for each in stunts.openings(table)] + [
        each.number for each in ploys(table)
    ]
    others = listing((f"try {each}" for each in numbers), "or", most=6)
    raise Refusal(f"Try {number} is not open." + (f" You can still {others}." if others else ""))


def rounds_for_the_stake(table: Table) -> int:
    """Half the clock's whole length."""
    clock = tales_of(table).clock
    return clock.rounds // 2 if clock else 0


def _pay_for_the_stake(play: Play, ploy: Ploy, worked: bool) -> None:
    """It takes the same time whether it is won or not. Failing hurts, too."""
    saga, feats = told(play.table)[1], feats_of(play.table)
    put_saga(play, evolve(saga, bout=evolve(saga.bout, ventured=True)))
    stunts.move_the_clock(play, -rounds_for_the_stake(play.table))
    if not worked:
        feats.harm(play, ploy.who, ploy.foe)
    if play.now(ploy.who).status == "fighting":
        feats.spend(play, ploy.who)


def _spend(play: Play, gift: Gift, who: Combatant, foe: Combatant) -> None:
    saga, feats = told(play.table)[1], feats_of(play.table)
    gifts = list(saga.gifts)
    gifts.remove(gift)
    bout = evolve(saga.bout, spent=(*saga.bout.spent, gift.does))
    put_saga(play, evolve(saga, gifts=tuple(gifts), bout=bout))
    match gift.does:
        case "harm":
            feats.harm(play, foe, who)
        case "boost":
            shifts = vigour(play.table, who)
            with stage.unsaid(play):
                timers.set_condition(play, who, gift.name, shifts)
            play.say("tale-thing", text=f"{timers.shifts_in_words(shifts)}, for this fight")
        case "mend":
            feats.mend(play, who)
            play.say("tale-thing", text="all the harm of this fight", outcome="mended")


def prospect(table: Table, ploy: Ploy) -> Prospect:
    """The chances of the fight itself, once the ploy has been taken."""
    futures: Futures = []
    for chance, worked in ((ploy.chance, True), (1 - ploy.chance, False)):
        play = Play(table, Dice(0, 0))
        if isinstance(ploy.what, Gift):
            _spend(play, ploy.what, ploy.who, ploy.foe)
        else:
            _pay_for_the_stake(play, ploy, worked)
        futures.append((float(chance), play.table))
    return weighed(futures)


def _win_the_stake(play: Play, stake: Venture) -> None:
    if standing.lead_taken(play.table) is None:
        fortunes.put_right(play, standing.setbacks(play.table)[-1])
    elif stake.gift:
        fortunes.gain_gift(play, stake.gift)
    elif stake.friend:
        fortunes.gain_friend(play, stake.friend)
    else:
        fortunes.gain_renown(play, standing.DEED)


def take(play: Play, ploy: Ploy) -> None:
    what, who, table = ploy.what, ploy.who, play.table
    if isinstance(what, Gift):
        play.say("try", who, text=what.name, outcome="spent")
        play.say("reason", text=what.text)
        _spend(play, what, who, ploy.foe)
        return
    play.say("try", who, text=what.text)
    worked = trials_of(table).attempt(play, who, what.way, picks.stake_ease(table))
    outcome = play.outcome
    play.say("reason", text=what.win if worked else what.lose)
    if worked:
        _win_the_stake(play, what)
    _pay_for_the_stake(play, ploy, worked)
    play.outcome = outcome


def earns_renown(table: Table, opening: Opening) -> bool:
    """Whether that stunt does, if it works. After the finale there is no lesson to spend it on."""
    in_a_quest = standing.in_fight(table) and told(table)[1].bout.lead is not None
    return in_a_quest and opening.chance <= LONG_SHOT


def attempt(play: Play, number: int) -> None:
    """`try N`, in any fight that has stakes."""
    if ploy := numbered(play.table, number):
        take(play, ploy)
        return
    earns = earns_renown(play.table, stunts.numbered(play.table, number))
    stunts.attempt(play, number)
    worked = any(fact.event == "stunt" and fact.outcome == "success" for fact in play.facts)
    if worked and earns:
        fortunes.gain_renown(play, 1)
