"""A tale in words: its choices, what the heroes hold, its prompt and its JSON view."""

from djinn_rules.core.refusal import listing
from djinn_rules.core.table import HEROES, Table
from djinn_rules.games import game_of
from djinn_rules.tales import fights, offers, stage
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.offers import Offer
from djinn_rules.tales.script import SORTS, telling
from djinn_tui.text import ink
from djinn_tui.text.games import view_of
from djinn_tui.text.ink import Line
from djinn_tui.text.log import MEASURE

_last: list[tuple[Table, list[tuple[str, Line]]]] = []  # Every redraw asks about the same table.


def _numbers(table: Table, offer: Offer) -> list[str]:
    """How many stand on each side, unless it is the heroes against one."""
    allies = sum(who.side == HEROES for who in offer.company.values())
    ours, theirs = len(stage.heroes_of(table)) + allies, len(offer.company) - allies
    return [f"{ours} v {theirs},"] if len(offer.company) > 1 else []


def _terms(table: Table, offer: Offer) -> Line:
    """What a choice takes, its chance, and what success is sure to cost or to put right."""
    choice, way = offer.choice, offer.choice.way
    terms: list[Line] = []
    if way != "road":
        stat = trials_of(table).stats.get(way, "")
        if offer.company:
            stat = "" if way == "fight" else game_of(table).quests[SORTS[way]][0]
        how = [way, *_numbers(table, offer)] if offer.company else []
        who = [ink.short(offer.hero.name, 12)] if not how and stage.heroes_of(table)[1:] else []
        words = " ".join(filter(None, (*who, stat.title(), *how)))
        terms.append([(f"{words} ", "dim"), (ink.percent(offers.chance(table, offer)), "accent")])
    terms += ([(f"setback: {thing.name}", "bad")] for thing in offers.price(table, choice))
    if mended := offers.remedy(table, choice):
        more = f" +{len(mended) - 1}" * (len(mended) > 1)
        terms.append([(f"mends: {mended[0].name}{more}", "good")])
    if offers.settles(table, choice):
        terms.append([("no triumph", "bad")])
    return ink.joined(terms, ", ") or [("sure", "good")]


def choices(table: Table) -> list[tuple[str, Line]]:
    if not _last or _last[0][0] is not table:
        _last[:] = [(table, [(o.choice.text, _terms(table, o)) for o in offers.offers(table)])]
    return _last[0][1]


def tale_view(table: Table) -> dict[str, object]:
    script, tale, scene = telling(table)
    return {
        "title": script.title,
        "goal": script.goal,
        "adversary": script.cast[script.adversary].name,
        "scene": scene.title,
        "choices": [f"{text} ({ink.plain(terms)})" for text, terms in choices(table)],
        "holds": [thing.name for thing in offers.held(table)],
        "ending": tale.ending,
    }


def holdings(table: Table) -> Line:
    things = offers.held(table)
    if not things:
        return []
    line = ink.joined([(thing.name, "bad" if thing.setback else "good")] for thing in things)
    count, bears = offers.setbacks(table), telling(table)[0].bears
    tally = (
        f" ({count} of {bears} setbacks)" if count <= bears else " (too many setbacks to triumph)"
    )
    return [("You have: ", "dim"), *line, (tally * bool(count), "dim")]


def scene_lines(table: Table, lit: int, message: Line, cells: int) -> list[Line]:
    """The goal, the things held and the choices, in place of the usual prompt."""
    goal = [("Goal: ", "dim"), (ink.short(telling(table)[0].goal, cells - 12), "brass")]
    heading = (
        ink.keys(("Enter", "takes this choice"), ("Space", "lights the next")) if lit else goal
    )
    rows = [ink.rule(heading, [], cells), *filter(None, ink.wrap(holdings(table), cells))]
    cells = min(cells, MEASURE + 10)  # Each chance stays within sight of its choice.
    for number, (text, terms) in enumerate(choices(table), 1):
        line = [(f" {number} ", "badge"), (f" {text}", "bold")]
        if ink.width(line) + ink.width(terms) + 1 <= cells:
            own = [ink.spread(line, terms, cells)]
        else:
            own = [*ink.wrap(line, cells, 4), ink.spread([], terms, cells)]
        rows += (
            ink.tinted(ink.clip(row, cells), "chosen") if number == lit else row for row in own
        )
    return rows + (ink.wrap(message, cells) if message else [])


def in_sentences(table: Table) -> list[str]:
    """For the command line."""
    numbered = (
        f"{n}. {text} ({ink.plain(terms)})" for n, (text, terms) in enumerate(choices(table), 1)
    )
    return list(
        filter(None, (f"Goal: {telling(table)[0].goal}", ink.plain(holdings(table)), *numbered))
    )


def taken(table: Table, number: int) -> Line:
    return [(offers.numbered(table, number).choice.text, "bold")]


def lets_go(table: Table) -> bool:
    """Whether ending the fight now would be mercy to a foe who has run."""
    return table.in_tale and table.running and stage.routed(table) and not table.defeated


def dilemma(table: Table) -> Line:
    """What can be done other than to fight on, when there is something to decide."""
    if lets_go(table):
        runners = listing(who.name for who in table.characters if who.status == "away")
        keys = ink.keys(("Space", "give chase"), ("E", "let go, to meet again"))
        return [(f"{ink.short(runners, 24)} has run. ", "brass"), *keys]
    heroes = [who for who in table.characters if who.id in fights.in_peril(table)]
    if not heroes:
        return []
    ways = [("f", "flee and recover"), ("y", "yield")]
    if "wish" in heroes[0].stats:
        ways[:1] = [("w", "wish")] * trials_of(table).able(table, heroes[0], "wish")
    foes = (who for who in table.characters if who.side != HEROES and who.status == "fighting")
    death = max((view_of(table).mortal_danger(table, heroes[0], foe) for foe in foes), default=0)
    risk = f", and a defeat is {ink.percent(death)} fatal" if death else ""
    warning = f"{ink.short(heroes[0].name)} is on the brink{risk}. "
    return [(warning, "bad"), *ink.keys(("Space", "press on"), *ways)]
