"""Format 3 fixed a foe's public name as it was typed, and so kept a slip that was put right.

Such a foe gets the name that they had when they came on stage, in the table and in every step.
"""

from typing import NamedTuple

from attrs import evolve

from djinn_saves.converter import Json
from djinn_saves.format.history import Step, Steps
from djinn_saves.format.save import Save


class Slip(NamedTuple):
    typed: str
    meant: str


def _slips(history: Steps) -> dict[int, Slip]:
    slips: dict[int, Slip] = {}
    backstage: set[int] = set()
    for step in history.told_with(b'"round":0,', b'"enter"'):
        for fact in step.facts:
            who, name = fact.who_id, fact.edited("name")
            if step.round or fact.rolls or fact.event == "cast-list":
                backstage -= {who, fact.whom_id}
            elif fact.event == "add":
                backstage.add(who)
            elif name and who in backstage:
                slips[who] = Slip(slips[who].typed if who in slips else name.old, name.new)
    return slips


def _fields(fields: dict[str, Json], slip: Slip | None) -> dict[str, Json]:
    slipped = slip is not None and fields.get("seen_as") == slip.typed
    return fields | {"seen_as": slip.meant} if slip and slipped else fields


def _step(step: Step, slips: dict[int, Slip]) -> Step:
    by_key = {str(number): slip for number, slip in slips.items()}
    edits = {key: _fields(own, by_key.get(key)) for key, own in step.changes.characters.items()}
    insert = tuple(
        (at, _fields(who, by_key.get(str(who.get("id"))))) for at, who in step.changes.insert
    )
    changes = evolve(step.changes, characters=edits, insert=insert)
    return evolve(step, changes=changes, retold=tuple(_step(each, slips) for each in step.retold))


def put_right(save: Save) -> None:
    slips = _slips(save.history) if b'"field":"name"' in save.history.block else {}
    if not slips:
        return
    cast = tuple(
        evolve(who, seen_as=slip.meant)
        if (slip := slips.get(who.id)) and who.seen_as == slip.typed
        else who
        for who in save.table.everyone
    )
    save.table = evolve(save.table, everyone=cast)
    save.history, save.future = (
        steps.rewritten(b'"seen_as"', lambda step: _step(step, slips))
        for steps in (save.history, save.future)
    )
