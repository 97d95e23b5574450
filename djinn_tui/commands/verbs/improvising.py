"""Saying yes to the players, in either game: a bonus, a stunt and a pass."""

from typing import Annotated, get_args

from djinn_rules.core import bonus
from djinn_rules.core.combatant import BONUS, Combatant
from djinn_rules.core.dice import Chances
from djinn_rules.core.play import Play
from djinn_rules.core.stunt import PRIZES, Prize, Stunt
from djinn_rules.core.table import Table
from djinn_rules.core.values import Stat, read_word
from djinn_rules.games import game_of
from djinn_tui.commands.language.args import OneOf, Someone, Who, Whole
from djinn_tui.commands.language.command import Command, command
from djinn_tui.commands.language.words import Words


class GameStat(OneOf):
    """An element or a characteristic, whichever this table's game has."""

    def __init__(self) -> None:
        super().__init__("stat", get_args(Stat))

    def take(self, words: Words, table: Table) -> object:
        game = game_of(table)
        return read_word(words.take(), game.stats, game.stat_word)

    def at(self, value: object, table: Table) -> object:
        game = game_of(table)
        return read_word(str(value), game.stats, game.stat_word)


class Signed(Whole):
    """A number that is written with its sign, so that it is never taken for part of a name."""

    def write(self, value: object) -> str:
        return f"{value:+}"


A_STAT = GameStat()


@command(
    "bonus A N [STAT]",
    "House rule: add from -3 to +3 to A's next roll, or next of that stat. 0 clears it.",
    "{who} takes a bonus",
)
class GiveBonus(Command):
    who: Annotated[Combatant, Someone(before_number=True)]
    amount: Annotated[int, Signed("the bonus", BONUS)]
    stat: Annotated[Stat | None, A_STAT] = None

    def run(self, play: Play) -> None:
        bonus.give(play, self.who, self.amount, self.stat)


@command(
    "stunt A STAT B STAT [harm|stall]",
    "House rule: spend an attack or an action on any contest, to harm B, stall B or neither.",
    "{who} tries a stunt on {foe}",
)
class TryStunt(Command):
    seat_prompt = "{who} tries a stunt on {foe}"

    who: Who
    stat: Annotated[Stat, A_STAT]
    foe: Who
    against: Annotated[Stat, A_STAT]
    prize: Annotated[Prize | None, OneOf("prize", PRIZES)] = None

    @property
    def stunt(self) -> Stunt:
        return Stunt(self.stat, self.against, self.prize)

    def chances(self, play: Play) -> Chances:
        table = play.table
        return {"it works": game_of(table).stunts.chance(table, self.who, self.foe, self.stunt)}

    def run(self, play: Play) -> None:
        game_of(play.table).stunts.attempt(play, self.who, self.foe, self.stunt)


@command("pass A", "Spend A's attack, or in Djinn A's turn, on nothing.", "{who} passes")
class Pass(Command):
    who: Who

    def run(self, play: Play) -> None:
        game_of(play.table).deeds.pass_up(play, self.who)
