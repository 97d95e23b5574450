"""How a fighter fares against typical ones, and whether a scratched one should run."""

from collections.abc import Iterable

from attrs import evolve

from djinn_rules.core import timers
from djinn_rules.core.values import with_fields
from djinn_rules.odds.advice import Advice, best_first
from djinn_rules.odds.duel import alone, duel
from djinn_rules.odds.sketch import Share, Work, finish
from djinn_rules.swordplay import blows, chances, fighters, tactics
from djinn_rules.swordplay.model import RECOVERY, TOP, Fighter, SwordTable
from djinn_rules.swordplay.sketch import FightSketch

# A Humble, a Modest and a Great swordsman, and a Modest archer.
SWORDSMEN = [
    Fighter(id=-1, name="Rival", kind="foe", side="", limit=2, strength=n, skill=n, grace=n)
    for n in (2, 3, 4)
]
TYPICAL = (*SWORDSMEN, evolve(SWORDSMEN[1], weapon="bow"))


def _mean(chances: Iterable[Share]) -> float:
    return float(sum(chances)) / len(TYPICAL)


def _wins(table: SwordTable, who: Fighter) -> float:
    return _mean(finish(duel(FightSketch(table, float, (who, foe)))).win for foe in TYPICAL)


def advise(table: SwordTable, who: Fighter) -> Advice:
    table = SwordTable(rules=table.rules)
    who = evolve(fighters.rested(who), status="fighting", conditions=(), limit=min(who.limit, 12))
    wins = _wins(table, who)
    useful = ("strength", "skill", "grace", *(("sorcery",) if who.spells else ()))
    gains = {
        stat: _wins(table, with_fields(who, {stat: who.stats[stat] + 1})) - wins
        for stat in map(who.serving_as, useful)
        if who.stats[stat] < TOP
    }
    gives = _mean(tactics.best_blow(table, who, foe)[0].gives for foe in TYPICAL)
    takes = _mean(chances.blow(table, foe, who).gives for foe in TYPICAL)
    return Advice("typical fighters", gives, takes, wins, best_first(gains))


def win_by_running(table: SwordTable, who: Fighter, foe: Fighter) -> Work[float]:
    """The chance of beating `foe` by fleeing as soon as may be, and coming back recovered."""
    table = blows.when_free(table, who)
    chased = bool(blows.pursuers(table, who))
    back = 1 + (table.round + RECOVERY if chased else who.recovers_after_round or table.round)
    clean = float(chances.clean_escape(table, who))
    whole = evolve(timers.in_round(who, back), scratches=0, recovers_after_round=None, opening=None)
    torn = table.armoured(who) and who.scratches + 1 >= who.limit
    nicked = evolve(whole, mounted=False, armour="damaged" if torn else who.armour)
    foe = timers.in_round(foe, back)
    if (foe.recovers_after_round or back) < back:
        foe = evolve(foe, scratches=0, recovers_after_round=None)
    later, chance = evolve(table, round=back), 0.0
    for runner, weight in ((whole, clean), (nicked, 1 - clean)):
        if weight:
            chance += weight * (yield from alone(FightSketch, later, runner, foe)).win
    return chance
