"""A fight with stakes in Arabian Nights: its written stunts (B8), and what running may bring."""

from fractions import Fraction

from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.values import Stat
from djinn_rules.odds.deadline import Futures
from djinn_rules.swordplay import blows, chances, rolls, scratches
from djinn_rules.swordplay.model import Fighter, SwordTable
from djinn_rules.tales.model import StuntWay, WrittenStunt
from djinn_rules.tales.swordplay.trials import TESTED

OPPOSED: dict[StuntWay, Stat] = {
    "talk": "bearing",
    "riddle": "wisdom",
    "sneak": "grace",
    "race": "grace",
    "force": "strength",
    "endure": "skill",
    "wish": "wisdom",
}


class SwordFeats:
    """Settles a fight's stunts as contests, and weighs a flight."""

    def stunt_stats(self, way: StuntWay) -> tuple[Stat, Stat]:
        return TESTED[way], OPPOSED[way]

    def stunt_chance(
        self, table: SwordTable, who: Fighter, foe: Fighter, stunt: WrittenStunt
    ) -> Fraction:
        return chances.contest(table, who, TESTED[stunt.way], foe, OPPOSED[stunt.way])

    def roll_stunt(
        self, play: Play[SwordTable], who: Fighter, foe: Fighter, stunt: WrittenStunt
    ) -> bool:
        margin, thrown = rolls.contest(play, who, TESTED[stunt.way], foe, OPPOSED[stunt.way])
        play.outcome = rolls.verdict(margin)
        play.say("stunt", who, foe, outcome="success" if margin > 0 else "failure", rolls=thrown)
        return margin > 0

    def spend(self, play: Play[SwordTable], who: Fighter) -> None:
        if play.table.spent(play.now(who)):
            blows.lose_attack(play, who)
        else:
            blows.spend_attack(play, who)

    def harm(self, play: Play[SwordTable], who: Fighter, by: Fighter) -> None:
        scratches.scratch_if_allowed(play, who, by)
        scratches.attacked(play, who)

    def mend(self, play: Play[SwordTable], who: Fighter) -> None:
        play.put(evolve(play.now(who), scratches=0, recovers_after_round=None))

    def stall(self, play: Play[SwordTable], who: Fighter) -> None:
        blows.lose_attack(play, who)

    def give_in(self, play: Play[SwordTable], who: Fighter) -> None:
        blows.give_up(play, play.now(who))

    def weakened(self, table: SwordTable) -> dict[Stat, int]:
        return {table.contests[0]: -1}

    def heartened(self, table: SwordTable) -> dict[Stat, int]:
        return {table.contests[1]: 1}

    def may_yield(self, table: SwordTable, who: Fighter) -> bool:
        foes = (c for c in table.characters if c.side != who.side and c.status == "fighting")
        return all(foe.temperament != "impious" for foe in foes)

    def flight(self, table: SwordTable, who: Fighter) -> Futures | None:
        if not (table.battle and who.recovers_after_round):
            return None
        play = Play(table)
        blows.flee_later(play, who)
        return [(1.0, play.table)]

    def may_wish(self, table: SwordTable, who: Fighter) -> bool:
        return False

    def blessing(self, table: SwordTable, who: Fighter) -> Futures | None:
        return None
