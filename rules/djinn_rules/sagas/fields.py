"""Who takes the field in a saga's fight, and with what numbers.

Foes are fitted to a middling hero and rise with the chapter. The player's own hero never counts.
"""

from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.table import FOES, HEROES, Combatant, Condition, Difficulty, Quest, Table
from djinn_rules.core.values import Stat, with_fields
from djinn_rules.games import game_of
from djinn_rules.sagas.standing import SPARED, edges, told
from djinn_rules.tales import foes, stage
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.model import Clock, WrittenStunt
from djinn_rules.tales.saga import Venue
from djinn_rules.tales.state import tales_of

# The chance of a middling hero who never grows and only presses on: in the first chapter, in the
# last, and alone against a nemesis who has no edge.
WANTED: dict[Difficulty, tuple[float, float, float]] = {
    "easy": (0.85, 0.6, 0.35),
    "fair": (0.65, 0.35, 0.15),
    "deadly": (0.5, 0.2, 0.06),
}
MIDDLING = 3  # The least that such a hero has in the stat on which a contest turns.
HELPER = 3  # What a friend or a hired guard has in that stat. They have 1 less in the others.
HASTE = 4  # Rounds off the finale's clock.
MOST_ALLIES = 3

_fits: dict[str, Combatant] = {}  # There are only so many foes, chapters and clocks.


class Field(NamedTuple):
    """A fight that is ready to be brought to the table. The first of the foes leads."""

    sort: Quest
    foes: tuple[Combatant, ...]
    allies: tuple[Combatant, ...]
    clock: Clock
    stunts: tuple[WrittenStunt, ...]


def _body(table: Table, like: str) -> Combatant:
    """The bestiary's entry, as it was when the saga began."""
    return next(who for who in tales_of(table).tale_foes if who.name == like)


def _fit(table: Table, who: Combatant, sort: Quest, rounds: int, wanted: float) -> Combatant:
    hero, first = trials_of(table).fresh_hero(), game_of(table).quests[sort][0]
    hero = with_fields(hero, {first: max(MIDDLING, hero.stats[first])})
    clock = Clock("A clock", rounds, "It runs out.")

    def chance(foe: Combatant) -> float:
        return foes.prospect_of(foes.trial(table, [hero], [foe], sort, clock)).win

    return foes.fit(table, evolve(who, side=FOES), sort, chance, wanted)


def _fitted(table: Table, who: Combatant, sort: Quest, rounds: int, wanted: float) -> Combatant:
    known_by = repr((table.rules, who, sort, rounds, wanted))
    if known_by not in _fits:
        _fits[known_by] = _fit(table, who, sort, rounds, wanted)
    return _fits[known_by]


def _helper(table: Table, like: str, name: str, sort: Quest, side: str) -> Combatant:
    first, *others = game_of(table).quests[sort]
    numbers: dict[str, int] = dict.fromkeys(others, HELPER - 1) | {first: HELPER}
    who = with_fields(_body(table, like), numbers)
    return evolve(who, name=name, side=side, auto=True, temperament="bold")


def ally(table: Table, name: str, sort: Quest) -> Combatant:
    """A retired hero has their own numbers."""
    for legend in tales_of(table).legends:
        if legend.who.name == name and legend.fate == "retired":
            return evolve(legend.who, side=HEROES, auto=True, temperament="bold")
    return _helper(table, told(table)[0].lines.friend, name, sort, HEROES)


def for_quest(table: Table, venue: Venue, friend: str = "") -> Field:
    book, saga = told(table)
    first, last, _ = WANTED[table.difficulty or "fair"]
    along = (saga.chapter - 1) / max(1, len(book.plot.chapters) - 1)
    wanted = first + (last - first) * along
    foe = _fitted(table, _body(table, venue.like), venue.sort, venue.clock.rounds, wanted)
    allies = (ally(table, friend, venue.sort),) if friend else ()
    foe = evolve(foe, name=venue.foe, auto=True)
    return Field(venue.sort, (foe,), allies, venue.clock, venue.stunts)


def marked(field: Field, name: str, shifts: dict[Stat, int]) -> Field:
    """With a condition on the leader."""
    leader, *others = field.foes
    leader = evolve(leader, conditions=(*leader.conditions, Condition(name, shifts)))
    return field._replace(foes=(leader, *others))


def gathered(table: Table) -> list[str]:
    """Who comes to the finale."""
    book, saga = told(table)
    turned = [book.plot.lieutenant.name] if SPARED in saga.holds else []
    return [*turned, *saga.friends][:MOST_ALLIES]


def for_finale(table: Table, sort: Quest) -> Field:
    plot, held = told(table)[0].plot, [errand.edge for errand in edges(table)]
    finale, wanted = plot.finale, WANTED[table.difficulty or "fair"][-1]
    body = evolve(_body(table, plot.nemesis.like), temperament="bold")  # It is fought to its end.
    nemesis = _fitted(table, body, sort, finale.clock.rounds, wanted)
    band = [evolve(nemesis, name=plot.nemesis.name, auto=True)]
    if "lieutenant" in held:
        band.append(_helper(table, plot.lieutenant.like, plot.lieutenant.name, sort, FOES))
    band += [_helper(table, plot.guard, "Guard", sort, FOES)] * held.count("guard")
    field = Field(
        sort,
        tuple(band),
        tuple(ally(table, name, sort) for name in gathered(table)),
        evolve(finale.clock, rounds=max(1, finale.clock.rounds - HASTE * held.count("haste"))),
        finale.ways[sort].stunts,
    )
    might = {game_of(table).quests[sort][-1]: held.count("might")}
    return marked(field, "an edge", might) if "might" in held else field


def chance(table: Table, field: Field) -> float:
    """That of winning, for heroes who only press on."""
    heroes = [*stage.heroes_of(table), *field.allies]
    return foes.prospect_of(foes.trial(table, heroes, field.foes, field.sort, field.clock)).win
