"""Play many tales with rolled heroes in several ways, and report how good a game they make."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from multiprocessing import Pool
from random import Random
from statistics import mean, median, quantiles
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.plan import Difficulty
from djinn_rules.core.play import Move
from djinn_rules.core.table import Table
from djinn_rules.core.values import loosely, with_fields
from djinn_rules.games import GAMES, game_of
from djinn_rules.ruleset import Ruleset
from djinn_rules.tales import fights, offers, stunts
from djinn_rules.tales.games import feats_of
from djinn_rules.tales.model import Script
from djinn_rules.tales.script import ENDINGS
from djinn_rules.tales.state import tales_of
from djinn_tui.commands.games import game_commands
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.run import Result
from djinn_tui.commands.verbs.tales import TryWritten
from djinn_tui.library.tales import tales
from djinn_tui.session import playtest
from djinn_tui.session.playtest import Player, Telling, at_random, pressing_on
from djinn_tui.session.waits import Decision, dilemma
from djinn_tui.text.markup import spans
from djinn_tui.text.panels.tales import choices
from scripts.reading import entries, is_decision, minutes

VETERANS_POINTS = 3
FAIR_CHANCE = 0.4


# How the players choose in a scene


def sensibly(table: Table, _: Random) -> int:
    """Goes only by what the screen shows: the best chance that has no price."""

    def worth(offer: offers.Offer) -> float:
        costly = offers.price(table, offer.choice) or offers.settles(table, offer.choice)
        return offers.chance(table, offer) * (0.2 if costly else 1)

    worths = list(map(worth, offers.offers(table)))
    return worths.index(max(worths)) + 1


def every_fight(table: Table, rng: Random) -> int:
    ways = [offer.choice.way for offer in offers.offers(table)]
    return ways.index("fight") + 1 if "fight" in ways else sensibly(table, rng)


# What they do in a fight. None of them wishes there, so that wishes favour no one way of playing.


def weighing(decision: Decision) -> Command | None:
    """Takes the best figure shown. A win that comes with a setback counts for half."""
    clock = tales_of(decision.table).clock
    worths = {}
    for option in decision.options:
        if option.course and option.course.way != "wish":
            win, in_time = option.course.prospect
            worths[option.command] = (win + in_time) / 2 if clock and clock.gain else win
    return max(worths, key=worths.__getitem__, default=None)


def running(decision: Decision) -> Command | None:
    table, hero = decision.table, decision.who
    if decision.matter != "peril" or not hero or not feats_of(table).flight(table, hero):
        return None
    return game_commands(table).for_move(Move("flee", hero)) if table.is_up(hero) else None


def daring(decision: Decision) -> Command | None:
    openings = stunts.openings(decision.table)
    return TryWritten(openings[0].number) if openings else None


class Way(NamedTuple):
    """One player, and the tale that they are given."""

    player: Player
    difficulty: Difficulty = "fair"
    veteran: bool = False


WAYS = {
    "sensible": Way(Player(sensibly, weighing)),
    "sensible veteran": Way(Player(sensibly, weighing), veteran=True),
    "at random": Way(Player(at_random, pressing_on)),
    "fights, and weighs": Way(Player(every_fight, weighing)),
    "fights, and presses on": Way(Player(every_fight, pressing_on)),
    "fights, and runs": Way(Player(every_fight, running)),
    "fights, and tries every stunt": Way(Player(every_fight, daring)),
    "deadly, and presses on": Way(Player(every_fight, pressing_on), "deadly"),
    "deadly, and runs": Way(Player(every_fight, running), "deadly"),
}


def _with_more_points(table: Table) -> Table:
    """Each goes at random to a stat that can take it."""
    rng, (who,) = Random(table.seed), table.characters
    for _ in range(VETERANS_POINTS):
        stat = rng.choice([s for s, value in who.stats.items() if value < game_of(table).top])
        who = with_fields(who, {stat: who.stats[stat] + 1})
    return evolve(table, everyone=(who,))


def tell(game: Ruleset, script: Script, seed: int, way: Way) -> Telling:
    table = playtest.with_a_rolled_hero(game, seed)
    table = _with_more_points(table) if way.veteran else table
    return playtest.play_out(playtest.begun(game, table, script, way.difficulty), way.player)


# What is counted


def _battles(told: Telling) -> Iterator[list[Result]]:
    """The steps of each fight."""
    steps: list[Result] = []
    for step in told.steps:
        if step.before.running and step.before.battle:
            steps.append(step)
        elif steps:
            yield steps
            steps = []
    yield from filter(None, [steps])


def _running_pays(told: Telling) -> Iterator[bool]:
    """At the first scratch of each fight, whether running had a better chance than pressing on."""
    for steps in _battles(told):
        scratched = (step.before for step in steps if fights.in_peril(step.before))
        decision = next(filter(None, map(dilemma, scratched)), None)
        options = decision.options if decision and decision.matter == "peril" else ()
        wins = {each.course.way: each.course.prospect.win for each in options if each.course}
        if "flee" in wins:
            yield wins["flee"] > wins["press on"]


def _scenes(told: Telling) -> Iterator[dict[bool, float]]:
    """In each scene, the best chance of a fight (under True) and of any test or contest."""
    for table in (step.before for step in told.steps if step.order.verb == "choose"):
        best: dict[bool, float] = {}
        for offer in (each for each in offers.offers(table) if each.choice.way != "road"):
            fight = offer.choice.way == "fight"
            best[fight] = max(best.get(fight, 0), offers.chance(table, offer))
        yield best


class Tally(NamedTuple):
    """What came of one hero and one tale, played in every way."""

    title: str
    endings: dict[str, str | None]  # By way of playing.
    scenes_seen: set[str]
    decisions: list[int]  # In each fight of the player who weighs.
    longest: int  # The rounds of the longest fight.
    running_pays: list[bool]
    best_chances: list[dict[bool, float]]
    minutes: float


def _tally(name: str, title: str, seed: int) -> Tally:
    scripts = [each for each in tales(GAMES[name])[0] if loosely(title) in loosely(each.title)]
    script = scripts[seed % len(scripts)]
    told = {label: tell(GAMES[name], script, seed, way) for label, way in WAYS.items()}
    weigher, every = told["fights, and weighs"], told.values()
    return Tally(
        script.title,
        {label: each.ending for label, each in told.items()},
        {scene for each in every for scene in each.scenes},
        [sum(map(is_decision, steps)) for steps in _battles(weigher)],
        max(step.after.round for each in every for step in each.steps if step.after.battle),
        list(_running_pays(told["fights, and presses on"])),
        list(_scenes(told["sensible"])),
        minutes(
            f"{script.opening} {next(iter(script.scenes.values())).text}", told["sensible"].steps
        ),
    )


def _report(runs: Sequence[Tally]) -> None:
    ends = {label: Counter(run.endings[label] for run in runs) for label in WAYS}
    for label, counts in ends.items():
        shares = ", ".join(f"{ending} {counts[ending] / len(runs):.1%}" for ending in ENDINGS)
        print(f"  {label}: {shares}, unfinished {counts[None]}")

    def lead(label: str, *others: str) -> str:
        best = max(ends[other]["triumph"] for other in others)
        return f"{100 * (ends[label]['triumph'] - best) / len(runs):+.1f} points"

    dull = ("fights, and presses on", "fights, and runs", "fights, and tries every stunt")
    scenes = [best for run in runs for best in run.best_chances if best]
    pays = [each for run in runs for each in run.running_pays]
    times = quantiles([run.minutes for run in runs], n=20)
    print("  Deadly, running less pressing on:", lead("deadly, and runs", "deadly, and presses on"))
    print("  Weighing, over the best dull way:", lead("fights, and weighs", *dull))
    print("  A veteran, over a fresh hero:", lead("sensible veteran", "sensible"))
    print(
        f"  First scratches where running is better: {mean(pays):.0%}" if pays else "  No running"
    )
    print(f"  Decisions in a fight, median: {median(n for run in runs for n in run.decisions)}")
    print(f"  The longest fight: {max(run.longest for run in runs)} rounds")
    both = [best[True] > best[False] for best in scenes if len(best) == 2]
    print(f"  Scenes where the fight beats every test: {mean(both or [0]):.0%}")
    fair = mean(max(best.values()) >= FAIR_CHANCE for best in scenes)
    print(f"  Scenes with a chance of {FAIR_CHANCE:.0%} or more, sure roads apart: {fair:.0%}")
    print(
        f"  Minutes: median {times[9]:.1f}, and {times[0]:.1f} to {times[-1]:.1f} for nine in ten"
    )


def measure(game: Ruleset, count: int, title: str) -> None:
    with Pool() as pool:
        runs = pool.starmap(_tally, [(game.name, title, seed) for seed in range(count)], 10)
    print(f"{game.title}, {count} tales")
    _report(runs)
    for script in tales(game)[0]:
        if own := [run for run in runs if run.title == script.title]:
            seen = {scene for run in own for scene in run.scenes_seen}
            triumphs = mean(run.endings["sensible"] == "triumph" for run in own)
            reached = f"{len(seen)} of {len(script.scenes)} scenes reached"
            print(f"  {script.title}: {reached}, and {triumphs:.0%} sensible triumphs")


def read(game: Ruleset, seed: int, title: str) -> None:
    script = next(each for each in tales(game)[0] if loosely(title) in loosely(each.title))
    for step in tell(game, script, seed, Way(Player(at_random, weighing))).steps:
        for number, (text, terms, _) in enumerate(choices(step.before), 1):
            print(f"    {number} {text} ({spans.plain(terms)})")
        for entry in entries(step):
            if entry.fact.event == "tale-scene":
                print()
            print(spans.plain(entry.line))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(GAMES))
    parser.add_argument("--tale", default="", help="only this tale, which needs --game")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--read", type=int, metavar="SEED", help="print one telling, as a story")
    asked = parser.parse_args()
    for name in [asked.game] if asked.game else GAMES:
        if asked.read is None:
            measure(GAMES[name], asked.count, asked.tale)
        else:
            read(GAMES[name], asked.read, asked.tale)
