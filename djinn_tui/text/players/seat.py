"""What one hero's phone is given beyond the players' view: their sheet, and the die they owe."""

from collections.abc import Sequence

from attrs import evolve, frozen

from djinn_rules.core import backstage
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.dice import DieColour, Owed
from djinn_rules.core.events import MEANINGS
from djinn_rules.core.play import Play
from djinn_rules.core.table import Table, replaced
from djinn_rules.sagas import ploys
from djinn_rules.secrets import in_public
from djinn_rules.tales import stunts
from djinn_tui.commands.language.command import ANY_TEST, Command
from djinn_tui.commands.verbs.tales import Choose, TryWritten
from djinn_tui.session.session import Session
from djinn_tui.session.waits import Die
from djinn_tui.text.games.game_view import wear_in_words
from djinn_tui.text.games.views import view_of
from djinn_tui.text.markup import spans
from djinn_tui.text.panels import sheets
from djinn_tui.text.players.projection import UNSEEN

STAT_ARGUMENTS = ("stat", "element", "against")
FURTIVE = {event for event, meaning in MEANINGS.items() if meaning.furtive}


@frozen
class HeroSheet:
    kind: str
    stats: list[tuple[str, str]]
    gear: list[str]
    conditions: list[str]


@frozen
class DieRequest:
    purpose: str
    die: str  # Such as "lower die for Skill".
    need: str  # What it must do, in a sentence.
    colour: DieColour
    lower: bool  # Two dice are thrown, and the lower counts.
    nth: int  # Its place among the dice of the step.


def sheet(table: Table, who: Combatant) -> HeroSheet:
    view = view_of(table)
    return HeroSheet(
        kind=who.kind,
        stats=[
            (view.stat_name(who.kind, stat), spans.plain(view.stat_line(table, who, stat, None)))
            for stat in who.stats
        ],
        gear=view.gear(who),
        conditions=[sheets.condition_in_words(table, held) for held in who.conditions],
    )


def awaited(session: Session) -> Combatant | None:
    """The hero whose die the table waits for.

    Between encounters it waits only for a roll that the Sultan has begun. Otherwise a phone could
    start a fight that is still being laid out, and would learn of an ambush.
    """
    owed = session.die.owed if session.die and session.called else None
    return owed.who if owed and owed.who.is_hero and not owed.who.hidden else None


def _called(public: Table, who: Combatant) -> str:
    return public.by_id[who.id].name if who.id in public.by_id else UNSEEN


def _is_furtive(deed: Command) -> bool:
    """Whether even to name the deed would give it away, as with a foe's lie."""
    doer = deed.arguments.get("who")
    return deed.verb in FURTIVE and not (isinstance(doer, Combatant) and doer.is_hero)


def _written(deed: Choose | TryWritten, name: str, table: Table, choices: Sequence[str]) -> str:
    """A tale's choice or a written stunt, in its own words if the players have read them."""
    if isinstance(deed, Choose):
        what, worded = f"{name} makes the attempt", dict(enumerate(choices, 1))
    else:
        numbers = [each.number for each in stunts.openings(table)]
        numbers += [each.number for each in ploys.ploys(table)]
        what, worded = f"{name} tries a stunt", dict(zip(numbers, choices, strict=False))
    return f"{what}: {worded[deed.number]}" if deed.number in worded else what


def _purpose(deed: Command, owed: Owed, table: Table, public: Table, choices: Sequence[str]) -> str:
    name, need = _called(public, owed.who), owed.need
    if need.goal == "initiative":
        return "Initiative"
    if isinstance(deed, Choose | TryWritten):
        return _written(deed, name, table, choices)
    if _is_furtive(deed) or deed.seat_prompt == ANY_TEST:
        return ANY_TEST.format(who=name, stat=need.stat.title())
    cast = deed.arguments | {"thrower": owed.who, "rival": need.foe}
    words = {
        key: _called(public, value) if isinstance(value, Combatant) else str(value)
        for key, value in cast.items()
    }
    for key in words.keys() & STAT_ARGUMENTS:
        words[key] = words[key].title()
    purpose = deed.seat_prompt_for(Play(table), owed).format(**words)
    return purpose[0].upper() + purpose[1:] if purpose.startswith(UNSEEN) else purpose


def _need(deed: Command, owed: Owed, public: Table) -> str:
    """What the die must do. A hero's own numbers are given, and a foe's are only named."""
    need, stat = owed.need, owed.need.stat.title()
    foe = need.foe if need.foe and not _is_furtive(deed) else None
    theirs = f"{_called(public, foe)}'s" if foe else "the other side's"
    match need.goal:
        case "under":
            return f"It must come under your {stat} {need.number}."
        case "up-to":
            return f"It must come at or under your {stat} {need.number}."
        case "above" if need.foe is None or need.foe.id == owed.who.id:
            return f"It must come above your {stat} {need.number}."
        case "above":
            number = f" {need.number}" if foe and foe.is_hero and not foe.hidden else ""
            return f"It must come above {theirs} {stat}{number}."
        case "reach":
            return f"With your {stat} {need.adds} added, it must reach {need.number}."
        case "outdo":
            against = (need.foe_stat or need.stat).title() if foe else "own"
            return f"With your {stat} {need.adds} added, it must beat {theirs} {against} roll."
        case "initiative":
            return f"Your {stat} {need.adds} is added, and the highest goes first."
        case "defeat":
            return f"With your {stat} {need.adds} added, 7 or more lets you choose the fate."


def ask(die: Die, table: Table, public: Table, choices: Sequence[str] = ()) -> DieRequest:
    """The die that the awaited hero owes. `choices` are those that the players can read."""
    owed, deed = die.owed, die.deed.spelled_out(Play(table))
    assert owed, "Only a character's die is asked of a seat."
    foe = table.by_id.get(owed.need.foe.id) if owed.need.foe else None
    if foe and foe in backstage.waiting(table):  # This roll brings them on stage.
        cast = replaced(table.everyone, foe, evolve(foe, on_stage=True))
        public = in_public(evolve(table, everyone=cast))
    worn = f" That counts {wear_in_words(owed.need.wear)}." if owed.need.wear else ""
    return DieRequest(
        purpose=_purpose(deed, owed, table, public, choices),
        die=owed.die,
        need=_need(deed, owed, public) + worn,
        colour=owed.colour,
        lower=owed.need.throw == "low",
        nth=len(die.typed) + 1,
    )


def die_called(owed: Owed, face: str) -> str:
    """Such as "red 3", or "3 for Skill" in a game whose dice have no colours."""
    if owed.need.goal in ("under", "up-to", "above", "initiative"):
        return f"{owed.colour} {face}"
    return (
        f"{face} for {'the defeat table' if owed.need.goal == 'defeat' else owed.need.stat.title()}"
    )
