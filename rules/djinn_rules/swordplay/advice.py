"""How a fighter fares against typical ones, and whether a scratched one should run."""

from collections.abc import Iterable

from attrs import evolve

from djinn_rules.core.values import Stat, with_fields
from djinn_rules.odds.advice import Advice, best_first
from djinn_rules.odds.duel import alone, duel
from djinn_rules.odds.sketch import Share, Work, finish
from djinn_rules.swordplay import blows, chances, fighters, tactics
from djinn_rules.swordplay.model import TOP, Fighter, SwordTable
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
    useful: list[Stat] = ["strength", "skill", "grace"]
    if who.spells:
        useful.append("sorcery")
    gains = {
        stat: _wins(table, with_fields(who, {stat: who.stats[stat] + 1})) - wins
        for stat in map(who.serving_as, useful)
        if who.stats[stat] < TOP
    }
    gives = _mean(tactics.best_blow(table, who, foe).gives for foe in TYPICAL)
    takes = _mean(chances.blow(table, foe, who).gives for foe in TYPICAL)
    return Advice("typical fighters", gives, takes, wins, best_first(gains))


def by_running(table: SwordTable, who: Fighter, foe: Fighter) -> Work[float] | None:
    """A fight with an objective has its own figure for running, which knows of the clock."""
    worth_asking = who.scratches and who.status == "fighting" and blows.in_reach(foe)
    plain_fight = table.running and not table.objective
    return win_by_running(table, who, foe) if worth_asking and plain_fight else None


def win_by_running(table: SwordTable, who: Fighter, foe: Fighter) -> Work[float]:
    """The chance of beating `foe` by fleeing as soon as may be, and coming back recovered."""
    return float((yield from alone(FightSketch, table, evolve(who, fleeing=True), foe)).win)
