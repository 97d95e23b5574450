"""Play many tales with rolled heroes, and report how they end and how long they take."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Sequence
from multiprocessing import Pool
from random import Random
from statistics import mean, quantiles
from typing import NamedTuple

from attrs import evolve

from djinn_rules import verdict
from djinn_rules.core.facts import Fact
from djinn_rules.core.table import Table
from djinn_rules.core.values import as_typed
from djinn_rules.games import GAMES
from djinn_rules.ruleset import Ruleset
from djinn_rules.tales import offers
from djinn_rules.tales.script import ENDINGS
from djinn_saves.changes import Changes
from djinn_saves.history import Step
from djinn_tui.commands.characters import Add
from djinn_tui.commands.command import Command
from djinn_tui.commands.run import Result, Run, parse
from djinn_tui.commands.table import End
from djinn_tui.commands.tales import BeginTale, Choose, FightOn
from djinn_tui.library.tales import tales
from djinn_tui.session.next_move import next_move
from djinn_tui.text import narration, spans
from djinn_tui.text.tales import choices

MOST_STEPS = 200
WORDS_A_MINUTE = 260  # docs/tales.md gives the source.
SECONDS_TO_DECIDE = 10
SECONDS_A_LINE = 1.5  # Of dice and blows, which are glanced at.

Player = Callable[[Table, Random], int]


class Played(NamedTuple):
    steps: list[Result]

    @property
    def table(self) -> Table:
        return self.steps[-1].after

    @property
    def facts(self) -> list[Fact]:
        return [fact for step in self.steps for fact in step.facts]

    @property
    def scenes(self) -> list[str]:
        return [f.text for f in self.facts if f.event == "tale-scene" and not f.outcome]

    @property
    def ending(self) -> str | None:
        return self.table.tale.ending if self.table.tale else None

    @property
    def words(self) -> int:
        return sum(len(fact.text.split()) for fact in self.facts if fact.event == "tale-text")

    @property
    def minutes(self) -> float:
        """The story and the choices are read, the dice glanced at, and each decision weighed."""
        chosen = [step.before for step in self.steps if step.text.startswith("choose")]
        offered = (offer.choice.text for table in chosen for offer in offers.offers(table))
        words = self.words + sum(len(text.split()) for text in offered)
        lines = sum(e.fact.event != "tale-text" for step in self.steps for e in _entries(step))
        stops = sum(s.text == FightOn.verb and s.after.engaged for s in self.steps)
        decisions = len(chosen) + stops + sum(s.text.startswith("fate") for s in self.steps)
        return (
            words / WORDS_A_MINUTE + (lines * SECONDS_A_LINE + decisions * SECONDS_TO_DECIDE) / 60
        )


def _entries(done: Result) -> list[narration.Entry]:
    step = Step(done.text, done.before.round, tuple(done.facts), Changes())
    return [entry for entry in narration.logged(step) if entry.fact.event != "round"]


def at_random(table: Table, rng: Random) -> int:
    return rng.randint(1, len(offers.offers(table)))


def sensibly(table: Table, _: Random) -> int:
    """Goes only by what the screen shows: the best chance that has no price."""

    def worth(offer: offers.Offer) -> float:
        costly = offers.price(table, offer.choice) or offers.settles(table, offer.choice)
        return offers.chance(table, offer) * (0.2 if costly else 1)

    worths = list(map(worth, offers.offers(table)))
    return worths.index(max(worths)) + 1


PLAYERS = (sensibly, at_random)


def set_out(game: Ruleset, seed: int, title: str = "") -> Played:
    kind = game.kinds[0]
    stats = as_typed(game.characters.random_stats(kind, Random(seed)))
    table = Run(evolve(game.table(), seed=seed), Add("Hero", kind, stats)).finish().after
    return Played([Run(table, BeginTale("fair", title)).finish()])


def play_out(start: Played, player: Player, merciful: bool = True) -> Played:
    """Fights are left to Space. The `merciful` disarm the beaten, and others do as dice say."""
    played, rng = Played(list(start.steps)), Random(start.table.seed)
    while (table := played.table).in_tale and len(played.steps) < MOST_STEPS:
        up = next_move(table)
        command: Command | None = up.command
        if up.needs == "choice":
            command = Choose(player(table, rng))
        elif verdict.routed(table) and not table.defeated and not merciful and rng.random() < 0.5:
            command = End()
        fate = "disarm" if merciful else rng.choice(("disarm", "slay"))
        played.steps.append(Run(table, command or parse(table, f"fate {fate}")[0]).finish())
    return played


class Tally(NamedTuple):
    title: str
    player: str
    ending: str | None
    scenes: list[str]
    fights: int
    words: int
    minutes: float


def _both_ways(game: str, seed: int, title: str) -> list[Tally]:
    start = set_out(GAMES[game], seed, title)
    runs = {player.__name__: play_out(start, player) for player in PLAYERS}
    return [
        Tally(
            start.table.script.title if start.table.script else "",
            player,
            run.ending,
            run.scenes,
            sum(fact.event == "start" for fact in run.facts),
            run.words,
            run.minutes,
        )
        for player, run in runs.items()
    ]


def _report(heading: str, runs: Sequence[Tally]) -> None:
    print(heading)
    for player in PLAYERS:
        own = [run for run in runs if run.player == player.__name__]
        ends = Counter(run.ending for run in own)
        shares = ", ".join(f"{ending} {ends[ending] / len(own):.1%}" for ending in ENDINGS)
        fights = mean(run.fights for run in own)
        print(f"  {player.__name__}: {shares}, unfinished {ends[None]}, {fights:.1f} fights")
    times = quantiles([run.minutes for run in runs], n=20)
    within = mean(15 <= run.minutes <= 25 for run in runs)
    print(
        f"  {mean(run.words for run in runs):.0f} words, and {times[9]:.1f} minutes at the median "
        f"({times[0]:.1f} to {times[-1]:.1f} for nine in ten, {within:.1%} from 15 to 25)"
    )


def measure(game: Ruleset, count: int, title: str) -> None:
    with Pool(1 if title else None) as pool:
        pairs = pool.starmap(_both_ways, [(game.name, seed, title) for seed in range(count)], 10)
    runs = [run for pair in pairs for run in pair]
    if not title:
        _report(f"{game.title}: {count} tales on fair, each played both ways", runs)
    for script in tales(game)[0]:
        if own := [run for run in runs if run.title == script.title]:
            seen = {scene for run in own for scene in run.scenes}
            lengths = [len(run.scenes) for run in own if run.ending != "ruin"] or [0]
            endings = len({run.ending for run in own})
            repeats = sum(len(set(run.scenes)) < len(run.scenes) for run in own)
            _report(
                f"{script.title}: {len(seen)} of {len(script.scenes)} scenes and {endings} endings "
                f"reached, {min(lengths)}-{max(lengths)} scenes long, {repeats} with a repeat",
                own,
            )


def read(game: Ruleset, seed: int, title: str) -> None:
    for step in play_out(set_out(game, seed, title), at_random, merciful=False).steps:
        for entry in _entries(step):
            if not step.text.startswith(FightOn.verb) or entry.fact.event in ("fate", "yield"):
                print("\n" * (entry.fact.event == "tale-scene") + spans.plain(entry.line))
        for number, (text, terms) in enumerate(choices(step.after), 1):
            print(f"    {number} {text} ({spans.plain(terms)})")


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
