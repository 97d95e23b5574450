"""The journal's two short lists: the threads that are open, and the people who matter."""

from typing import Literal, NamedTuple

from attrs import evolve

from djinn_rules.core import roster
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.table import T, Table
from djinn_rules.core.values import Letters

Sort = Literal["thread", "person"]
TITLES: dict[Sort, str] = {"thread": "Open threads", "person": "People"}
ENTRY = Letters(1, 120)
MOST = 50


class ListItem(NamedTuple):
    name: str


def entries(table: Table, sort: Sort) -> tuple[str, ...]:
    return table.threads if sort == "thread" else table.people


def with_entries(table: T, sort: Sort, names: tuple[str, ...]) -> T:
    return evolve(table, threads=names) if sort == "thread" else evolve(table, people=names)


def add(play: Play, sort: Sort, name: str) -> None:
    names = entries(play.table, sort)
    if roster.name_key(name) in map(roster.name_key, names):
        raise Refusal(f"{quoted(name)} is on that list already.")
    if len(names) >= MOST:
        raise Refusal(f"That list holds {MOST} at most. Take one off first.")
    play.table = with_entries(play.table, sort, (*names, name))
    play.say(sort, text=name)


def strike(play: Play, sort: Sort, name: str) -> None:
    names = entries(play.table, sort)
    if not names:
        raise Refusal("That list is empty.")
    gone = roster.find(map(ListItem, dict.fromkeys(names)), name, sort).name
    play.table = with_entries(play.table, sort, tuple(other for other in names if other != gone))
    play.say(sort, text=gone, outcome="struck")


def carried_over(table: T, before: Table, after: Table) -> T:
    """`table`, with whatever happened to the lists between two other tables."""
    for sort in TITLES:
        old, new, own = (entries(each, sort) for each in (before, after, table))
        kept = (name for name in own if name in new or name not in old)
        added = (name for name in new if name not in old and name not in own)
        table = with_entries(table, sort, (*kept, *added))
    return table
