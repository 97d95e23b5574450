"""What a command reads from files. Its step keeps a copy, so playing it again reads none."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from djinn_rules.core.play import Play
from djinn_rules.core.spell import Grimoire, Spell
from djinn_rules.core.table import Combatant
from djinn_rules.core.values import fold, read_word
from djinn_rules.games import game_of
from djinn_saves.converter import Json, read, write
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
    play: Play, fetch: Callable[[], tuple[list[Combatant], list[str]]]
) -> tuple[list[Combatant], tuple[str, ...]]:
    """The characters in an imported file, and the warnings about it."""
    copies, model = play.outside.taken, game_of(play.table).character
    if "roster" not in copies:
        cast, warnings = fetch()
        copies |= {"roster": list(map(write, cast)), "warnings": warnings}
    place = "history > taken"
    cast = [read(who, model, place) for who in read(copies["roster"], tuple[Json, ...], place)]
    return cast, read(copies.get("warnings", []), tuple[str, ...], place)
