"""Commands for playing without a Sultan."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from attrs import evolve

from djinn_rules.core import roster
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.dice import Chances
from djinn_rules.core.play import AppVerb, Move, Play
from djinn_rules.core.table import Table
from djinn_rules.core.values import (
    NOTE_LETTERS,
    Letters,
    Temperament,
)
from djinn_rules.games import game_of
from djinn_rules.solo import auto, oracle
from djinn_rules.solo.tables import TOTAL
from djinn_tui.commands.language.args import (
    SOMEONE,
    Flag,
    Maybe,
    OneOf,
    OneOrASide,
    Rest,
    Who,
    Whole,
    Word,
)
from djinn_tui.commands.language.command import Command, command
from djinn_tui.commands.language.words import quote
from djinn_tui.commands.verbs import draws
from djinn_tui.commands.verbs.journal import Aside


class AppPlays(Command):
    paced = True
    seat_prompt = "The fight goes on"

    def may_precede_fate(self, table: Table) -> bool:
        return game_of(table).tactics.upcoming(table, False).by_app


@command("auto turn|foes|round|fight", "The app plays. foes plays only those handed to it.")
class Auto(AppPlays):
    span: Annotated[auto.Stretch, OneOf("span", ("turn", "foes", "round", "fight"))]

    def run(self, play: Play) -> Iterator[None]:
        return auto.run(play, self.span)


@command(
    "move A DEED [B] [WHAT]",
    "One move of A's, as the app plays it. WHAT is a spell or a fate.",
    "{who} moves",
)
class PlayMove(Command):
    """It is the move that the prompt names, so Space never chooses a second time."""

    seat_prompt = AppPlays.seat_prompt

    who: Who
    deed: Annotated[AppVerb, OneOf("deed", get_args(AppVerb))]
    whom: Annotated[Combatant | None, SOMEONE] = None
    what: Annotated[str, Word("a spell or a fate")] = ""

    def may_precede_fate(self, table: Table) -> bool:
        return self.deed == "fate"

    def run(self, play: Play) -> None:
        auto.play_named(play, Move(self.deed, self.who, self.whom, self.what))


@command("until", "Keep rolling until something happens.", "Roll until something happens")
class RollUntil(AppPlays):
    def run(self, play: Play) -> Iterator[None]:
        return auto.run(play, "until")


@command(
    "hand NAME|SIDE [bold|wary|craven|impious|back]",
    "Hand a character or a side to the app, or take them back.",
)
class Hand(Command):
    name: OneOrASide
    how: Annotated[
        Temperament | Literal["back"] | None, OneOf("temperament", (*get_args(Temperament), "back"))
    ] = None

    def run(self, play: Play) -> None:
        chosen = roster.one_or_a_side(play.table, self.name)
        if self.how == "back":
            roster.take_back(play, chosen)
        else:
            roster.hand_over(play, chosen, self.how)


@command(
    "ask [remote|unlikely|even|likely|sure] [QUESTION]",
    "Ask the oracle for a yes or a no.",
    "Ask the oracle",
)
class Ask(Aside):
    likelihood: Annotated[oracle.Likelihood, Maybe("likelihood", oracle.LIKELIHOODS)] = "even"
    question: Annotated[str, Rest("the question", Letters(0, NOTE_LETTERS))] = ""

    def __str__(self) -> str:
        # With the likelihood left out, a question such as "likely" would be read as one.
        return f"ask {self.likelihood} {quote(self.question) if self.question else ''}".rstrip()

    def chances(self, play: Play) -> Chances:
        return {"yes": oracle.chance_of_yes(self.likelihood)}

    def run(self, play: Play) -> None:
        if oracle.ask(play, self.likelihood, self.question):
            draws.surprise(play)


@command(
    "draw TABLE [TOTAL]",
    "Draw an idea, a motive, an event, a name or more. TOTAL is what your own dice showed.",
)
class Draw(Aside):
    table: Annotated[str, draws.TableName("the table")]
    total: Annotated[int | None, Whole("the total", TOTAL)] = None

    def run(self, play: Play) -> None:
        draws.draw(play, draws.named(self.table), self.total)


@command("flavour on|off", "Describe blows, defeats and twisted wishes, or not.")
class Flavour(Command):
    on: Annotated[bool, Flag("flavour")]

    def run(self, play: Play) -> None:
        play.table = evolve(play.table, flavour=self.on)
        play.say("rule", text=f"flavour is {'on' if self.on else 'off'}")
