"""A fight with stakes in Arabian Nights: its written stunts (B8), and what running may bring."""

from fractions import Fraction
from math import prod

from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.table import Countdown
from djinn_rules.core.values import Stat
from djinn_rules.odds.deadline import Futures
from djinn_rules.swordplay import blows, chances, rolls, scratches, tactics
from djinn_rules.swordplay.model import RECOVERY, Fighter, SwordTable
from djinn_rules.tales.model import StuntWay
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


def _caught(table: SwordTable, runner: Fighter) -> float:
    """The chance that a chase brings `runner` back. The bold stay with any other foe they have."""
    others = [c for c in table.characters if c.status == "fighting" and c.id != runner.id]
    alone = all(c.side != runner.side for c in others)
    foes = (c for c in others if c.side != runner.side)
    free = (c for c in foes if alone or (c.temperament == "impious" and c.target == runner.id))
    return 1 - prod(1 - float(tactics.would_chase(table, foe, runner)) for foe in free)


def _away_until(table: SwordTable, who: Fighter, last_round: int) -> SwordTable:
    """The table with `who` due back whole, which is how the odds know an absence."""
    rest = tuple(
        evolve(c, target=None) if c.target == who.id else c
        for c in table.characters
        if c.id != who.id
    )
    back = evolve(who, scratches=0, recovers_after_round=None, target=None)
    due = Countdown(f"{who.id} returns", last_round, brings=(back,))
    return evolve(table, everyone=rest, countdowns=(*table.countdowns, due))


class SwordFeats:
    """Settles a fight's stunts as contests, and weighs a flight."""

    def stunt_stats(self, way: StuntWay) -> tuple[Stat, Stat]:
        return TESTED[way], OPPOSED[way]

    def stunt_chance(
        self, table: SwordTable, who: Fighter, foe: Fighter, way: StuntWay
    ) -> Fraction:
        return chances.contest(table, who, TESTED[way], foe, OPPOSED[way])

    def roll_stunt(self, play: Play[SwordTable], who: Fighter, foe: Fighter, way: StuntWay) -> bool:
        margin, thrown = rolls.contest(play, who, TESTED[way], foe, OPPOSED[way])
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

    def stall(self, play: Play[SwordTable], who: Fighter) -> None:
        blows.lose_attack(play, who)

    def give_in(self, play: Play[SwordTable], who: Fighter) -> None:
        blows.give_up(play, play.now(who))

    def weakened(self, table: SwordTable) -> dict[Stat, int]:
        return {table.contests[0]: -1}

    def heartened(self, table: SwordTable) -> dict[Stat, int]:
        return {table.contests[1]: 1}

    def as_the_odds_see(self, table: SwordTable, who: Fighter) -> Fighter:
        runs = who.temperament == "wary" and table.battle and not who.retreated_in
        alone = not any(c.side == who.side and c.id != who.id for c in table.characters)
        return evolve(who, temperament="craven") if runs and alone else who

    def flight(self, table: SwordTable, who: Fighter) -> Futures | None:
        if not (table.battle and who.recovers_after_round):
            return None
        table = blows.when_free(table, who)
        # A parting blow is an attack, and starts the count over.
        whole = table.round + RECOVERY if blows.pursuers(table, who) else who.recovers_after_round
        caught = _caught(table, who)
        futures: Futures = [(1 - caught, _away_until(table, who, whole))]
        if not table.clock or table.clock.ends_after_round > table.round + 1:
            futures.append((caught, evolve(table, round=table.round + 2)))
        return futures

    def blessing(self, table: SwordTable, who: Fighter) -> Futures | None:
        return None
