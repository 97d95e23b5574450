"""What a table must satisfy beyond its fields' own ranges. People edit saves by hand."""

from collections.abc import Iterator
from typing import Any

from djinn_rules.games import game_of
from djinn_rules.play import Play
from djinn_rules.refusal import Refusal, quoted
from djinn_rules.roster import free_name, name_key
from djinn_rules.table import Table
from djinn_rules.values import MOST_CHARACTERS


def _faults(table: Table[Any]) -> Iterator[str]:
    if len(table.characters) > MOST_CHARACTERS:
        yield f"characters: there are {len(table.characters)}, and {MOST_CHARACTERS} is the most."
    names: set[str] = set()
    for who in table.characters:
        place = f"characters > {quoted(who.name)}"
        if table.by_id[who.id] is not who or not who.id:
            yield f"{place}: the id {who.id} is not theirs alone. Give each a number from 1 up."
        if name_key(who.name) in names:
            yield f"{place}: two characters have that name. Rename one."
        names.add(name_key(who.name))
        if who.target is not None and (who.target == who.id or who.target not in table.by_id):
            yield f"{place} > target: nobody else has the id {who.target}. Use an id, or null."
        if table.game == "djinn" and (who.kind == "djinn") != (who.wish > 0):
            yield f"{place} > wish: a Djinn has Wish from 1 to 5, and nobody else has any."
        for held in who.conditions:
            for stat in held.shifts.keys() - game_of(table).stats:
                yield f"{place} > conditions: there is no {quoted(stat)} to shift."
    for key in ("turn", "wish_token", "victor"):
        if (named := getattr(table, key, None)) is not None and named not in table.by_id:
            yield f"{key}: nobody has the id {named}. Use a character's id, or null."


def checked(table: Table[Any]) -> Table[Any]:
    for fault in _faults(table):
        raise Refusal(f"at table > {fault}")
    return mended(table)


def mended(table: Table[Any]) -> Table[Any]:
    """Settle what follows from a hand edit, or from undoing past one."""
    play, names = Play(table), set[str]()
    for who in table.characters:
        name = free_name(play.table, who.name) if name_key(who.name) in names else who.name
        names.add(name_key(name))
        foe = table.by_id.get(who.target)
        held = foe and who.status == "fighting" and foe.status in ("fighting", "yielded")
        play.change(who, name=name, side=who.side.lower(), target=who.target if held else None)
    sound: Table[Any] = game_of(table).mended(play.table)
    return sound
