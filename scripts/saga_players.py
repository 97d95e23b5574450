"""Three ways of playing a saga. Each goes by what the screen shows, and never sees a die early."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from djinn_rules.core.play import Move
from djinn_rules.core.table import HEROES, Table
from djinn_rules.games import game_of
from djinn_rules.sagas import fields, interludes, picks, ploys, standing
from djinn_rules.sagas.picks import Pick
from djinn_rules.sagas.standing import Lead, told
from djinn_rules.tales.saga import Answer, Errand, Gift, Venture
from djinn_tui.commands.games import game_commands
from djinn_tui.commands.verbs.game_commands import Option
from djinn_tui.commands.verbs.tales import TryWritten
from djinn_tui.session.waits import Decision
from djinn_tui.text.games.views import view_of

# What the planner thinks that things are worth, beside one another.
FRIEND, GIFT, RENOWN, SPARE, LIFE = 1.0, 0.9, 0.3, 0.2, 8.0
DECISIVE_GIFT = 2.2  # One point or one scratch turns a sword fighter's finale.
EDGES = {"haste": 0.5, "guard": 1.0, "might": 1.2, "lieutenant": 2.0}


class Player(NamedTuple):
    """`course` gives None to press on."""

    pick: Callable[[Table, Sequence[Pick]], Pick]
    course: Callable[[Decision], Option | None]


def _chapters_left(table: Table) -> int:
    book, saga = told(table)
    return len(book.plot.chapters) + 1 - saga.chapter


def _setback(table: Table) -> float:
    """The more of the remaining schemes must be foiled, the more each matters."""
    left = _chapters_left(table)
    needed = len(standing.setbacks(table)) + left - standing.BEARS
    return 0.0 if needed <= 0 else 5.0 * min(1, needed / left)


def _friend(table: Table, held: int) -> float:
    return FRIEND if held < fields.MOST_ALLIES else SPARE


def _gift(table: Table, gift: Gift, held: int = 0) -> float:
    """Only one of each sort can be spent in the finale."""
    alike = sum(each.does == gift.does for each in told(table)[1].gifts) - held
    decisive = table.game == "swordplay" and gift.does != "mend"
    return SPARE if alike else DECISIVE_GIFT if decisive else GIFT


def _worth(table: Table, lead: Lead) -> float:
    friend = _friend(table, len(told(table)[1].friends))
    if isinstance(lead.aim, Errand):
        return EDGES[lead.aim.edge] + friend
    return _setback(table) + (_gift(table, lead.venue.gift) if lead.venue.gift else friend)


def _figure(table: Table, pick: Pick) -> float:
    return picks.chance(table, pick) or 0.0


def _lesson(table: Table, pick: Pick) -> float:
    """They make one sort of contest their own, and fights if there is a doubt."""
    match pick:
        case picks.Learn(taught):
            pass
        case picks.Tend(scar):
            (taught,) = scar.shifts
        case _:
            return 0.0
    stats, quests = picks.hero_of(table).stats, game_of(table).quests
    best = max(quests.values(), key=lambda used: fmean(stats[stat] for stat in (used[0], *used)))
    leads = 3 if taught == best[0] else 0
    return leads + 2 * (taught in best) + sum(taught in used for used in quests.values()) / 2


def _answer_wins(table: Table, answer: Answer) -> float:
    if aim := standing.undone_by(table, answer):
        return EDGES[aim.edge] if isinstance(aim, Errand) else _setback(table)
    if answer.gift:
        return _gift(table, answer.gift)
    if answer.friend:
        return _friend(table, len(fields.willing(table)))
    return interludes.renown_for(answer) * RENOWN


def _answer_costs(table: Table, answer: Answer) -> float:
    match answer.price if picks.price_of(table, answer) else None:
        case "gift":
            return _gift(table, told(table)[1].gifts[-1], held=1)
        case "friend":
            return _friend(table, len(fields.willing(table)) - 1)
        case "scar":
            return standing.LESSON * RENOWN
        case "renown":
            return RENOWN
    return 0.0


def _planned_pick(table: Table, open_now: Sequence[Pick]) -> Pick:
    def value(pick: Pick) -> float:
        match pick:
            case picks.Follow(lead):
                return (_figure(table, pick) + 0.15) * _worth(table, lead)  # Stunts add to it.
            case picks.GoIn(lead, friend) if friend:
                kept = _friend(table, len(told(table)[1].friends) - 1)
                alone = _figure(table, picks.GoIn(lead))
                if (1 - alone) * _worth(table, lead) < kept or friend != told(table)[1].friends[0]:
                    return -1.0
                return _figure(table, pick) * _worth(table, lead) - kept
            case picks.GoIn(lead) | picks.Gambit(lead):
                return _figure(table, pick) * _worth(table, lead)
            case picks.TurnAway():
                return -0.5
            case picks.Judge(spares):
                return FRIEND if spares else _setback(table) * bool(standing.setbacks(table))
            case picks.Respond(answer):
                works = float(picks.own_chance(table, pick))
                pays = 1 - works if answer.way else 1
                return works * _answer_wins(table, answer) - pays * _answer_costs(table, answer)
            case picks.Confront():
                return _figure(table, pick)
        return _lesson(table, pick)

    return max(open_now, key=value)


def _stake(table: Table, stake: Venture) -> float:
    if stake.gift:
        return _gift(table, stake.gift)
    if stake.friend:
        return _friend(table, len(told(table)[1].friends))
    return standing.DEED * RENOWN


def _win(option: Option) -> float:
    return option.course.prospect.win if option.course else 0.0


def _crowded(table: Table) -> bool:
    """Such figures are slow to work out, so the planner reads them less often."""
    return len(table.characters) > 2


def _in_the_finale(decision: Decision) -> Option | None:
    """There is nothing left to save for, so every gift is spent, and any wish."""
    table, open_now = decision.table, ploys.ploys(decision.table)
    one_too_many = len(standing.setbacks(table)) == standing.BEARS + 1
    for ploy in reversed(open_now):
        if one_too_many or ploy.number != ploys.STAKE:
            return Option(TryWritten(ploy.number), ploy.text)
    if wisher := ploys.last_wisher(table):
        return Option(
            game_commands(table).for_move(Move("wish", wisher, detail="blessing")), "wish"
        )
    if _crowded(table) and not decision.who:
        return None
    return max((option for option in decision.options if not option.ploy), key=_win)


def _planned_course(decision: Decision) -> Option | None:
    table, lead = decision.table, standing.lead_taken(decision.table)
    if lead is None:
        return _in_the_finale(decision)
    if _crowded(table) and table.round > 1 and not decision.who:
        return None
    foes = [who for who in table.characters if who.side != HEROES and who.status == "fighting"]
    hero, view = decision.who, view_of(table)
    fatal = max((view.mortal_danger(table, hero, foe) for foe in foes), default=0) if hero else 0

    def value(option: Option) -> float:
        course, ploy = option.course, option.ploy
        worth = _win(option) * _worth(table, lead)
        if option.words not in ("yield", "flee"):
            worth -= (1 - _win(option)) * float(fatal) * LIFE
        if course and course.opening and ploys.earns_renown(table, course.opening):
            return worth + float(course.opening.chance) * RENOWN
        if ploy and isinstance(ploy.what, Gift):
            return worth - _gift(table, ploy.what, held=1)
        if ploy and isinstance(ploy.what, Venture):
            return worth + float(ploy.chance) * _stake(table, ploy.what)
        return worth

    return max(decision.options, key=value)


def _straight_in(table: Table, open_now: Sequence[Pick]) -> Pick:
    return open_now[0] if isinstance(open_now[0], picks.GoIn) else _planned_pick(table, open_now)


def _biggest_pick(table: Table, open_now: Sequence[Pick]) -> Pick:
    if isinstance(open_now[0], picks.Respond):
        return max(open_now, key=lambda pick: picks.own_chance(table, pick))
    if isinstance(open_now[0], picks.Follow | picks.GoIn | picks.Confront):
        return max(open_now, key=lambda pick: _figure(table, pick))
    return _planned_pick(table, open_now)


PLAYERS = {
    "plans ahead": Player(_planned_pick, _planned_course),
    # This one follows the planner's leads and takes the planner's lessons.
    "presses on": Player(_straight_in, lambda _: None),
    "takes the biggest figure": Player(_biggest_pick, lambda each: max(each.options, key=_win)),
}
