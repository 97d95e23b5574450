"""A saga in words: what each choice and each ploy would gain and cost, and what the hero holds."""

from djinn_rules.core.plan import Quest
from djinn_rules.core.refusal import listing, plural
from djinn_rules.core.table import Table
from djinn_rules.core.timers import shifts_in_words
from djinn_rules.core.values import Stat
from djinn_rules.games import game_of
from djinn_rules.sagas import fields, fortunes, interludes, picks, ploys, standing
from djinn_rules.sagas.picks import Pick
from djinn_rules.sagas.ploys import Ploy
from djinn_rules.sagas.standing import Lead, told
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.saga import Answer, Errand, Gift, Scheme, Venture
from djinn_rules.tales.state import tales_of
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import sheets

SORTS: dict[Quest, str] = {"battle": "fight", "riddle": "riddles", "race": "race"}
SORTS_IN_PLURAL: dict[Quest, str] = {"battle": "fights", "riddle": "riddles", "race": "races"}
AWAITED: Line = [("  …", "dim")]  # As wide as the figure that will take its place.
USES = {"harm": "harm", "boost": "vigour", "mend": "healing"}


def _gift(table: Table, gift: Gift) -> str:
    """A second of one sort is worth less, since a fight allows only one."""
    spare = any(each.does == gift.does for each in told(table)[1].gifts)
    return f"{'a spare' if spare else 'a'} gift of {USES[gift.does]}"


def _wins(table: Table, lead: Lead) -> str:
    kind, aim, venue = lead
    if kind == "amends":
        return "a friend, and one setback fewer"
    if isinstance(aim, Errand) and aim.edge == "lieutenant":
        return "the chance to turn a foe"
    return _gift(table, venue.gift) if venue.gift else "a friend"


def _if_left(table: Table, lead: Lead) -> Line:
    if lead.kind == "amends" and isinstance(lead.aim, Scheme):
        return [(f"“{lead.aim.name}” stays", "dim")]
    if isinstance(lead.aim, Scheme):
        return [(f"a setback, “{lead.aim.name}”", "bad")]
    return [(fortunes.edge_in_words(table, lead.aim), "bad")]


def _serves(table: Table, stat: Stat) -> str:
    sorts, quests = SORTS_IN_PLURAL, game_of(table).quests
    leading = [sorts[sort] for sort, stats in quests.items() if stats[0] == stat]
    helping = [sorts[sort] for sort, stats in quests.items() if stats[0] != stat and stat in stats]
    parts = (leading and f"leads in {listing(leading)}", helping and f"helps in {listing(helping)}")
    return ", ".join(part for part in parts if part) or "for some stunts and interludes"


def _figure(chance: float | None, label: str) -> Line:
    figure: Line = AWAITED if chance is None else [(spans.percent(chance), "accent")]
    return [(f"{label} ", "dim"), *figure]


def _answer_wins(table: Table, answer: Answer) -> Line:
    aim = standing.undone_by(table, answer)
    if isinstance(aim, Scheme):
        return [("Puts right ", "dim"), (f"“{aim.name}”", "good")]
    if aim:
        return [("Takes away an edge: ", "dim"), (fortunes.edge_in_words(table, aim), "good")]
    prize = "a friend" if answer.friend else f"{interludes.renown_for(answer)} renown"
    return [("Wins ", "dim"), (_gift(table, answer.gift) if answer.gift else prize, "good")]


def _answer_terms(table: Table, pick: picks.Respond) -> tuple[Line, Line]:
    way, under = pick.answer.way, _answer_wins(table, pick.answer)
    price = picks.in_a_sentence(picks.price_of(table, pick.answer))
    chance = picks.own_chance(table, pick)
    if price and (chance < 1 or not way):
        under += [(". Failing costs " if way else ". Costs ", "dim"), (price, "bad")]
    if not way:
        return [("sure", "good")], under
    stat = trials_of(table).stats[way].title()
    return [(f"{stat} ", "dim"), (spans.percent(chance), "accent")], under


def terms(table: Table, pick: Pick, chance: float | None) -> tuple[Line, Line]:
    """What stands beside a choice, and any row that goes under it. `chance` is of its fight."""
    match pick:
        case picks.Follow(lead):
            under: Line = [("Wins ", "dim"), (_wins(table, lead), "good"), (". If left: ", "dim")]
            return _figure(chance, SORTS[lead.venue.sort]), [*under, *_if_left(table, lead)]
        case picks.GoIn(lead, friend):
            missed = friend and not fields.has_friends_to_spare(table)
            cost: Line = [("one ally fewer in the finale, ", "bad")] if missed else []
            return [*cost, *_figure(chance, SORTS[lead.venue.sort])], []
        case picks.Gambit(lead):
            stat = trials_of(table).stats[lead.venue.gambit.way].title()
            works = picks.own_chance(table, pick)
            risk = " Failing strengthens the foe." if works < 1 else ""
            own = f"{stat} {spans.percent(works)} to weaken the foe.{risk}"
            return _figure(chance, SORTS[lead.venue.sort]), [(own, "dim")]
        case picks.TurnAway():
            return [("no risk, and the lead is lost", "dim")], []
        case picks.Judge(spares) if spares:
            return [("fights beside you in the finale", "good")], []
        case picks.Judge():
            suffered = standing.setbacks(table)
            gain = f"puts right “{suffered[-1].name}”" if suffered else f"{standing.DEED} renown"
            return [(gain, "good")], []
        case picks.Respond():
            return _answer_terms(table, pick)
        case picks.Learn(stat):
            return [(_serves(table, stat), "dim")], []
        case picks.Tend(scar):
            return [(f"ends {shifts_in_words(scar.shifts)}", "dim")], []
        case picks.Confront(sort):
            ours, theirs = 1 + len(fields.gathered(table)), 1 + len(fields.henchmen(table))
            numbers = f" {ours} v {theirs}," if ours + theirs > 2 else ""
            return _figure(chance, SORTS[sort] + numbers), []


def heading(table: Table) -> tuple[str, str]:
    """A label and some words for what is being decided, above the choices."""
    book, saga = told(table)
    if saga.phase == "lesson":
        return "A lesson", f"spend {standing.LESSON} renown, and keep what you learn"
    if saga.phase == "approach":
        return "The second stake in this quest", _prize(table, standing.second_stake(table))
    if saga.phase == "finale" and saga.gifts:
        return "Finale", "these are your chances before you spend any gift"
    chapters = len(book.plot.chapters)
    where = f"{saga.chapter} of {chapters}" if saga.chapter <= chapters else "Finale"
    return where, book.plot.goal


def held(table: Table) -> list[str]:
    """By name, for the JSON view."""
    saga = told(table)[1]
    setbacks = (scheme.name for scheme in standing.setbacks(table))
    return [*saga.friends, *(gift.name for gift in saga.gifts), *setbacks]


def holdings(table: Table) -> Line:
    """In one row, since the ending and the recap give the names."""
    saga, count = told(table)[1], len(standing.setbacks(table))
    friends = len(fields.willing(table))
    edges = len(standing.edges(table))
    over = count > standing.BEARS
    setbacks = f"{plural(count, 'setback')} " + ("(too many)" if over else f"of {standing.BEARS}")
    toward = f" of {standing.LESSON}" if saga.renown < standing.LESSON else ""
    parts: list[Line] = [
        [(plural(friends, "friend"), "good" if friends else "dim")],
        [(plural(len(saga.gifts), "gift"), "good" if saga.gifts else "dim")],
        [(f"renown {saga.renown}{toward}", "dim")],
        [(setbacks, "bad" if count >= standing.BEARS else "dim")],
        [(f"{plural(edges, 'edge')} against you", "dim")],
    ]
    return spans.joined(parts)


def in_full(table: Table) -> list[str]:
    """All that is held, for the recap."""
    saga = told(table)[1]
    lists = {
        "Friends": fields.willing(table),
        "Gifts": [f"{gift.name} ({USES[gift.does]})" for gift in saga.gifts],
        "Setbacks": [scheme.name for scheme in standing.setbacks(table)],
        "Against you": [fortunes.edge_in_words(table, each) for each in standing.edges(table)],
    }
    return [f"{title}: {'; '.join(names)}." for title, names in lists.items() if names]


def _prize(table: Table, stake: Venture) -> str:
    if standing.lead_taken(table) is None:
        return "a setback undone"
    if stake.gift:
        return _gift(table, stake.gift)
    return "a friend" if stake.friend else f"{standing.DEED} renown"


def ploy_terms(table: Table, ploy: Ploy) -> Line:
    """What a ploy gains, and what it costs."""
    if isinstance(ploy.what, Venture):
        stat = trials_of(table).stats[ploy.what.way].title()
        rounds = plural(ploys.rounds_for_the_stake(table), "round")
        odds: Line = [(f"{stat} {spans.percent(ploy.chance)}: ", "dim")]
        cost = f". Takes {rounds}. Failing costs a {sheets.blow(table)}."
        return [*odds, (_prize(table, ploy.what), "good"), (cost, "dim")]
    effect = {
        "harm": f"a sure {sheets.blow(table)}",
        "boost": shifts_in_words(ploys.vigour(table, ploy.who)),
        "mend": "heals you",
    }[ploy.what.does]
    keeps = " now, or keep it" if standing.lead_taken(table) else ""
    return [(effect + keeps, "dim")]


def fought_for(table: Table) -> str:
    """What winning the present fight would bring."""
    if (lead := standing.lead_taken(table)) is None:
        spoilt = len(standing.setbacks(table)) > standing.BEARS
        return "for a bittersweet end" if spoilt else "for a triumph"
    averted = {"scheme": ", and no setback", "errand": ", and no edge", "amends": ""}[lead.kind]
    return f"for {_wins(table, lead)}{averted}"


def saga_view(table: Table) -> dict[str, object] | None:
    book, saga = tales_of(table).book, tales_of(table).saga
    if not (book and saga):
        return None
    return {
        "title": book.plot.title,
        "chapter": saga.chapter,
        "ending": saga.ending,
        "chapters": len(book.plot.chapters) + 1,
        "friends": list(saga.friends),
        "gifts": [gift.name for gift in saga.gifts],
        "setbacks": [scheme.name for scheme in standing.setbacks(table)],
        "renown": saga.renown,
    }
