"""How a fighter fares against typical ones, and whether a scratched one should run."""

from collections.abc import Iterable

from attrs import evolve

from djinn_rules.core import timers
from djinn_rules.core.values import Stat, with_fields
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
    worth_asking = who.scratches and who.status == "fighting" and blows.in_reach(foe)
    return win_by_running(table, who, foe) if worth_asking and table.running else None


def win_by_running(table: SwordTable, who: Fighter, foe: Fighter) -> Work[float]:
    """The chance of beating `foe` by fleeing as soon as may be, and coming back recovered.

    A foe of the temperament for it gives chase each round, and one who is caught fights on.
    """
    table = blows.when_free(table, who)
    struck_at = bool(blows.pursuers(table, who))
    ends = table.round + RECOVERY if struck_at else who.recovers_after_round or table.round
    clean = float(chances.clean_escape(table, who))
    pursuers = [each.id for each in blows.pursuers(table, who)]
    if pursuers:
        who = who.after_rolling("grace")
    if foe.id in pursuers:
        foe = foe.after_rolling("skill")
    whole = evolve(who, recovers_after_round=ends, opening=None)
    chance = clean * (yield from _after_escape(table, whole, foe, ends))
    torn = table.armoured(who) and who.scratches + 1 >= who.limit
    falls = not torn and who.scratches + 1 >= who.limit and table.rules.parting_blow == "defeats"
    if clean < 1 and not falls:
        armour = "damaged" if torn else who.armour
        nicked = evolve(whole, scratches=who.scratches + 1, mounted=False, armour=armour)
        nicked = nicked.after_rolling("strength")
        chance += (1 - clean) * (yield from _after_escape(table, nicked, foe, ends))
    return chance


def _after_escape(table: SwordTable, runner: Fighter, foe: Fighter, ends: int) -> Work[float]:
    """The chance of winning for a runner who is caught, or comes back once round `ends` is over."""
    chance, free = 0.0, 1.0
    for now in range(table.round + 1, ends + 1):
        later = evolve(table, round=now)
        if caught := float(tactics.would_chase(later, _by(now, foe), _by(now, runner))):
            runner, foe = runner.after_rolling("grace"), foe.after_rolling("grace")
            chaser = evolve(_by(now, foe), attacked_in=now)
            chance += (
                free * caught * (yield from alone(FightSketch, later, _by(now, runner), chaser)).win
            )
            free *= 1 - caught
    later = evolve(table, round=ends + 1)
    rematch = yield from alone(FightSketch, later, _by(ends + 1, runner), _by(ends + 1, foe))
    return chance + free * rematch.win


def _by(now: int, who: Fighter) -> Fighter:
    """`who` in a later round, left in peace until then."""
    who = timers.in_round(who, now)
    healed = (who.recovers_after_round or now) < now
    return evolve(who, scratches=0, recovers_after_round=None) if healed else who
