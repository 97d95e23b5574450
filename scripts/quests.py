"""How often each difficulty is really won: python -m scripts.quests"""

from random import Random
from statistics import fmean

from attrs import evolve

from djinn_rules.core.table import Table
from djinn_rules.core.verdict import winner_of
from djinn_rules.games import GAMES
from djinn_rules.solo.quests import CHANCES
from djinn_tui.commands.run import Run, parse


def played(table: Table, *lines: str) -> Table:
    for line in lines:
        table = Run(table, *parse(table, line)).finish().after
    return table


def win_rate(name: str, difficulty: str, quests: int, fights: int) -> float:
    """Each quest has its own rolled hero, and is fought `fights` times by `auto fight`."""
    game, wins = GAMES[name], []
    for seed in range(quests):
        stats = game.characters.random_stats(game.kinds[0], Random(seed))
        hero = f"add Hero {game.kinds[0]} " + " ".join(f"{k}={n}" for k, n in stats.items())
        table = played(game.table(seed=seed), hero, f"quest {difficulty}")
        for fight in range(fights):
            end = played(evolve(table, seed=seed * fights + fight), "start", "auto fight")
            wins.append(winner_of(end) == "heroes")
    return fmean(wins)


if __name__ == "__main__":
    for game_name in GAMES:
        for word in CHANCES:
            print(f"{game_name} {word}: {win_rate(game_name, word, 100, 10):.1%} of 1,000")
