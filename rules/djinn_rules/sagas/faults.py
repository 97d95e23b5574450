"""What a hand edit of a save has done to the saga in it."""

from collections.abc import Iterator

from attrs import astuple

from djinn_rules.core.refusal import quoted
from djinn_rules.core.table import Table
from djinn_rules.games import game_of
from djinn_rules.sagas.dealing import likes_in
from djinn_rules.tales.saga import Book
from djinn_rules.tales.script import ENDINGS
from djinn_rules.tales.state import tales_of


def _in_book(table: Table, book: Book) -> Iterator[str]:
    plot, lines = book.plot, book.lines
    if len(book.venues) != len(plot.chapters):
        yield "venues: there must be one set for each chapter."
    if not all({"scheme", "errand"} <= venues.keys() for venues in book.venues):
        yield 'venues: each chapter needs a "scheme" and an "errand".'
    if not plot.finale.ways:
        yield "plot > finale > ways: there must be at least one."
    if missing := [ending for ending in ENDINGS if ending not in plot.endings]:
        yield f'plot > endings: the key "{missing[0]}" is missing.'
    lists = (each for each in astuple(lines, recurse=False) if isinstance(each, tuple))
    if not all((*lists, *map(lines.lessons.get, game_of(table).stats))):
        yield "lines: every list needs a line, and every stat a lesson."


def saga_faults(table: Table) -> Iterator[str]:
    tales = tales_of(table)
    if (saga := tales.saga) is None:
        return
    if (book := tales.book) is None:
        yield "saga: its book is missing. Take out the saga too."
        return
    yield from (f"book > {fault}" for fault in _in_book(table, book))
    if saga.chapter > len(book.plot.chapters) + 1:
        yield f"saga > chapter: the finale is chapter {len(book.plot.chapters) + 1}."
    if saga.bout.sort not in book.plot.finale.ways and saga.chapter > len(book.plot.chapters):
        yield "saga > bout > sort: the finale cannot be fought in that way."
    known = {who.name for who in tales.tale_foes}
    for like in likes_in(book) if tales.in_saga else ():
        if like not in known:
            yield f"wings: the saga needs one called {quoted(like)}."
