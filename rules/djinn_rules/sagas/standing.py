"""Where a saga stands: its leads, its setbacks, and the edges that the nemesis has."""

from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, Remedy
from djinn_rules.core.table import Table
from djinn_rules.tales.saga import (
    Answer,
    Book,
    Chapter,
    Errand,
    LeadKind,
    Saga,
    Scheme,
    Venture,
    Venue,
)
from djinn_rules.tales.state import put_tales, tales_of

BEARS = 4  # More setbacks than this make a triumph bittersweet.
LESSON = 3  # The renown that earns one.
DEED = 2  # The renown for a good deed that wins nothing else.
DEFEAT = 2  # For a quest that is fought and lost, so that one bad chapter does not breed more.
MOST_SCARS = 2
SPARED = "spared lieutenant"


class Lead(NamedTuple):
    """A quest on offer. One to make amends has the scheme that it would put right."""

    kind: LeadKind
    aim: Scheme | Errand
    venue: Venue


def told(table: Table) -> tuple[Book, Saga]:
    tales = tales_of(table)
    if not tales.book or not tales.saga:
        raise Refusal("No saga is being told.", remedy=Remedy("saga", "Begin one with {}."))
    return tales.book, tales.saga


def put_saga(play: Play, saga: Saga) -> None:
    put_tales(play, evolve(tales_of(play.table), saga=saga))


def chapter_of(table: Table) -> Chapter | None:
    """None in the finale."""
    book, saga = told(table)
    chapters = book.plot.chapters
    return chapters[saga.chapter - 1] if saga.chapter <= len(chapters) else None


def setbacks(table: Table) -> list[Scheme]:
    """The oldest first."""
    book, saga = told(table)
    return [each.scheme for each in book.plot.chapters if each.scheme.key in saga.holds]


def edges(table: Table) -> list[Errand]:
    book, saga = told(table)
    return [each.errand for each in book.plot.chapters if each.errand.key in saga.holds]


def undone_by(table: Table, answer: Answer) -> Scheme | Errand | None:
    held: list[Scheme | Errand] = [*setbacks(table), *edges(table)]
    return next((aim for aim in held if aim.key == answer.undoes), None)


def leads(table: Table) -> list[Lead]:
    (book, saga), chapter = told(table), chapter_of(table)
    if chapter is None:
        return []
    venues = book.venues[saga.chapter - 1]
    found = [
        Lead("scheme", chapter.scheme, venues["scheme"]),
        Lead("errand", chapter.errand, venues["errand"]),
    ]
    if "amends" in venues and (suffered := setbacks(table)):
        found.append(Lead("amends", suffered[-1], venues["amends"]))
    return found


def lead_taken(table: Table) -> Lead | None:
    kind = told(table)[1].bout.lead
    return next((lead for lead in leads(table) if lead.kind == kind), None)


def in_fight(table: Table) -> bool:
    """Whether the running fight is the saga's own."""
    tales = tales_of(table)
    return bool(tales.in_saga and table.running and tales.saga and tales.saga.phase == "fight")


def second_stake(table: Table) -> Venture:
    lead = lead_taken(table)
    return lead.venue.stake if lead else told(table)[0].plot.finale.stake
