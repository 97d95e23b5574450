"""Playing a tale from start to end with no person at the keys, to see how it goes."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.facts import Fact
from djinn_rules.core.plan import Difficulty
from djinn_rules.core.play import Play
from djinn_rules.core.table import Table
from djinn_rules.core.values import as_typed
from djinn_rules.ruleset import Ruleset
from djinn_rules.solo import budget
from djinn_rules.tales import offers, telling
from djinn_rules.tales.model import Ending, Script
from djinn_rules.tales.state import tales_of
from djinn_tui.commands.games import game_commands
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.run import Result, Run
from djinn_tui.commands.verbs.characters import Add
from djinn_tui.commands.verbs.tales import Choose
from djinn_tui.library.tales import cast_of
from djinn_tui.session.next_move import next_move
from djinn_tui.session.waits import Decision, dilemma

MOST_STEPS = 400


class Player(NamedTuple):
    """A way of playing: which choice to take, and what to do at a decision in a fight."""

    choice: Callable[[Table, Random], int]
    course: Callable[[Decision], Command | None]  # None fights on.


class Telling(NamedTuple):
    """A tale as one player has played it."""

    start: Table
    steps: list[Result]

    @property
    def table(self) -> Table:
        return self.steps[-1].after if self.steps else self.start

    @property
    def facts(self) -> list[Fact]:
        return [fact for step in self.steps for fact in step.facts]

    @property
    def scenes(self) -> set[str]:
        tables = (self.start, *(step.after for step in self.steps))
        return {tale.scene for table in tables if (tale := tales_of(table).tale)}

    @property
    def ending(self) -> Ending | None:
        tale = tales_of(self.table).tale
        return tale.ending if tale else None


def at_random(table: Table, rng: Random) -> int:
    return rng.randint(1, len(offers.offers(table)))


def pressing_on(_: Decision) -> None:
    return None


def with_a_rolled_hero(game: Ruleset, seed: int) -> Table:
    """A new table with one hero, rolled as the quick start would."""
    kind = game.kinds[0]
    stats = as_typed(budget.rolled(game, Random(seed)))
    return Run(evolve(game.table(), seed=seed), Add("Hero", kind, stats)).finish().after


def begun(game: Ruleset, table: Table, script: Script, difficulty: Difficulty = "fair") -> Table:
    play = Play(table)
    telling.begin(play, script, cast_of(game, script), difficulty)
    return play.table


def play_out(start: Table, player: Player) -> Telling:
    """Play to the tale's ending. The beaten get the mildest fate."""
    told, rng = Telling(start, []), Random(start.seed)
    while (table := told.table).in_tale and len(told.steps) < MOST_STEPS:
        up = next_move(table)
        command = up.command
        if up.needs == "choice":
            command = Choose(player.choice(table, rng))
        elif decision := dilemma(table):
            command = player.course(decision) or command
        command = command or game_commands(table).fates(table)[0].command
        told.steps.append(Run(table, command).finish())
    return told
