"""The players' view as data. `watch` and the web page are given these records and nothing else.

Each field is filled by name from a public value, so whatever is added to a table stays private
until it is added here.
"""

from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve, frozen

from djinn_rules.core.facts import Fact
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES, STANDING, Combatant, Table
from djinn_rules.games import game_of
from djinn_rules.secrets import InPublic
from djinn_saves.save import Save
from djinn_tui.text import narration, rolls, sheets, spans
from djinn_tui.text.games import view_of
from djinn_tui.text.spans import Line
from djinn_tui.text.styles import DieColour

FACTS = 12
UNSEEN = "someone unseen"


@frozen
class Figure:
    name: str
    hero: bool
    standing: bool
    up: bool  # It is their turn, or in swordplay their attack is still to come.
    acted: bool  # Their turn, or in swordplay their attack, is spent this round.
    harm: int
    room: int | None  # The blows that a hero can take. A foe's are secret.
    recovers_in: int | None
    pips: Line
    recovery: Line
    notes: list[Line]


@frozen
class Timer:
    name: str
    left: int


@frozen
class Die:
    face: int
    colour: DieColour
    caption: str


@frozen
class PlayersView:
    game: str
    heading: str
    blow: str
    turn: str | None
    cast: list[Figure]
    countdowns: list[Timer]
    dice: list[Die]  # Of the last roll.
    story: list[Line]  # Oldest first.


def _figure(table: Table, who: Combatant) -> Figure:
    hero = who.side == HEROES
    stance = sheets.status(table, who) or sheets.aim(table, who)
    return Figure(
        name=who.name,
        hero=hero,
        standing=who.status in STANDING,
        up=table.is_up(who),
        acted=who.status == "fighting" and table.has_acted(who),
        harm=who.harm,
        room=max(view_of(table).room(who), who.harm) if hero else None,
        recovers_in=table.rounds_to_recover(who),
        pips=sheets.pips(table, who, show_limit=hero),
        recovery=sheets.recovery(table, who),
        notes=[note for note in (stance, *sheets.notes(table, who, secrets=False)) if note],
    )


def _facts(save: Save) -> Iterator[Fact]:
    """Newest first. This is the only place where the players' view reads the log."""
    with suppress(Refusal):  # A damaged step ends the story early.
        for step in save.history.told_back():
            yield from reversed(step.facts)


def _latest(save: Save, public: InPublic) -> list[Fact]:
    """Newest first, and no further back than this encounter."""
    found: list[Fact] = []
    for fact in _facts(save):
        if fact.event == "end" and (save.table.running or any(f.event == "add" for f in found)):
            break
        if told := public.fact(fact):
            found.append(told)
        if fact.event in ("start", "end", "press-on") or len(found) == FACTS:
            break
    return found


def _sentence(fact: Fact, heroes: set[str]) -> Line:
    if not fact.secret:
        return narration.sentence(fact, heroes)
    own = (  # Whether a red die did it would tell of the number that it was held against.
        rolls.dice(roll) if roll.how == "above" else rolls.rolls_of(evolve(fact, rolls=(roll,)))
        for roll in fact.rolls
    )
    return [(fact.who, "bold"), (f" against {UNSEEN}: ", ""), *spans.joined(own, ", "), (".", "")]


def _dice(facts: list[Fact]) -> list[Die]:
    return [
        Die(
            face, rolls.colour(roll), roll.who if roll.how in ("low", "sum") else rolls.colour(roll)
        )
        for roll in next((fact.rolls for fact in facts if fact.rolls), ())
        for face in rolls.counted(roll)
        if 1 <= face <= 6
    ]


def players_view(save: Save, public: InPublic | None = None) -> PlayersView:
    public = public or InPublic(save.table)
    table, facts = public.table, _latest(save, public)
    timers = sorted(table.countdowns, key=lambda timer: timer.ends_after_round)
    return PlayersView(
        game=game_of(table).title,
        heading=f"Round {table.round}" if table.running else "Between encounters",
        blow=sheets.blow(table),
        turn=table.actor.name if table.actor else None,
        cast=[_figure(table, who) for who in table.listed],
        countdowns=[Timer(t.name, table.rounds_left(t.ends_after_round)) for t in timers],
        dice=_dice(facts),
        story=[_sentence(fact, public.heroes) for fact in reversed(facts)],
    )
