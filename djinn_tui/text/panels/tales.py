"""A tale in words: its choices, what the heroes hold, its prompt and its JSON view."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from djinn_rules.core.refusal import listing
from djinn_rules.core.table import HEROES, Table
from djinn_rules.games import game_of
from djinn_rules.sagas import picks
from djinn_rules.tales import offers, stage
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.offers import Offer
from djinn_rules.tales.script import SORTS, telling
from djinn_rules.tales.state import tales_of
from djinn_tui.text.log.rows import MEASURE
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.keys import key
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import sagas
from djinn_tui.text.panels.courses import courses_view, stunts_in_words


class Listed(NamedTuple):
    """A choice as the prompt lists it."""

    text: str
    terms: Line
    under: Line  # A second row, which may be empty.

    @property
    def sentence(self) -> str:
        under = f". {spans.plain(self.under).removesuffix('.')}" if self.under else ""
        return f"{self.text} ({spans.plain(self.terms)}{under})"


_last: list[tuple[Table, list[Listed]]] = []  # Every redraw asks about the same table.


def _numbers(table: Table, offer: Offer) -> list[str]:
    """How many stand on each side, unless it is a duel."""
    allies = sum(who.side == HEROES for who in offer.company.values())
    ours, theirs = len(stage.heroes_of(table)) + allies, len(offer.company) - allies
    return [f"{ours} v {theirs},"] if ours + theirs > 2 else []


def _terms(table: Table, offer: Offer) -> Line:
    """What a choice takes, its chance, and what success is sure to cost or to put right."""
    choice, way = offer.choice, offer.choice.way
    terms: list[Line] = []
    if way != "road":
        stat = trials_of(table).stats.get(way, "")
        if offer.company:
            stat = "" if way == "fight" else game_of(table).quests[SORTS[way]][0]
        how = (
            [way if way == "fight" else "contest", *_numbers(table, offer)] if offer.company else []
        )
        who = [spans.short(offer.hero.name, 12)] if not how and stage.heroes_of(table)[1:] else []
        words = " ".join(filter(None, (*who, stat.title(), *how)))
        terms.append([(f"{words} ", "dim"), (spans.percent(offers.chance(table, offer)), "accent")])
    terms += (
        [(f"costs a setback: “{thing.name}”", "bad")] for thing in offers.price(table, choice)
    )
    if mended := offers.remedy(table, choice):
        terms.append([(f"puts right {listing(f'“{thing.name}”' for thing in mended)}", "good")])
    if offers.wears_thin(table, offer):
        terms.append([("harder after this", "dim")])
    if way == "wish" and "wish" in offer.hero.stats:
        terms.append([("spends your wish", "dim")])
    if offers.settles(table, choice):
        terms.append([("gives up a triumph", "bad")])
    return spans.joined(terms, ", ") or [("sure", "good")]


def _in_a_saga(table: Table, figures: Sequence[float | None]) -> list[Listed]:
    return [
        Listed(picks.text_of(table, pick), *sagas.terms(table, pick, figure))
        for pick, figure in zip_longest(picks.picks(table), figures)
    ]


def _listed(table: Table) -> list[Listed]:
    if tales_of(table).in_saga:
        return _in_a_saga(table, [picks.chance(table, pick) for pick in picks.picks(table)])
    return [Listed(offer.choice.text, _terms(table, offer), []) for offer in offers.offers(table)]


def choices(table: Table) -> list[Listed]:
    if not _last or _last[0][0] is not table:
        _last[:] = [(table, _listed(table))]
    return _last[0][1]


def on_screen(table: Table, figures: Sequence[float | None] = ()) -> list[Listed]:
    """As `choices`, but a saga's have only the `figures` that have been worked out so far."""
    return _in_a_saga(table, figures) if tales_of(table).in_saga else choices(table)


def tale_view(table: Table) -> dict[str, object] | None:
    """A quest shows as a tale of one scene, unless it is played in the middle of a tale."""
    if (episode := tales_of(table).episode) and not table.in_tale:
        return {
            "title": episode.title,
            "goal": episode.goal,
            "adversary": episode.foe,
            "scene": episode.title,
            "choices": [],
            "stunts": stunts_in_words(table),
            "courses": courses_view(table),
            "holds": [],
            "ending": None,
        }
    tales = tales_of(table)
    if tales.tale:
        script, tale, scene = telling(table)
        adversary, where, ending = script.cast[script.adversary], scene.title, tale.ending
        holds = [thing.name for thing in offers.held(table)]
    elif tales.book and tales.saga:
        adversary, where, ending = tales.book.plot.nemesis, table.scene, tales.saga.ending
        holds = sagas.held(table)
    else:
        return None
    assert tales.latest
    return {
        "title": tales.latest.title,
        "goal": tales.latest.goal,
        "adversary": adversary.name,
        "scene": where,
        "choices": [choice.sentence for choice in choices(table)],
        "stunts": stunts_in_words(table),
        "courses": courses_view(table),
        "holds": holds,
        "ending": ending,
    }


def holdings(table: Table) -> Line:
    if tales_of(table).in_saga:
        return sagas.holdings(table)
    things, bears = offers.held(table), telling(table)[0].bears
    good = spans.joined([(thing.name, "good")] for thing in things if not thing.setback)
    bad = spans.joined([(thing.name, "bad")] for thing in things if thing.setback)
    over = offers.setbacks(table) - bears
    tally = ""
    if over > 0:
        tally = " (too many for a triumph)"
    elif over == 0:
        tally = " (one more spoils a triumph)"
    parts = (
        good and [("You have: ", "dim"), *good],
        bad and [("Setbacks: ", "dim"), *bad, (tally, "dim")],
    )
    return spans.joined(parts, "   ")


def _goal(table: Table, cells: int = 999) -> Line:
    in_saga = tales_of(table).in_saga
    label, words = sagas.heading(table) if in_saga else ("Goal", telling(table)[0].goal)
    return [(f"{label}: ", "dim"), (spans.short(words, cells - len(label) - 2), "brass")]


def scene_lines(
    table: Table, figures: Sequence[float | None], lit: int, message: Line, cells: int
) -> list[Line]:
    """The goal, the things held and the choices, in place of the usual prompt."""
    goal: Line = _goal(table, cells - 6)
    heading = (
        spans.keys((key("enter"), "takes this choice"), (key("space"), "lights the next"))
        if lit
        else goal
    )
    rows = [spans.rule(heading, [], cells), *filter(None, spans.wrap(holdings(table), cells))]
    cells = min(cells, MEASURE + 10)  # Each chance stays within sight of its choice.
    for number, (text, terms, under) in enumerate(on_screen(table, figures), 1):
        line: Line = [(f" {number} ", "badge"), (f" {text}", "bold")]
        if spans.width(line) + spans.width(terms) + 1 <= cells:
            own = [spans.spread(line, terms, cells)]
        else:
            own = [*spans.wrap(line, cells, 4), spans.spread([], terms, cells)]
        own += spans.wrap([("    ", ""), *under], cells, 4) if under else []
        rows += (
            spans.tinted(spans.clip(row, cells), "chosen") if number == lit else row for row in own
        )
    return rows + (spans.wrap(message, cells) if message else [])


def taken(table: Table, number: int) -> Line:
    if tales_of(table).in_saga:
        return [(picks.text_of(table, picks.numbered(table, number)), "bold")]
    return [(offers.numbered(table, number).choice.text, "bold")]


def in_sentences(table: Table) -> list[str]:
    """The choices of a scene, for the command line."""
    if table.running or tales_of(table).episode:
        return []
    numbered = enumerate(choices(table), 1)
    lines = (f"{number}. {choice.sentence}" for number, choice in numbered)
    return [*filter(None, (spans.plain(_goal(table)), spans.plain(holdings(table)), *lines))]
