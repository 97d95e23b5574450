"""How often each difficulty is really won: python -m scripts.quests"""

from random import Random
from statistics import fmean

from attrs import evolve

from djinn_rules.core.table import HEROES, Table
from djinn_rules.core.verdict import winner_of
from djinn_rules.games import GAMES
from djinn_rules.solo import budget
from djinn_rules.solo.quests import CHANCES
from djinn_tui.commands.games import game_commands
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.run import Run, parse
from djinn_tui.commands.verbs.table import End
from djinn_tui.session.next_move import next_move

MOST_PRESSES = 5_000


def played(table: Table, *lines: str) -> Table:
    for line in lines:
        table = Run(table, *parse(table, line)).finish().after
    return table


def obvious(table: Table) -> Command:
    """What Space does or, where a fate is owed, the mildest."""
    return next_move(table).command or game_commands(table).fates(table)[0].command


def wins(table: Table, first: Command | None = None) -> bool:
    """Take a course, and then press Space until the fight is to be ended."""
    command = first or obvious(table)
    for _ in range(MOST_PRESSES):
        if isinstance(command, End):
            return winner_of(table) == HEROES
        table = Run(table, command).finish().after
        if not table.running:  # A stalemate ends itself.
            break
        command = obvious(table)
    return False


def win_rate(name: str, difficulty: str, quests: int, fights: int) -> float:
    """Each quest has its own rolled hero, and is fought `fights` times by Space alone."""
    game, won = GAMES[name], []
    for seed in range(quests):
        stats = budget.rolled(game, Random(seed))
        hero = f"add Hero {game.kinds[0]} " + " ".join(f"{k}={n}" for k, n in stats.items())
        table = played(game.table(seed=seed), hero, f"quest {difficulty}")
        for fight in range(fights):
            won.append(wins(evolve(table, seed=seed * fights + fight)))
    return fmean(won)


if __name__ == "__main__":
    for game_name in GAMES:
        for word in CHANCES:
            print(f"{game_name} {word}: {win_rate(game_name, word, 100, 10):.1%} of 1,000")
