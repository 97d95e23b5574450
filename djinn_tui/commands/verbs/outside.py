"""What a command reads from files. Its step keeps a copy, so playing it again reads none."""

from collections.abc import Callable, Iterable
from itertools import chain, repeat
from typing import TypeVar

import attrs

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Prepared
from djinn_rules.core.play import Play
from djinn_rules.core.spell import Grimoire, Spell
from djinn_rules.core.table import Table
from djinn_rules.core.values import fold, read_word
from djinn_rules.games import game_of
from djinn_saves.converter import Json, read, write
from djinn_saves.format import layout
from djinn_saves.rosters.files import ImportedCast
from djinn_tui.library import grimoire
from djinn_tui.library.bestiary import bestiary

V = TypeVar("V")


def taken(play: Play, source: str, model: type[V], fetch: Callable[[], V]) -> V:
    """What the step took from `source`, or else what `fetch` finds there now."""
    copies = play.outside.taken
    if source not in copies:
        copies[source] = write(fetch())
    return read(copies[source], model, f"history > taken > {source}")


def beast(play: Play, entry: str, what: str, besides: Iterable[str] = ()) -> Combatant:
    """A bestiary entry. A refusal calls it `what`, and suggests the words `besides` too."""
    game = game_of(play.table)

    def fetch() -> Combatant:
        beasts = bestiary(game)
        return beasts[read_word(entry, [*besides, *beasts], what)].who

    return taken(play, f"bestiary {fold(entry)}", game.character, fetch)


def spells(play: Play) -> Grimoire:
    def spell(name: str) -> Spell:
        return taken(play, f"grimoire {fold(name)}", Spell, lambda: grimoire.spell(name))

    return spell


def arrivals(
    play: Play, fetch: Callable[[], ImportedCast]
) -> tuple[list[tuple[Combatant, int]], tuple[str, ...]]:
    """The characters in an imported file, how many there are of each, and any warnings."""
    copies, model = play.outside.taken, game_of(play.table).character
    if "roster" not in copies:
        cast = fetch()
        found, warnings = cast.arrivals, cast.warnings
        if cast.prepared:
            copies["prepared"] = list(map(write, cast.prepared))
        copies |= {"roster": [write(each.who) for each in found], "warnings": warnings}
        if any(each.number > 1 for each in found):
            copies["counts"] = [each.number for each in found]
    place = "history > taken"
    arriving = [read(who, model, place) for who in read(copies["roster"], tuple[Json, ...], place)]
    counts = chain(read(copies.get("counts", []), tuple[int, ...], place), repeat(1))
    told = read(copies.get("warnings", []), tuple[str, ...], place)
    return list(zip(arriving, counts, strict=False)), told


def plans(play: Play) -> tuple[Prepared, ...]:
    """The prepared encounters that came with the `arrivals`, if those were from a save."""
    hint = layout.for_game(attrs.fields(Table).prepared.type, game_of(play.table).character)
    found: tuple[Prepared, ...] = read(
        play.outside.taken.get("prepared", []), hint, "history > taken"
    )
    return found
