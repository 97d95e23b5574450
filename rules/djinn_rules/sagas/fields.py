"""Who takes the field in a saga's fight, and with what numbers.

Foes are fitted to a middling hero and rise with the chapter. The player's own hero never counts.
"""

from collections import Counter
from typing import NamedTuple, get_args

from attrs import evolve

from djinn_rules.core.combatant import Combatant, Condition
from djinn_rules.core.plan import Quest
from djinn_rules.core.table import FOES, HEROES, Table
from djinn_rules.core.values import Stat, with_fields
from djinn_rules.games import game_of
from djinn_rules.sagas.standing import SPARED, edges, told
from djinn_rules.tales import foes, stage
from djinn_rules.tales.games import feats_of, trials_of
from djinn_rules.tales.model import Clock, StuntWay, WrittenStunt
from djinn_rules.tales.saga import Venue
from djinn_rules.tales.state import tales_of

HASTE = 3  # Rounds off the finale's clock.
MOST_ALLIES = 2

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


def _yardstick(table: Table, sort: Quest, lessons: int) -> Combatant:
    """A middling hero, who has had so many `lessons` in each stat that this sort uses."""
    game, hero = game_of(table), trials_of(table).fresh_hero()
    (first, *_, last), stats = game.quests[sort], hero.stats
    # As good at a contest as a player would make them, and as tough in it as in a battle.
    middle, tough = game.middling, stats[game.quests["battle"][-1]]
    hero = with_fields(hero, {first: max(middle, stats[first]), last: max(tough, stats[last])})
    rolls = Counter(game.quests[sort])  # A stat that is rolled twice is the one to learn twice.
    return with_fields(hero, {stat: hero.stats[stat] + lessons * n for stat, n in rolls.items()})


def _sharpened(stat: int, wits: int) -> int:
    """By two points at most, so that a giant is still slow."""
    return max(stat, min(wits, stat + 2))


def _fitted(
    table: Table, who: Combatant, hero: Combatant, sort: Quest, clock: Clock, wanted: float
) -> Combatant:
    def chance(foe: Combatant) -> float:
        return foes.prospect_of(foes.trial(table, [hero], [foe], sort, clock)).win

    wits, used = told(table)[0].slope.wits, game_of(table).quests[sort]
    met = {feats_of(table).stunt_stats(way)[1] for way in get_args(StuntWay)} - {*used}
    who = with_fields(who, {stat: _sharpened(who.stats[stat], wits) for stat in met})
    known_by = repr((table.rules, who, hero, sort, clock.rounds, wanted))
    if known_by not in _fits:
        _fits[known_by] = foes.fit(table, evolve(who, side=FOES), sort, chance, wanted)
    return _fits[known_by]


def _helper(table: Table, like: str, name: str, sort: Quest, side: str) -> Combatant:
    """A friend or a hired guard is middling in the stat that leads, and has 1 less in the rest."""
    (first, *others), middle = game_of(table).quests[sort], game_of(table).middling
    numbers: dict[str, int] = dict.fromkeys(others, middle - 1) | {first: middle}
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
    first, last, sort = book.slope.first, book.slope.last, venue.sort
    along = (saga.chapter - 1) / max(1, len(book.plot.chapters) - 1)
    wanted = (first + (last - first) * along) / 100
    foe = _fitted(
        table, _body(table, venue.like), _yardstick(table, sort, 0), sort, venue.clock, wanted
    )
    allies = (ally(table, friend, venue.sort),) if friend else ()
    foe = evolve(foe, name=venue.foe, auto=True)
    return Field(venue.sort, (foe,), allies, venue.clock, venue.stunts)


def marked(field: Field, name: str, shifts: dict[Stat, int]) -> Field:
    """With a condition on the leader."""
    leader, *others = field.foes
    leader = evolve(leader, conditions=(*leader.conditions, Condition(name, shifts)))
    return field._replace(foes=(leader, *others))


def willing(table: Table) -> list[str]:
    """All who would still fight for the hero. The newest friend has only just promised to come."""
    book, saga = told(table)
    turned = [book.plot.lieutenant.name] if SPARED in saga.holds else []
    legends = {legend.who.name for legend in tales_of(table).legends}
    retired = [name for name in saga.friends if name in legends]
    return [*turned, *retired, *(name for name in reversed(saga.friends) if name not in legends)]


def gathered(table: Table) -> list[str]:
    """Who comes to the finale."""
    return willing(table)[:MOST_ALLIES]


def has_friends_to_spare(table: Table) -> bool:
    return len(willing(table)) > MOST_ALLIES


def henchmen(table: Table) -> list[tuple[str, str]]:
    """The bestiary's entry and the name of each who stands beside the nemesis."""
    plot, held = told(table)[0].plot, edges(table)
    guards = [(plot.guard, errand.brings) for errand in held if errand.edge == "guard"]
    if any(errand.edge == "lieutenant" for errand in held):
        return [(plot.lieutenant.like, plot.lieutenant.name), *guards]
    return guards


def for_finale(table: Table, sort: Quest) -> Field:
    plot, held = told(table)[0].plot, [errand.edge for errand in edges(table)]
    finale, slope = plot.finale, told(table)[0].slope
    wanted = (slope.finale if sort == "battle" else slope.contest) / 100
    body = evolve(_body(table, plot.nemesis.like), temperament="bold")  # It is fought to its end.
    nemesis = _fitted(table, body, _yardstick(table, sort, 1), sort, finale.clock, wanted)
    band = [evolve(nemesis, name=plot.nemesis.name, auto=True)]
    band += (_helper(table, like, name, sort, FOES) for like, name in henchmen(table))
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
