"""Who has won a fight, and why. The heading, the prompt, the JSON and the page all ask here."""

from typing import Literal, NamedTuple

from djinn_rules.core.table import FOES, HEROES, Table

Reason = Literal["last standing", "nobody left", "too late", "escaped", "routed", "leader beaten"]


class Verdict(NamedTuple):
    """How a fight comes out if it is ended now."""

    winner: str | None  # A side. There is none if nobody is left.
    reason: Reason


def fighting_sides(table: Table) -> set[str]:
    """The sides that have someone on the field, and not only runners."""
    return {who.side for who in table.characters if who.status == "fighting"}


def routed(table: Table) -> bool:
    """Whether every foe who is not beaten has run, and the heroes hold the field."""
    return fighting_sides(table) == {HEROES} and len(table.standing_sides) > 1


def _too_late(table: Table) -> bool:
    """Once a deadline is missed, the heroes also lose by running from the fight."""
    if not (table.deadline and table.deadline.missed):
        return False
    sides = fighting_sides(table)
    return table.deadline.loses or (bool(sides) and HEROES not in sides)


def verdict(table: Table) -> Verdict | None:
    """None between encounters, and while the fight is undecided."""
    if not table.running:
        return None
    objective, sides = table.objective, table.standing_sides
    if _too_late(table):
        return Verdict(FOES, "too late")
    if sides == [HEROES]:
        return Verdict(HEROES, "last standing")
    if table.deadline and table.deadline.escaped and not table.defeated:
        return Verdict(HEROES, "escaped")
    if objective and objective.leader_beaten:
        return Verdict(HEROES, "leader beaten")
    if objective and not objective.needs_pursuit and routed(table):
        return Verdict(HEROES, "routed")
    if len(sides) > 1:
        return None
    return Verdict(sides[0], "last standing") if sides else Verdict(None, "nobody left")


def winner_of(table: Table) -> str | None:
    found = verdict(table)
    return found.winner if found else None


def reason_of(table: Table) -> Reason | None:
    found = verdict(table)
    return found.reason if found else None


def engaged(table: Table) -> bool:
    """Whether a fight is live, so that skipping or ending it is likely a slip."""
    return table.running and len(fighting_sides(table)) > 1 and verdict(table) is None
