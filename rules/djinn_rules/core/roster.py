"""Who is at the table: finding, naming, seating and clearing characters."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Protocol, TypeVar

from attrs import evolve

from djinn_rules.core.combatant import C, Combatant, in_places
from djinn_rules.core.facts import Edit
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, listing, quoted, way_out
from djinn_rules.core.table import HEROES, Table
from djinn_rules.core.values import (
    MOST_CHARACTERS,
    NAME_LETTERS,
    Temperament,
    fold,
    loosely,
    side_named,
    spell_out,
)

COMMON_KEYS = ("side", "hidden", "auto", "temperament", "alias")
PRIVATE_KEYS = ("about",)  # They can be typed like the others, and go in no bestiary.


class HasName(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=HasName)


def name_key(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().casefold())


def find(things: Iterable[N], name: str, what: str = "character") -> N:
    """Match a whole name or else a prefix that fits only one, each with accents or without."""
    known = list(things)
    for exactly, key in product((True, False), (name_key, loosely)):
        wanted = key(name)
        keyed = ((key(thing.name), thing) for thing in known if wanted)
        fits = [thing for k, thing in keyed if (k == wanted if exactly else k.startswith(wanted))]
        if len(fits) == 1:
            return fits[0]
        if fits:
            names = listing((thing.name for thing in fits), "or", most=6)
            hint = "Give more of the name, in double quotes."
            raise Refusal(f"{quoted(name)} could be {names}. {hint}")
    hint = way_out(name, (thing.name for thing in known))
    raise Refusal(f"There is no {what} called {quoted(name)}. {hint}")


def side_called(table: Table, name: str, on_bench_too: bool = False) -> str:
    """The side that `name` means, if any. A character's whole name comes before a side."""
    if any(name_key(who.name) == name_key(name) for who in table.everyone):
        return ""
    cast = table.everyone if on_bench_too else table.characters
    sides = {fold(who.side): who.side for who in cast}
    return sides.get(fold(name)) or sides.get(side_named(name), "")


def one_or_a_side(table: Table[C], name: str) -> list[C]:
    """A whole name comes before a side, and a side before the start of a name."""
    if side := side_called(table, name):
        return [who for who in table.characters if who.side == side]
    return [find(table.everyone, name, "character or side")]


def split_number(name: str) -> tuple[str, int]:
    """Split "Guard 3" into its name and its number, which is 0 if there is none."""
    found = re.fullmatch(r"(.*\S) ([0-9]{1,6})", name)
    return (found[1], int(found[2])) if found else (name, 0)


def with_number(name: str, number: int) -> str:
    """The name is cut short where the number would take it past the limit."""
    return f"{name[: NAME_LETTERS - len(str(number)) - 1].rstrip()} {number}"


def free_name(table: Table, name: str, always_number: bool = False) -> str:
    """`name`, or `name` with a number that this encounter has not seen."""
    taken = {name_key(who.name) for who in table.everyone}
    if not always_number and name_key(name) not in taken and name_key(name) not in table.numbered:
        return name
    base = name if always_number else split_number(name)[0]
    key = name_key(base)
    seen = [number or 1 for stem, number in map(split_number, taken) if stem == key]
    number = max([table.numbered.get(key, 0), *seen])
    while True:
        number += 1
        numbered = with_number(base, number)
        if name_key(numbered) not in taken:
            return numbered


def retire_number(play: Play, name: str) -> None:
    base, number = split_number(name)
    if number > play.table.numbered.get(name_key(base), 0):
        play.table = evolve(play.table, numbered={**play.table.numbered, name_key(base): number})


def seat(play: Play, who: C, always_number: bool = False) -> C:
    table = play.table
    if len(table.everyone) >= MOST_CHARACTERS:
        raise Refusal(f"A table holds {MOST_CHARACTERS} characters at most. Remove some first.")
    name = free_name(table, who.name, always_number)
    if name != who.name:
        retire_number(play, name)
        if who.side == HEROES and not always_number:
            play.say("warning", text=f"There is already a {who.name}, so this one is {name}.")
    who = evolve(who, id=play.new_id(who), name=name, side=who.own_side or who.side)
    # A copy has no past.
    who = evolve(who, seen_as="", benched=False, recurring=False, watching=False, own_side="")
    who = evolve(who, on_stage=False)
    play.table = evolve(play.table, everyone=(*table.characters, who, *table.bench))
    play.say("add", who, text=who.side)
    return who


def _move(play: Play, who: Combatant) -> None:
    """Put `who` last among those at the table, or last on the bench if they are `benched`."""
    drop_targets(play, who)
    others = (other for other in play.table.everyone if other.id != who.id)
    play.table = evolve(play.table, everyone=in_places((*others, who)))


def unseat(play: Play, who: Combatant) -> None:
    drop_targets(play, who)
    others = tuple(other for other in play.table.everyone if other.id != who.id)
    play.table = evolve(play.table, everyone=others)
    retire_number(play, who.name)
    play.say("remove", who)


def to_bench(play: Play, who: Combatant) -> None:
    """Take `who` out of the encounter, and keep them in the story (B5)."""
    if play.table.benched(who):
        raise Refusal(f"{who.name} is already on the bench.")
    _move(play, evolve(who, benched=True, target=None))
    play.say("bench", who)


def from_bench(play: Play, *cast: Combatant) -> None:
    for who in cast:
        if not play.table.benched(who):
            raise Refusal(f"{who.name} is not on the bench.")
        _move(play, evolve(who, benched=False, watching=False))
        play.say("enter", who, text=who.side)


def write_about(play: Play, who: Combatant, text: str) -> None:
    """Replace the Sultan's private note on `who`."""
    if not text and not who.about:
        raise Refusal(f"There is no note on {who.name} to clear. Type one after the name.")
    play.put(evolve(who, about=text))
    play.say("about", who, text=text, outcome="" if text else "struck", secret=True)


def drop_targets(play: Play, who: Combatant) -> None:
    """Nobody stays locked with one who has left the fight, in either game (S14)."""
    for other in play.table.characters:
        if other.id == who.id or other.target == who.id:
            play.put(evolve(play.now(other), target=None))


def correct(play: Play, who: C, after: C, typed: Sequence[str]) -> C:
    """Apply the Sultan's correction, and log the fields that were `typed` and any new status."""
    if not typed:
        raise Refusal(f"Say what to set, such as: set {quoted(who.name)} side=heroes.")
    if "name" in typed:
        others = (c for c in play.table.everyone if c.id != who.id)
        if any(name_key(other.name) == name_key(after.name) for other in others):
            raise Refusal(f"There is already a {after.name}. Choose another name.", "name")
        retire_number(play, who.name)
    if "alias" in typed:
        after = evolve(after, seen_as="")  # The players are introduced to them afresh.
    if "side" in typed:
        after = evolve(after, own_side="")
    keys = list(typed)
    if after.status != who.status and "status" not in keys:
        keys.append("status")
    play.say("set", who, edits=edits(who, after, keys))
    return play.put(after)


def edits(
    before: Combatant, after: Combatant, keys: Iterable[str], longest: int | None = None
) -> list[Edit]:
    """How those fields have changed, for the log."""

    def shown(value: object) -> str:
        if isinstance(value, tuple):
            return ", ".join(item.name for item in value)[:longest] or "none"
        return spell_out(value)[:longest] or "none"

    return [Edit(key, shown(getattr(before, key)), shown(getattr(after, key))) for key in keys]


def need_two(one: Combatant, other: Combatant) -> None:
    if one.id == other.id:
        raise Refusal(f"{one.name} cannot be on both ends of that. Name someone else.")


def come_back(play: Play, who: C) -> C:
    play.need_encounter()
    if who.status not in ("away", "yielded"):
        raise Refusal(f"{who.name} is {who.status}. Only one who fled or yielded can return.")
    play.say("return", who)
    return play.put(evolve(play.now(who), status="fighting"))


def hand_over(play: Play, cast: Iterable[Combatant], temperament: Temperament | None) -> None:
    for who in cast:
        handed = play.put(
            evolve(play.now(who), auto=True, temperament=temperament or who.temperament)
        )
        play.say("hand", handed, text=handed.temperament)


def take_back(play: Play, cast: Iterable[Combatant]) -> None:
    for who in cast:
        play.say("take-back", play.put(evolve(play.now(who), auto=False)))


def strangers(table: Table, **ids: int | None) -> Iterator[str]:
    """A fault for each of the table's keys that points to nobody."""
    for key, named in ids.items():
        if named is not None and named not in table.by_id:
            yield f"{key}: nobody has the id {named}. Use a character's id, or null."
