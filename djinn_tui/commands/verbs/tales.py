"""Commands for solo tales."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Annotated, TypeVar, get_args

from djinn_rules import endings
from djinn_rules.core.dice import Chances
from djinn_rules.core.plan import Difficulty
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, listing, quoted, way_out
from djinn_rules.core.values import NAME_LETTERS, Between, Letters, loosely
from djinn_rules.games import game_of
from djinn_rules.sagas import chapters, picks, ploys
from djinn_rules.solo import budget, oracle
from djinn_rules.tales import fights, memory, offers, stunts, telling
from djinn_rules.tales.episodes import SetPiece
from djinn_rules.tales.faults import slips
from djinn_rules.tales.model import Script
from djinn_rules.tales.saga import Plot
from djinn_rules.tales.state import tales_of
from djinn_tui.commands.language.args import Maybe, Rest, Whole
from djinn_tui.commands.language.command import ANY_TEST, Command, command
from djinn_tui.commands.language.words import quote
from djinn_tui.library.tales import cast_of, tales

W = TypeVar("W", Script, SetPiece, Plot)


def titled(works: Sequence[W], name: str, noun: str, mistakes: Sequence[str] = ()) -> W:
    """By its title, or by any part of it that only one has."""
    wanted = loosely(name)
    exact = [work for work in works if loosely(work.title) == wanted]
    fits = exact or [work for work in works if wanted in loosely(work.title)]
    if len(fits) == 1:
        return fits[0]
    if fits:
        raise Refusal(f"{quoted(name)} could be {listing((work.title for work in fits), 'or')}.")
    if mistakes:
        raise Refusal(f"{' '.join(mistakes[:3])} No other {noun} is called {quoted(name)}.")
    hint = way_out(name, (work.title for work in works))
    raise Refusal(f"There is no {noun} called {quoted(name)}. {hint}")


@command(
    "tale [easy|fair|deadly] [NAME]",
    "Begin a solo tale, with a goal, choices and an ending.",
    "Begin a new tale",
)
class BeginTale(Command):
    difficulty: Annotated[Difficulty | None, Maybe("difficulty", get_args(Difficulty))] = None
    name: Annotated[str, Rest("the tale's name", Letters(0, NAME_LETTERS))] = ""

    def __str__(self) -> str:
        return " ".join(filter(None, ("tale", self.difficulty, self.name and quote(self.name))))

    def run(self, play: Play) -> None:
        game = game_of(play.table)
        scripts, mistakes = tales(game)
        if self.name:
            script = titled(scripts, self.name, "tale", mistakes)
        else:
            script = memory.least_told(play.table, scripts, oracle.generator(play, "tale"))
        for mistake in mistakes:
            play.say("warning", text=mistake, secret=True)
        difficulty = self.difficulty or play.table.difficulty or "fair"
        for slip in islice(slips(script), 3):
            play.say("warning", text=f"{script.title} has a slip at {slip}", secret=True)
        budget.warn(play)
        script = memory.recast(play.table, script)
        telling.begin(play, script, cast_of(game, script), difficulty)


@command("choose N", "Take the Nth choice of a tale or a saga.", "Take choice {number}")
class Choose(Command):
    seat_prompt = ANY_TEST

    number: Annotated[int, Whole("the choice's number", Between(1, 99))]

    def chances(self, play: Play) -> Chances:
        if tales_of(play.table).in_saga:
            pick = picks.numbered(play.table, self.number)
            return {"success": picks.own_chance(play.table, pick)} if picks.way_of(pick) else {}
        offer = offers.numbered(play.table, self.number)
        return {} if offer.company else {"success": Fraction(offers.chance(play.table, offer))}

    def run(self, play: Play) -> None:
        if tales_of(play.table).in_saga:
            chapters.choose(play, self.number)
        else:
            telling.choose(play, self.number)


@command(
    "try N",
    "In a solo fight, attempt its Nth stunt. A saga's second stake is 3, and gifts are 4 to 6.",
    "Try a stunt",
)
class TryWritten(Command):
    seat_prompt = ANY_TEST

    number: Annotated[int, Whole("the stunt's number", Between(1, 99))]

    def chances(self, play: Play) -> Chances:
        tried = ploys.numbered(play.table, self.number) or stunts.numbered(play.table, self.number)
        return {"it works": tried.chance}

    def run(self, play: Play) -> None:
        ploys.attempt(play, self.number)


@command(
    "fight-on", "Play a tale's or a quest's fight until there is something to decide.", "Fight on"
)
class FightOn(Command):
    paced = True
    seat_prompt = "The fight goes on"

    def run(self, play: Play) -> Iterator[None]:
        yield from fights.to_a_decision(play, ploys.tempted)
        if play.outcome == "stalemate" and play.table.self_played:
            endings.end_encounter(play)  # Or Space would offer the same hopeless fight for ever.
