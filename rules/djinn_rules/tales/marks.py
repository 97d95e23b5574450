"""What a tale remembers besides its things, and the paragraphs that depend on either."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple, get_args

from djinn_rules.core.values import BREAK
from djinn_rules.tales.model import Parting
from djinn_rules.tales.stakes import FightResult

FATES: tuple[Parting, ...] = get_args(Parting)
RESULTS: tuple[FightResult, ...] = get_args(
    FightResult
)  # Held while the outcome of a fight is told.
BY_STUNT = "by stunt"  # Held with "won", if a stunt made the foe yield.
KEPT = "kept "  # Before the name of a prize from an earlier tale.
RETOLD = "retold"  # The heroes have heard this tale before.
REMATCH = "rematch"  # They have a score to settle with its adversary.

PLAIN_CONDITION = re.compile(r"\[ *(if not|unless|if) ([^\]]*)\] *", re.IGNORECASE)
CONDITION = re.compile(r"\[ *(if not|unless|if)(?: *:| ) *([^\]\[]*)\] *", re.IGNORECASE)
TURN = re.compile(r"\[ *(else|end *if|/if|end) *\]", re.IGNORECASE)


class Paragraph(NamedTuple):
    """A paragraph, and the marks that must be held or not held for it to be told."""

    text: str
    needs: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    otherwise: bool = False  # It follows [else].


def met(needs: Collection[str], unless: Collection[str], holds: Collection[str]) -> bool:
    return all(each in holds for each in needs) and not any(each in holds for each in unless)


def _paragraph(text: str, otherwise: bool) -> Paragraph:
    conditions = {"if": list[str](), "unless": list[str]()}
    while found := PLAIN_CONDITION.match(text) or CONDITION.match(text):
        mark = found[2].removeprefix(":").strip()
        conditions["if" if found[1].lower() == "if" else "unless"].append(mark)
        text = text[found.end() :]
    return Paragraph(text, tuple(conditions["if"]), tuple(conditions["unless"]), otherwise)


def paragraphs(prose: str) -> Iterator[Paragraph]:
    """An [else] or an [endif] ends a paragraph, as an empty line does."""
    otherwise = False
    for part in prose.split(BREAK):
        for at, piece in enumerate(TURN.split(part)):
            if at % 2:
                otherwise = piece.lower() == "else"
            elif (paragraph := _paragraph(piece.strip(), otherwise)).text:
                yield paragraph
                otherwise = False


def as_told(prose: str, holds: Collection[str]) -> list[str]:
    told, taken = [], False  # Whether a paragraph of the present [if] and [else] has been told.
    for each in paragraphs(prose):
        if each.otherwise and taken:
            continue
        fits = met(each.needs, each.unless, holds)
        taken = fits and bool(each.needs or each.unless)
        if fits:
            told.append(each.text)
    return told
