"""What one hero's phone is given beyond the players' view: their sheet, and the die they owe."""

from attrs import frozen

from djinn_rules.core.table import HEROES, STANDING, Combatant, Table
from djinn_rules.secrets import FURTIVE
from djinn_tui.session.session import Session
from djinn_tui.text import sheets, spans
from djinn_tui.text.games import view_of
from djinn_tui.text.projection import UNSEEN

# By verb. A command that is not here is only "a roll", so a new one gives nothing away.
PURPOSES = {
    "start": "Initiative",
    "attack": "{who} attacks {foe}",
    "chase": "{who} gives chase",
    "flee": "{who} flees",
    "scratch": "{who} is defeated",
    "test": "{who} is put to the test",
    "contest": "{who} against {foe}",
    "stunt": "{who} tries a stunt on {foe}",
    "wish": "{who} makes a wish",
    "cast": "{who} casts a spell",
    "study": "{who} studies {foe}",
    "hide": "{who} hides",
    "sneak": "{who} sneaks up on {foe}",
    "lie": "{who} spins {foe} a tale",
}
ANY_PURPOSE = "The Sultan calls for a roll"


@frozen
class Sheet:
    kind: str
    stats: list[tuple[str, str]]
    gear: list[str]
    conditions: list[str]


@frozen
class DieRequest:
    purpose: str
    die: str  # Such as "lower die for Skill".
    colour: str
    lower: bool  # Two dice are thrown, and the lower counts.
    nth: int  # Its place among the dice of the step.


def sheet(table: Table, who: Combatant) -> Sheet:
    view = view_of(table)
    return Sheet(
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
    owed = session.roll.owed
    if not owed or session.run or not (session.waiting or session.table.running):
        return None
    return owed.who if owed.who.side == HEROES and not owed.who.hidden else None


def _purpose(session: Session, public: Table) -> str:
    command = session.next.rolls_like if session.on_course else session.waiting
    if command is None or command.verb not in PURPOSES:
        return ANY_PURPOSE
    who, foe = (
        public.by_id.get(named.id) if isinstance(named, Combatant) else None
        for named in map(command.arguments.get, ("who", "foe"))
    )
    if command.verb in FURTIVE and not (who and who.side == HEROES):
        return ANY_PURPOSE
    foe_name = foe.name if foe else UNSEEN if command.arguments.get("foe") else ""
    if who and not session.waiting and not (foe and who.target == foe.id):
        # The app suggests the easiest target, and which that is tells of their numbers.
        others = [c for c in public.characters if c.side != who.side and c.status in STANDING]
        foe_name = foe_name if others == [foe] else ""
    name = who.name if who else UNSEEN.capitalize()
    return PURPOSES[command.verb].format(who=name, foe=foe_name).rstrip()


def ask(session: Session, public: Table, who: Combatant) -> DieRequest:
    """The die that the awaited hero owes."""
    die, owed = session.roll.roll.removeprefix(f"{who.name}'s "), session.roll.owed
    return DieRequest(
        purpose=_purpose(session, public),
        die=die,
        colour="red" if die.startswith("red") else "white",
        lower=owed is not None and owed.need.throw == "low",
        nth=len(session.typed) + 1,
    )
