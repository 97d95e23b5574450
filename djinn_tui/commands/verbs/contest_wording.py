"""The words of a race, a debate or another contest, in place of attacks, Hits and scratches."""

from typing import NamedTuple

from djinn_rules.core.table import Manner


class Wording(NamedTuple):
    tries: str
    unit: str
    gains: str
    loses: str
    fails: str
    out: str
    rallies: str


WORDINGS: dict[Manner, Wording] = {
    "race": Wording(
        tries="races",
        unit="length",
        gains="gains a length",
        loses="loses a length",
        fails="No ground is gained.",
        out="drops out of the race",
        rallies="makes up lost ground",
    ),
    "debate": Wording(
        tries="argues against",
        unit="point",
        gains="wins a point",
        loses="concedes a point",
        fails="No point is made.",
        out="is lost for words",
        rallies="finds a fresh argument",
    ),
    "contest": Wording(
        tries="strives against",
        unit="setback",
        gains="prevails",
        loses="suffers a setback",
        fails="Nothing gives.",
        out="is bested",
        rallies="rallies",
    ),
}


def gains(manner: Manner, in_battle: str) -> str:
    return WORDINGS[manner].gains if manner in WORDINGS else in_battle


def tries(manner: Manner, in_battle: str) -> str:
    return WORDINGS[manner].tries if manner in WORDINGS else in_battle
