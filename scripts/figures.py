"""Each course's chance against how often it really wins: python -m scripts.figures"""

from argparse import ArgumentParser
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.table import Table
from djinn_rules.games import GAMES
from djinn_rules.solo.quests import CHANCES
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.run import Run
from djinn_tui.session import playtest
from djinn_tui.session.waits import dilemma
from scripts.quests import obvious, played, wins


def rate_of_winning(table: Table, first: Command | None, fights: int) -> float:
    """Each table has dice of its own, so that one run of luck cannot colour a whole report."""
    seeds = range(table.seed * fights, (table.seed + 1) * fights)
    return fmean(wins(evolve(table, seed=seed), first) for seed in seeds)


class Trial(NamedTuple):
    way: str
    shown: float
    won: float


def trials(game: str, seed: int, fights: int) -> Iterator[Trial]:
    """Every course of every decision on the way through one quest."""
    table = playtest.with_a_rolled_hero(GAMES[game], seed)
    table = played(table, f"quest {list(CHANCES)[seed % len(CHANCES)]}", "start")
    while table.running:
        decision = dilemma(table)
        for option in decision.options if decision else ():
            if course := option.course:
                won = rate_of_winning(table, option.command, fights)
                yield Trial(course.way, course.prospect.win, won)
        table = Run(table, obvious(table)).finish().after


def _report(title: str, found: list[Trial]) -> None:
    if found:
        shown, won = fmean(each.shown for each in found), fmean(each.won for each in found)
        print(f"  {title:<12} {len(found):>4} courses, shown {shown:.1%}, won {won:.1%}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--quests", type=int, default=24)
    parser.add_argument("--fights", type=int, default=50, help="for each course")
    asked = parser.parse_args()
    for game in GAMES:
        found = [each for seed in range(asked.quests) for each in trials(game, seed, asked.fights)]
        print(game)
        for fifth in range(5):
            within = [each for each in found if min(4, int(5 * each.shown)) == fifth]
            _report(f"{20 * fifth}% to {20 * fifth + 20}%", within)
        for way in dict.fromkeys(each.way for each in found):
            _report(way, [each for each in found if each.way == way])


if __name__ == "__main__":
    main()
