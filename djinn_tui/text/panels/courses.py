"""A decision in the fight of a tale or a quest: what has happened, and each course's chance."""

from collections.abc import Sequence
from itertools import zip_longest

from djinn_rules.core.refusal import listing, plural
from djinn_rules.core.table import HEROES, Table
from djinn_rules.core.timers import shifts_in_words
from djinn_rules.core.verdict import routed
from djinn_rules.odds.deadline import Prospect
from djinn_rules.sagas import ploys, standing
from djinn_rules.tales import stage, stunts
from djinn_rules.tales.games import feats_of
from djinn_rules.tales.saga import Gift
from djinn_rules.tales.state import tales_of
from djinn_rules.tales.stunts import Opening
from djinn_tui.commands.verbs.game_commands import Option
from djinn_tui.commands.verbs.tales import TryWritten
from djinn_tui.session.waits import Decision, dilemma
from djinn_tui.text.games.views import view_of
from djinn_tui.text.log.rows import MEASURE
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.keys import key
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import sagas, sheets

KEYS = {
    "press on": "space",
    "let go": "space",
    "chase": "G",
    "wish": "w",
    "flee": "f",
    "yield": "y",
}
STUNT_KEYS = "789"  # The digits before them are dice.
GIFT_KEY = "0"
TITLES = {
    "press on": "Press on",
    "let go": "Win, and let them go",
    "chase": "Give chase",
    "flee": "Run, recover and come back",
    "wish": "Spend your wish on a blessing",
    "yield": "Yield, and live",
}
THREATS = {"lost": "the {} is lost", "help": "the foe gets help", "setback": "a setback falls"}


def _prize(table: Table, opening: Opening) -> str:
    return {
        "harm": f"to {'give' if table.battle else 'win'} a {sheets.blow(table)}",
        "stall": "to stall the foe",
        "weaken": "to weaken the foe",
        "time": f"to gain {plural(stunts.rounds_at_stake(table), 'round')}",
        "yield": "to win at once",
    }[opening.stunt.prize]


def _cost(table: Table, opening: Opening) -> str:
    return {
        "harm": f"costs you a {sheets.blow(table)}",
        "defeat": "puts you out of the fight",
        "stall": "costs your next attack too",
        "hearten": f"gives the foe {shifts_in_words(feats_of(table).heartened(table))}",
        "time": f"costs {plural(stunts.rounds_at_stake(table), 'round')}",
    }[opening.stunt.cost]


def terms(table: Table, opening: Opening) -> Line:
    """A stunt's own chance, what it wins, and what failing costs."""
    stat = feats_of(table).stunt_stats(opening.stunt.way)[0].title()
    heroes = [who for who in table.characters if who.side == HEROES and not who.auto]
    whose = f"{spans.short(opening.who.name, 12)}'s " if len(heroes) > 1 else ""
    return [
        (f"{whose}{stat} {spans.percent(opening.chance)} {_prize(table, opening)}. ", "dim"),
        (f"Failing {_cost(table, opening)}.", "dim"),
    ]


def stunts_in_words(table: Table) -> list[str]:
    """The stunts that `try` can take, for the JSON view."""
    found = [(each.stunt.text, terms(table, each)) for each in stunts.openings(table)]
    found += [(each.text, sagas.ploy_terms(table, each)) for each in ploys.ploys(table)]
    return [f"{text} ({spans.plain(words).removesuffix('.')})" for text, words in found]


def _prospect(table: Table, prospect: Prospect) -> Line:
    line: Line = [(spans.percent(prospect.win), "accent")]
    clock = tales_of(table).clock if table.clock else None
    if clock and clock.gain:
        line.append((f" ({spans.percent(prospect.in_time)} in time)", "dim"))
    return line


def clock_line(table: Table) -> Line:
    """What the clock threatens."""
    clock = tales_of(table).clock
    if not (clock and table.clock) or routed(table):  # It is no threat while they stay away.
        return []
    left = plural(table.left_on(table.clock), "round")
    threat = THREATS[stunts.threat(clock)].format("fight" if table.battle else table.manner)
    return [(f"In {left}, {threat}", "brass")]


def _news(decision: Decision) -> Line:
    """What has happened in a fight that calls for a decision."""
    table, hero = decision.table, decision.who
    if decision.matter == "runner":
        names = [who.name for who in table.characters if who.status == "away" and not who.is_hero]
        have = "has" if len(names) == 1 else "have"
        return [(f"{spans.short(listing(names), 40)} {have} run. ", "brass")]
    if hero is None:
        return []
    foes = [who for who in table.characters if who.side != HEROES and who.status == "fighting"]
    death = max((view_of(table).mortal_danger(table, hero, foe) for foe in foes), default=0)
    risk = f", and a defeat is {spans.percent(death)} fatal" if death else ""
    if death and not feats_of(table).may_yield(table, hero):
        risk += ". No quarter is given"
    return [(f"{spans.short(hero.name)} is on the brink{risk}. ", "bad")]


def has_courses(decision: Decision | None) -> bool:
    return decision is not None and decision.matter in ("peril", "stunt", "runner")


def _key(option: Option) -> str:
    command = option.command
    if isinstance(command, TryWritten):
        return key(STUNT_KEYS[command.number - 1 : command.number] or GIFT_KEY)
    return key(KEYS[option.words])


def _title(table: Table, option: Option) -> str:
    if isinstance(option.command, TryWritten):
        return option.words
    if option.words == "let go" and stage.runner_will_return(table):
        return "Win, but you may meet again"
    return TITLES[option.words]


def courses_view(table: Table) -> list[dict[str, object]]:
    """The courses that the prompt lists, for the JSON view."""
    decision = dilemma(table)
    return [
        {"command": str(option.command), "win": round(option.course.prospect.win, 4)}
        for option in (decision.options if decision else ())
        if option.course
    ]


def _beside(table: Table, option: Option) -> str:
    """What a course gains, where a few words will do."""
    way = option.course.way if option.course else ""
    if option.ploy and isinstance(option.ploy.what, Gift):
        return spans.plain(sagas.ploy_terms(table, option.ploy))
    if option.course and option.course.opening and ploys.earns_renown(table, option.course.opening):
        return "+1 renown if it works"
    return sagas.fought_for(table) if way == "press on" and standing.in_fight(table) else ""


def _under(table: Table, option: Option) -> Line:
    if option.ploy and not isinstance(option.ploy.what, Gift):
        return sagas.ploy_terms(table, option.ploy)
    opening = option.course.opening if option.course else None
    return terms(table, opening) if opening else []


def course_lines(
    decision: Decision, figures: Sequence[Prospect] | None, message: Line, cells: int
) -> list[Line]:
    """In place of the usual prompt. `figures` is empty while awaited, and None if not wanted."""
    table = decision.table
    corner: Line = [] if figures is None else [("chance to win", "dim")]
    cells = min(cells, MEASURE + 10)
    rows = [spans.rule(clock_line(table), corner, cells), *filter(None, [_news(decision)])]
    for option, figure in zip_longest(decision.options, figures or ()):
        line: Line = [(f"{_key(option):>5} ", "key"), (_title(table, option), "bold")]
        course = option.course
        if beside := _beside(table, option):
            line.append((f"  {beside}", "dim"))
        elif course and course.way == "press on":
            line.append(("  or type your own dice", "dim"))
        chance = _prospect(table, figure) if figure else sagas.AWAITED
        rows.append(spans.spread(line, [] if figures is None else chance, cells))
        if under := _under(table, option):
            rows += spans.wrap([(" " * 6, ""), *under], cells, 6)
    return rows + (spans.wrap(message, cells) if message else [])


def _typed(table: Table, option: Option) -> str:
    command, course = option.command, option.course
    assert course, "Each option of a fight's decision is a course."
    chance = f"Chance to win: {spans.plain(_prospect(table, course.prospect))}."
    beside = f" ({words})" if (words := _beside(table, option)) else ""
    title, own = f"{command}: {_title(table, option)}{beside}.", spans.plain(_under(table, option))
    return " ".join(filter(None, (title, own, chance)))


def in_sentences(table: Table) -> list[str]:
    """Any decision, for the command line."""
    if (decision := dilemma(table)) is None:
        return []
    options = [_typed(table, option) for option in decision.options]
    news = spans.plain(_news(decision))
    clock = f"{threat}. " if (threat := spans.plain(clock_line(table))) else ""
    return [f"{news}{clock}Type one of these.", *(f"  {option}" for option in options)]
