"""Who is on stage. A Sultan sets a scene before the players look, so a foe begins backstage."""

from collections.abc import Iterable

from attrs import evolve

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.facts import Fact
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import T, Table


def in_sight(table: Table, who: Combatant) -> bool:
    """Whether the players can see `who` now."""
    return not (who.hidden or who.benched) and (table.running or who.on_stage or who.is_hero)


def waiting(table: Table) -> list[Combatant]:
    """The foes whom the players will see when the encounter starts."""
    return [who for who in table.characters if not who.hidden and not in_sight(table, who)]


def _called_on(table: Table, facts: Iterable[Fact]) -> set[int]:
    """The ids of those who are revealed, or take part in a roll that the players may watch."""
    found: set[int] = set()
    for fact in facts:
        doer = table.by_id.get(fact.who_id)
        unseen = fact.secret or (fact.meaning.furtive and not (doer and doer.is_hero))
        if fact.event == "reveal" or (fact.rolls and fact.meaning.public and not unseen):
            found |= {fact.who_id, fact.whom_id}
    return found


def _placed(who: Combatant, called: bool, between_fights: bool) -> Combatant:
    if who.benched:
        leaves = who.on_stage and not (who.is_hero or who.watching)
        return evolve(who, on_stage=False) if leaves else who
    if who.on_stage:
        return who
    if who.seen_as and between_fights and not who.recurring:
        who = evolve(who, seen_as="")  # Format 3 fixed a name as soon as it was typed.
    return evolve(who, on_stage=True) if called and not who.hidden else who


def staged(before: Table, facts: Iterable[Fact], table: T) -> T:
    """The table after a step, with all on stage whom that step has brought there."""
    between_fights = not before.running
    called = () if table.running else _called_on(table, facts)
    cast = tuple(
        _placed(who, table.running or who.id in called, between_fights) for who in table.everyone
    )
    if all(new is old for new, old in zip(cast, table.everyone, strict=True)):
        return table
    unmet = between_fights and not any(who.on_stage and who.seen_as for who in table.everyone)
    return evolve(table, everyone=cast, numbers_seen={} if unmet else table.numbers_seen)


def reveal(play: Play, cast: Iterable[Combatant]) -> None:
    """Show the players those who are hidden or backstage."""
    for who in cast:
        if play.table.benched(who):
            raise Refusal(f"{who.name} is on the bench. Bring them on with enter.")
        if in_sight(play.table, who):
            raise Refusal(f"The players can see {who.name} already.")
        play.say("reveal", play.put(evolve(who, hidden=False)), text=who.side)
