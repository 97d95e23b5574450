"""What the character builder says about a character."""

from typing import NamedTuple

from djinn_rules.core.values import Stat


class Advice(NamedTuple):
    """How one character fares against a standard field, and what would help most."""

    field: str  # Whom the figures are measured against.
    gives: float  # That one attack lands a Hit or a scratch.
    takes: float
    wins: float
    gains: dict[Stat, float]  # What one more point would add to `wins`, best first.


def best_first(gains: dict[Stat, float]) -> dict[Stat, float]:
    return dict(sorted(gains.items(), key=lambda item: -item[1]))
