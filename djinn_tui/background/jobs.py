"""The long sums. Each is a generator, which the command line finishes and the app sends away."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from attrs import evolve

from djinn_rules import prepared
from djinn_rules.core.combatant import STANDING, Combatant
from djinn_rules.core.plan import Prepared
from djinn_rules.core.roster import need_two
from djinn_rules.core.table import HEROES, Table
from djinn_rules.games import game_of
from djinn_rules.odds import duel, fitting, forecast
from djinn_rules.odds.advice import Advice
from djinn_rules.odds.duel import Duel
from djinn_rules.odds.fitting import FittedBand
from djinn_rules.odds.forecast import Forecast
from djinn_rules.odds.sketch import R, Sketch, Work
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import Digits
from djinn_tui.commands.run import Result, Run


class Matchup(NamedTuple):
    """Two foes with nobody else there."""

    duel: Duel
    by_running: dict[int, float]  # By id, the chance of each who has cause to flee and return.


def exact_duel(table: Table, who: Combatant, foe: Combatant) -> Work[Duel]:
    need_two(who, foe)
    return duel.duel(game_of(table).sketch(table, Fraction, (who, foe)))


def matchup(table: Table, who: Combatant, foe: Combatant) -> Work[Matchup]:
    game, by_running = game_of(table), {}
    odds = yield from duel.alone(game.sketch, table, who, foe)
    for runner, other in ((who, foe), (foe, who)):
        if work := game.advice.by_running(table, runner, other):
            by_running[runner.id] = yield from work
    return Matchup(odds, by_running)


def full_forecast(table: Table) -> Work[Forecast]:
    return forecast.forecast(game_of(table).sketch(table, float))


def rough_forecast(table: Table) -> Work[Forecast]:
    return forecast.rough(game_of(table).sketch(table, float))


def _against_the_heroes(table: Table, foes: Sequence[Combatant]) -> Table | None:
    """The present heroes, rested, at a table with `foes` and nobody else."""
    game = game_of(table)
    heroes = [game.characters.rested(who) for who in table.characters if who.side == HEROES]
    if not any(who.status == "fighting" for who in heroes):
        return None
    cast = tuple(evolve(who, id=number) for number, who in enumerate([*heroes, *foes], 1))
    return game.table(everyone=cast, rules=table.rules)


def danger(table: Table, foes: Sequence[Combatant]) -> Work[Forecast | None]:
    """A quick forecast of the present heroes, rested, against `foes`."""
    fight = _against_the_heroes(table, foes)
    return (yield from rough_forecast(fight)) if fight else None


def fair_band(table: Table, foe: Combatant) -> Work[FittedBand | None]:
    """The number of such foes that comes nearest to a fair fight for the heroes."""
    if not (heroes := _against_the_heroes(table, [])):
        return None

    def against(size: int) -> Sketch:
        return game_of(table).sketch(_against_the_heroes(table, [foe] * size) or heroes, float)

    return (yield from fitting.nearest(against, "fair"))


class SceneOdds(NamedTuple):
    """A prepared encounter against the party as it now is."""

    forecast: Forecast
    foes: int


def scene_forecast(table: Table, plan: Prepared) -> Work[SceneOdds | None]:
    """None if there would be no fight."""
    yield
    fight = prepared.with_heroes(table, plan)
    if len(fight.standing_sides) < 2 or HEROES not in fight.standing_sides:
        return None
    return SceneOdds(
        (yield from rough_forecast(fight)), sum(not who.is_hero for who in fight.characters)
    )


def advice(table: Table, who: Combatant) -> Work[Advice]:
    yield
    return game_of(table).advice.advise(table, who)


def one_by_one(sums: Sequence[Callable[[], R]]) -> Work[list[R]]:
    found = []
    for each in sums:
        yield
        found.append(each())
    return found


def played(table: Table, command: Command, digits: Digits) -> Work[Result]:
    yield
    return Run(table, command, digits).finish()


def gist(table: Table) -> object:
    """What a forecast rests on. While it stands, a simulated figure is as good as a new one.

    Whose turn it is and who faces whom move the odds by less than their margin, unless only two
    are fighting. Then the figure is exact and cheap, so everything counts.
    """
    game = game_of(table)
    if table.objective:
        return table.objective, table.round, table.characters, table.countdowns, table.actor
    if len(table.characters) <= 2 or sum(c.status in STANDING for c in table.characters) <= 2:
        return (
            table.rules,
            table.manner,
            table.round,
            table.characters,
            table.countdowns,
            table.actor,
        )
    cast = [
        (
            game.characters.rested(who),
            who.status,
            who.harm,
            who.bonus,
            who.lies_low,
            table.rounds_to_recover(who),
            [(held, held.ends_after_round and table.round) for held in who.conditions],
        )
        for who in table.listed
    ]
    waves = [(timer, table.round) for timer in table.countdowns if timer.brings]
    return table.rules, table.manner, table.running, cast, waves
