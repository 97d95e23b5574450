"""What a table must satisfy beyond its fields' own ranges. People edit saves by hand."""

from collections.abc import Iterator

from attrs import evolve

from djinn_rules.core.combatant import in_places
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.roster import free_name, name_key
from djinn_rules.core.table import Table
from djinn_rules.core.values import MOST_CHARACTERS
from djinn_rules.games import game_of
from djinn_rules.sagas.faults import saga_faults
from djinn_rules.tales.faults import faults_at
from djinn_rules.tales.state import tales_of


def _faults(table: Table) -> Iterator[str]:
    if len(table.everyone) > MOST_CHARACTERS:
        yield f"characters: there are {len(table.everyone)}, and {MOST_CHARACTERS} is the most."
    names: set[str] = set()
    for who in table.everyone:
        place = f"{'bench' if table.benched(who) else 'characters'} > {quoted(who.name)}"
        if table.by_id[who.id] is not who or not who.id:
            yield f"{place}: the id {who.id} is not theirs alone. Give each a number from 1 up."
        if name_key(who.name) in names:
            yield f"{place}: two characters have that name. Rename one."
        names.add(name_key(who.name))
        if who.target is not None and (who.target == who.id or who.target not in table.by_id):
            yield f"{place} > target: nobody else has the id {who.target}. Use an id, or null."
        for held in who.conditions:
            for stat in held.shifts.keys() - set(game_of(table).stats):
                yield f"{place} > conditions: there is no {quoted(stat)} to shift."
    yield from game_of(table).soundness.faults(table)
    if tale := tales_of(table).tale:
        yield from faults_at(tales_of(table).script, tale)
    yield from saga_faults(table)


def checked(table: Table) -> Table:
    for fault in _faults(table):
        raise Refusal(f"at table > {fault}")
    return mended(table)


def mended(table: Table) -> Table:
    """Settle what follows from a hand edit, or from undoing past one."""
    play, names = Play(evolve(table, everyone=in_places(table.everyone))), set[str]()
    for who in table.everyone:
        name = free_name(play.table, who.name) if name_key(who.name) in names else who.name
        names.add(name_key(name))
        foe = table.by_id.get(who.target)
        held = foe and who.status == "fighting" and foe.status in ("fighting", "yielded")
        held = held and foe and not table.benched(who) and not table.benched(foe)
        play.put(
            evolve(
                play.now(who), name=name, side=who.side.lower(), target=who.target if held else None
            )
        )
    return game_of(table).soundness.mended(play.table)
