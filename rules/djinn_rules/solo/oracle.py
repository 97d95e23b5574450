"""Yes or no, and draws from tables. Both have dice of their own, so a fight's never change."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Literal

from djinn_rules.core.dice import seeded
from djinn_rules.core.facts import Outcome, Roll
from djinn_rules.core.play import Play

Likelihood = Literal["remote", "unlikely", "even", "likely", "sure"]

# The answer is yes if the white die is at most this.
LIKELIHOODS: dict[Likelihood, int] = {"remote": 1, "unlikely": 2, "even": 3, "likely": 4, "sure": 5}
# By the red die, from 1 to 6.
YES: tuple[Outcome, ...] = ("yes, but", "yes, but", "yes", "yes", "yes", "yes, and")
NO: tuple[Outcome, ...] = ("no, but", "no, but", "no", "no", "no", "no, and")


def generator(play: Play, stream: str) -> Random:
    return Random(seeded(play.table.seed, stream, play.count_drawn(stream)))


def chance_of_yes(likelihood: Likelihood) -> Fraction:
    return Fraction(LIKELIHOODS[likelihood], 6)


def ask(play: Play, likelihood: Likelihood, question: str) -> bool:
    """Answer a question with yes or no. True on a double, which brings something unexpected."""
    rng = generator(play, "oracle")
    faces = [play.dice.die(f"the oracle's {c} die", rng.randint(1, 6)) for c in ("white", "red")]
    white = Roll("", likelihood, (faces[0],), "up-to", LIKELIHOODS[likelihood])
    answers = YES if white.hit else NO
    play.outcome = answers[faces[1] - 1]
    red = Roll("", "", (faces[1],), "above", 0)
    play.say("oracle", text=question, outcome=play.outcome, rolls=[white, red])
    return faces[0] == faces[1]


def draw(play: Play, name: str, entries: Sequence[str]) -> str:
    """Deal from a shuffled deck, so that nothing repeats until the table is used up."""
    shuffles, place = divmod(play.count_drawn(name), len(entries))
    return Random(seeded(play.table.seed, name, shuffles)).sample(entries, len(entries))[place]
