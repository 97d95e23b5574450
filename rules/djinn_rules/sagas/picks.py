"""The choices that a saga offers between its fights, each with its chance."""

from fractions import Fraction
from typing import NamedTuple

from djinn_rules.core.combatant import Combatant, Condition
from djinn_rules.core.plan import Quest
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, Remedy
from djinn_rules.core.table import Table
from djinn_rules.core.values import Stat
from djinn_rules.games import game_of
from djinn_rules.sagas import fields, standing
from djinn_rules.sagas.dealing import filled
from djinn_rules.sagas.fields import Field
from djinn_rules.sagas.standing import Lead, told
from djinn_rules.tales import stage
from djinn_rules.tales.games import feats_of, trials_of
from djinn_rules.tales.model import StuntWay
from djinn_rules.tales.saga import Answer
from djinn_rules.tales.state import tales_of

MOST = 6  # The digits of a die.
MOST_CALLED = 2  # The friends who are listed before a quest.
BEST_TAUGHT = 5


class Follow(NamedTuple):
    lead: Lead


class GoIn(NamedTuple):
    lead: Lead
    friend: str = ""


class Gambit(NamedTuple):
    lead: Lead


class TurnAway(NamedTuple):
    lead: Lead


class Judge(NamedTuple):
    spares: bool


class Respond(NamedTuple):
    answer: Answer


class Learn(NamedTuple):
    stat: Stat


class Tend(NamedTuple):
    scar: Condition


class Confront(NamedTuple):
    sort: Quest


Pick = Follow | GoIn | Gambit | TurnAway | Judge | Respond | Learn | Tend | Confront


def hero_of(table: Table) -> Combatant:
    return stage.heroes_of(table)[0]


def scars(table: Table, who: Combatant) -> list[Condition]:
    names = told(table)[0].lines.scars.values()
    return [held for held in who.conditions if held.name in names]


def lessons(table: Table) -> list[Pick]:
    """A cure is offered only for a stat that cannot be raised, since raising it is as good."""
    hero = hero_of(table)
    low = [stat for stat, value in hero.stats.items() if value < BEST_TAUGHT]
    lasting = (scar for scar in scars(table, hero) if scar.shifts.keys().isdisjoint(low))
    return [*map(Learn, low), *map(Tend, lasting)]


def price_of(table: Table, answer: Answer) -> str:
    """What the hero would give up for it, by name. Nothing, if they have none of that to lose."""
    saga = told(table)[1]
    match answer.price:
        case "renown" if saga.renown:
            return "1 renown"
        case "gift" if saga.gifts:
            return saga.gifts[-1].name
        case "friend" if saga.friends:
            return saga.friends[-1]
        case "scar" if len(scars(table, hero_of(table))) < standing.MOST_SCARS:
            return "a scar"
    return ""


def _is_open(table: Table, answer: Answer) -> bool:
    if answer.undoes and not standing.undone_by(table, answer):
        return False
    if answer.way:
        return trials_of(table).able(table, hero_of(table), answer.way)
    return not answer.price or bool(price_of(table, answer))


def answers(table: Table) -> list[Pick]:
    """The ways of meeting this chapter's interlude."""
    chapter = standing.chapter_of(table)
    written = chapter.interlude.answers if chapter and chapter.interlude else ()
    return [Respond(answer) for answer in written[:MOST] if _is_open(table, answer)]


def picks(table: Table) -> list[Pick]:
    if not tales_of(table).in_saga or table.running or not stage.heroes_of(table):
        return []
    (book, saga), lead = told(table), standing.lead_taken(table)
    if saga.phase == "mercy":
        return [Judge(spares=True), Judge(spares=False)]
    if saga.phase == "interlude" and (open_now := answers(table)):
        return open_now
    if saga.phase == "lesson" and (taught := lessons(table)):
        return taught
    if saga.phase in ("approach", "fight") and lead:
        calls = (GoIn(lead, friend) for friend in saga.friends[:MOST_CALLED])
        return [GoIn(lead), Gambit(lead), *calls, TurnAway(lead)]
    if leads := standing.leads(table):
        return list(map(Follow, leads))
    return list(map(Confront, book.plot.finale.ways))


def numbered(table: Table, number: int) -> Pick:
    if table.running:
        raise Refusal(
            "The fight comes first: fight-on plays it. Ending it undecided counts as a loss."
        )
    if not (open_now := picks(table)):
        raise Refusal(
            "The saga needs a hero at the table.",
            remedy=Remedy("end-story", "Add one, or leave it with {}."),
        )
    if not 1 <= number <= len(open_now):
        raise Refusal(f"This page has {len(open_now)} choices. Choose from 1 to {len(open_now)}.")
    return open_now[number - 1]


def text_of(table: Table, pick: Pick) -> str:
    book = told(table)[0]
    match pick:
        case Follow((kind, aim, venue)):
            words = book.lines.amends_aim if kind == "amends" else aim.aim
            return filled(words, foe=venue.foe, friend=venue.friend)
        case GoIn(lead, friend) if friend:
            return f"Send for {in_a_sentence(friend)}"
        case GoIn(lead):
            return "Go straight in" if lead.venue.sort == "battle" else "Begin at once"
        case Gambit(lead):
            return lead.venue.gambit.text
        case TurnAway():
            return "Turn away"
        case Judge(spares):
            name = book.plot.lieutenant.name
            return f"Let {name} go" if spares else f"Hand {name} over"
        case Respond(answer):
            return answer.text
        case Learn(stat):
            return f"Raise {stat.title()} to {hero_of(table).stats[stat] + 1}"
        case Tend(scar):
            return f"Find a cure for {scar.name}"
        case Confront(sort):
            return book.plot.finale.ways[sort].text


def in_a_sentence(name: str) -> str:
    return f"the {name.removeprefix('The ')}" if name.startswith("The ") else name


def stake_ease(table: Table) -> int:
    return told(table)[0].slope.ease


def _ease(table: Table) -> int:
    """Between fights. Any harder, and a gambit would always be worse than going straight in."""
    return max(0, stake_ease(table))


def way_of(pick: Pick) -> StuntWay | None:
    """That of the test which it calls for, if any."""
    match pick:
        case Gambit(lead):
            return lead.venue.gambit.way
        case Respond(answer):
            return answer.way
    return None


def own_chance(table: Table, pick: Pick) -> Fraction:
    """That of passing its test."""
    way = way_of(pick)
    return trials_of(table).chance(table, hero_of(table), way, _ease(table)) if way else Fraction(1)


def passes(play: Play, pick: Pick) -> bool:
    """Roll its test."""
    table, way = play.table, way_of(pick)
    return not way or trials_of(table).attempt(play, hero_of(table), way, _ease(table))


def after_gambit(table: Table, lead: Lead, worked: bool) -> Field:
    field = fields.for_quest(table, lead.venue)
    set_up, feats = game_of(table).encounters.set_up(table, field.sort), feats_of(table)
    if worked:
        return fields.marked(field, "a bad start", feats.weakened(set_up))
    return fields.marked(field, "fair warning", feats.heartened(set_up))


def chance(table: Table, pick: Pick) -> float | None:
    """That of winning the fight which it leads to, by pressing on. None if it leads to none."""
    match pick:
        case Follow(lead):
            return fields.chance(table, fields.for_quest(table, lead.venue))
        case GoIn(lead, friend):
            return fields.chance(table, fields.for_quest(table, lead.venue, friend))
        case Gambit(lead):
            works = float(own_chance(table, pick))
            won, lost = (fields.chance(table, after_gambit(table, lead, w)) for w in (True, False))
            return works * won + (1 - works) * lost
        case Confront(sort):
            return fields.chance(table, fields.for_finale(table, sort))
    return None
