"""The players' view as data. `watch` and the web page are given these records and nothing else.

Each field is filled by name from a public value, so whatever is added to a table stays private
until it is added here.
"""

from attrs import frozen

from djinn_rules.core.combatant import STANDING, Combatant
from djinn_rules.core.dice import DieColour
from djinn_rules.core.facts import Fact
from djinn_rules.core.table import Table
from djinn_rules.core.values import NAME_LETTERS
from djinn_rules.games import game_of
from djinn_rules.secrets import in_public
from djinn_saves.format.save import Save
from djinn_tui.session.open_page import OpenPage
from djinn_tui.text.games.views import view_of
from djinn_tui.text.log import rolls
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import sheets
from djinn_tui.text.players import latest, prose
from djinn_tui.text.players.prose import ShownProse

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
class ShownDie:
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
    dice: list[ShownDie]  # Of the last roll.
    story: list[Line]  # Oldest first.
    prose: ShownProse | None


def _figure(table: Table, who: Combatant, won: bool) -> Figure:
    hero = who.is_hero
    stance = sheets.status(table, who) or sheets.aim(table, who, 2 * NAME_LETTERS)
    return Figure(
        name=who.name,
        hero=hero,
        standing=who.status in STANDING,
        up=table.is_up(who) and not won,
        acted=who.status == "fighting" and table.has_acted(who) and not won,
        harm=who.harm,
        room=max(view_of(table).room(who), who.harm) if hero else None,
        recovers_in=table.rounds_to_recover(who),
        pips=sheets.pips(table, who, show_limit=hero),
        recovery=sheets.recovery(table, who),
        notes=[note for note in (stance, *sheets.notes(table, who, secrets=False)) if note],
    )


def _dice(facts: list[Fact]) -> list[ShownDie]:
    return [
        ShownDie(
            face, rolls.colour(roll), roll.who if roll.how in ("low", "sum") else rolls.colour(roll)
        )
        for roll in next((fact.rolls for fact in latest.of_this_fight(facts) if fact.rolls), ())
        for face in rolls.counted(roll)
        if 1 <= face <= 6
    ]


def players_view(save: Save, open_at: OpenPage | None = None) -> PlayersView:
    """`open_at` is the page of a tale that the app is on, if one is turning them."""
    table, facts = in_public(save.table), latest.news(save)
    timers = sorted(table.countdowns, key=lambda timer: timer.ends_after_round)
    won = latest.looks_over(table, facts)
    told = prose.read_aloud(table) or prose.of_the_story(save, open_at)
    return PlayersView(
        game=game_of(table).title,
        heading=told.title if told and not told.beside_fight else latest.heading(table, facts),
        blow=sheets.blow(table),
        turn=table.actor.name if table.actor and not won else None,
        cast=[_figure(table, who, won) for who in table.listed],
        countdowns=[Timer(t.name, table.left_on(t)) for t in timers],
        dice=_dice(facts),
        story=[latest.sentence(fact) for fact in reversed(facts)],
        prose=told,
    )
