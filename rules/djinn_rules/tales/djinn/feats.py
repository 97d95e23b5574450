"""A fight with stakes in Man, Djinn & Dragon: its written stunts (B8), and a wish's worth."""

from fractions import Fraction

from attrs import evolve

from djinn_rules.core.dice import Dice
from djinn_rules.core.play import Play
from djinn_rules.core.values import Stat
from djinn_rules.djinn import chances, conflict, rolls, turns, wishes
from djinn_rules.djinn.model import Character, DjinnTable
from djinn_rules.odds.deadline import Futures
from djinn_rules.tales.djinn import trials
from djinn_rules.tales.model import StuntWay, WrittenStunt
from djinn_rules.tales.state import tales_of

OPPOSED: dict[StuntWay, Stat] = {
    "talk": "glass",
    "riddle": "sand",
    "sneak": "glass",
    "race": "sand",
    "force": "stone",
    "endure": "stone",
    "wish": "sand",
}
IN_A_SET_PIECE = 3  # The least that the hero's element counts as, before the favour.
POOR_BARGAIN = 1  # What it gains for a stunt that risks more than it wins.


def _favoured(table: DjinnTable, who: Character, stunt: WrittenStunt) -> Character:
    """A set piece is dealt to any hero, so its stunts would be traps for one with a low element."""
    ease = 0
    if tales_of(table).in_set_piece:
        ease = max(0, IN_A_SET_PIECE - who.element(trials.TESTED[stunt.way]))
        ease += POOR_BARGAIN * stunt.is_a_poor_bargain
    return trials.favoured(who, stunt.way, ease)


class DjinnFeats:
    """Settles a fight's stunts as conflict tests, with a tale's usual favour."""

    def stunt_stats(self, way: StuntWay) -> tuple[Stat, Stat]:
        return trials.TESTED[way], OPPOSED[way]

    def stunt_chance(
        self, table: DjinnTable, who: Character, foe: Character, stunt: WrittenStunt
    ) -> Fraction:
        element, against = self.stunt_stats(stunt.way)
        if element not in who.stats:
            return Fraction(0)
        return chances.conflict_test(table, _favoured(table, who, stunt), element, foe, against)

    def roll_stunt(
        self, play: Play[DjinnTable], who: Character, foe: Character, stunt: WrittenStunt
    ) -> bool:
        (element, against), eased = self.stunt_stats(stunt.way), _favoured(play.table, who, stunt)
        thrown = rolls.both_dice(play, eased, element, foe, against)
        works = all(roll.hit for roll in thrown)
        play.outcome = "hit" if works else "miss"
        play.say("stunt", who, foe, outcome="success" if works else "failure", rolls=thrown)
        trials.name_the_favour(play, who, eased, element)
        return works

    def spend(self, play: Play[DjinnTable], who: Character) -> None:
        if play.table.turn == who.id:
            turns.spend_action(play)
        elif play.now(who).status == "fighting":
            turns.lose_turn(play, who)

    def harm(self, play: Play[DjinnTable], who: Character, by: Character) -> None:
        conflict.take_hit(play, play.now(who))

    def mend(self, play: Play[DjinnTable], who: Character) -> None:
        play.put(evolve(play.now(who), hits=0))

    def stall(self, play: Play[DjinnTable], who: Character) -> None:
        turns.lose_turn(play, who)

    def give_in(self, play: Play[DjinnTable], who: Character) -> None:
        play.say("yield", who)
        turns.status_changed(play, play.put(evolve(play.now(who), status="yielded")), who.status)

    def weakened(self, table: DjinnTable) -> dict[Stat, int]:
        return dict.fromkeys(table.elements, -1)

    def heartened(self, table: DjinnTable) -> dict[Stat, int]:
        power, _, toughness = table.elements
        return {power: 1, toughness: 1}

    def may_yield(self, table: DjinnTable, who: Character) -> bool:
        return False  # Out is not dead.

    def flight(self, table: DjinnTable, who: Character) -> Futures | None:
        return None  # Hits do not fade, so running only spends the clock.

    def may_wish(self, table: DjinnTable, who: Character) -> bool:
        return table.has_wish(who) and chances.wish(table, who, "blessing")["granted"] > 0

    def blessing(self, table: DjinnTable, who: Character) -> Futures | None:
        if not table.has_wish(who) or (table.rules.wish_time == "turn" and not table.is_up(who)):
            return None
        granted = float(chances.wish(table, who, "blessing")["granted"])
        futures: Futures = []
        for chance, die in ((granted, "1"), (1 - granted, "6")):
            play = Play(table, Dice(0, 0, die))
            wishes.wish(play, who, "blessing")
            trials.answer_wish(play, who, "blessing")
            futures.append((chance, play.table))
        return futures
