"""Play many tales with rolled heroes, and report how they end: `measure_tales [TALES]`."""

import sys
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.facts import Fact
from djinn_rules.core.table import Table
from djinn_rules.games import GAMES
from djinn_rules.ruleset import Ruleset
from djinn_rules.tales import offers
from djinn_rules.tales.script import ENDINGS
from djinn_tui.commands.characters import Add
from djinn_tui.commands.command import Command
from djinn_tui.commands.run import Run, parse
from djinn_tui.commands.tales import BeginTale, Choose
from djinn_tui.library.tales import tales
from djinn_tui.session.obvious import obvious

MOST_STEPS = 200

Player = Callable[[Table, Random], int]


class Played(NamedTuple):
    table: Table
    facts: list[Fact]

    @property
    def scenes(self) -> list[str]:
        return [fact.text for fact in self.facts if fact.event == "tale-scene"]

    @property
    def ending(self) -> str | None:
        return self.table.tale.ending if self.table.tale else None


def at_random(table: Table, rng: Random) -> int:
    return rng.randint(1, len(offers.offers(table)))


def sensibly(table: Table, _: Random) -> int:
    """Goes only by what the screen shows: the best chance that has no price."""

    def worth(offer: offers.Offer) -> float:
        costly = offers.price(table, offer.choice) or offers.settles(table, offer.choice)
        return offers.chance(table, offer) * (0.2 if costly else 1)

    worths = list(map(worth, offers.offers(table)))
    return worths.index(max(worths)) + 1


def set_out(game: Ruleset, seed: int, title: str = "") -> Played:
    kind = game.kinds[0]
    stats = {key: str(n) for key, n in game.random_stats(kind, Random(seed)).items()}
    table = Run(evolve(game.table(), seed=seed), Add("Hero", kind, stats)).finish().after
    begun = Run(table, BeginTale("fair", title)).finish()
    return Played(begun.after, begun.facts)


def play_out(start: Played, player: Player) -> Played:
    """Fights are left to Space, and the beaten are disarmed."""
    table, facts, rng = start.table, list(start.facts), Random(start.table.seed)
    for _ in range(MOST_STEPS):
        if not table.in_tale:
            break
        up = obvious(table)
        command: Command = up.command or (
            Choose(player(table, rng)) if up.needs == "choice" else parse(table, "fate disarm")[0]
        )
        done = Run(table, command).finish()
        table = done.after
        facts += done.facts
    return Played(table, facts)


def measure(game: Ruleset, count: int) -> None:
    starts = [set_out(game, seed) for seed in range(count)]
    runs = {way: [play_out(start, way) for start in starts] for way in (sensibly, at_random)}
    everything = [run for played in runs.values() for run in played]
    print(f"{game.title}: {count} tales on fair, each played both ways")
    for way, played in runs.items():
        ends = Counter(run.ending for run in played)
        shares = ", ".join(f"{ending} {ends[ending] / count:.1%}" for ending in ENDINGS)
        fights = sum(fact.event == "start" for run in played for fact in run.facts) / count
        print(f"  {way.__name__}: {shares}, unfinished {ends[None]}, {fights:.1f} fights a tale")
    for script in tales(game)[0]:
        own = [run for run in everything if run.table.script == script]
        seen = {scene for run in own for scene in run.scenes}
        lengths = [len(run.scenes) for run in own if run.ending != "ruin"] or [0]
        print(
            f"  {script.title}: {len(seen)} of {len(script.scenes)} scenes and "
            f"{len({run.ending for run in own})} endings reached, {min(lengths)}-{max(lengths)} "
            f"scenes long, {sum(len(set(r.scenes)) < len(r.scenes) for r in own)} with a repeat"
        )
    words = sum(len(f.text.split()) for run in everything for f in run.facts if "tale" in f.event)
    print(f"  {words / len(everything):.0f} words of story a tale")


if __name__ == "__main__":
    for each in GAMES.values():
        measure(each, int(sys.argv[1]) if sys.argv[1:] else 1000)
