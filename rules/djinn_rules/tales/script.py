"""Reading a script: which choices are open, and what a writer has got wrong."""

from collections.abc import Collection, Iterable, Iterator
from typing import get_args

from djinn_rules.core.refusal import quoted, way_out
from djinn_rules.core.table import Quest
from djinn_rules.core.tale import Choice, Ending, Outcome, Scene, Script, Tale, Way
from djinn_rules.games import GAMES

ENDINGS: tuple[Ending, ...] = get_args(Ending)
SORTS: dict[Way, Quest] = {"fight": "battle", "riddle": "riddle", "race": "race"}
FEWEST, MOST = 2, 4  # Choices on offer.


def spared(key: str) -> str:
    return f"spared {key}"


def slain(key: str) -> str:
    return f"slain {key}"


def is_open(choice: Choice, holds: Collection[str]) -> bool:
    closing = (*choice.unless, slain(choice.foe))
    return all(mark in holds for mark in choice.needs) and not any(m in holds for m in closing)


def outcomes(choice: Choice) -> dict[str, Outcome]:
    return {"win": choice.win} | ({"lose": choice.lose} if choice.lose else {})


def _unknown(place: str, what: str, keys: Iterable[str], known: Collection[str]) -> Iterator[str]:
    for key in keys:
        if key not in known:
            yield f"{place}: there is no {what} {quoted(key)}. {way_out(key, known)}"


def _marks(script: Script) -> list[str]:
    return [*script.things, *map(spared, script.cast), *map(slain, script.cast)]


def faults(script: Script) -> Iterator[str]:
    """Each with its place. A script with none always ends, and never leaves the player stuck."""
    yield from _unknown("games", "game", script.games, GAMES)
    yield from _unknown("adversary", "one in the cast called", [script.adversary], script.cast)
    if not script.games:
        yield "games: name at least one game."
    if not script.scenes:
        yield "scenes: a tale needs at least one scene."
    for ending in ENDINGS:
        if ending not in script.endings:
            yield f'endings: the key "{ending}" is missing.'
        if ending in script.scenes:
            yield f"scenes > {ending}: that is the name of an ending. Choose another."
    if len({person.name.casefold() for person in script.cast.values()}) < len(script.cast):
        yield "cast: two have the same name. Rename one."
    things = {f"things > {key}": thing for key, thing in script.things.items()}
    for game in (GAMES[name] for name in script.games if name in GAMES):
        for place, thing in (things | {"prize": script.prize}).items():
            yield from _unknown(place, game.stat_word, thing.shifts | thing.adversary, game.stats)
    keys, mortal = list(script.scenes), set[str]()
    for at, (key, scene) in enumerate(script.scenes.items()):
        yield from _in_scene(script, f"scenes > {key}", scene, [*keys[at + 1 :], *ENDINGS], mortal)
        mortal |= {choice.foe for choice in scene.choices if choice.way == "fight"}


def _in_scene(
    script: Script, place: str, scene: Scene, onward: list[str], mortal: set[str]
) -> Iterator[str]:
    yield from _unknown(f"{place} > meets", "one in the cast called", scene.meets, script.cast)
    yield from _unknown(f"{place} > echoes", "thing", scene.echoes, _marks(script))
    yield from _unknown(f"{place} > to", "later scene or ending", filter(None, [scene.to]), onward)
    for number, choice in enumerate(scene.choices, 1):
        within = f"{place} > choices > item {number}"
        yield from _in_choice(script, within, choice)
        for name, outcome in outcomes(choice).items():
            where = f"{within} > {name}"
            yield from _unknown(where, "thing", outcome.gain + outcome.drop, script.things)
            if outcome.to:
                yield from _unknown(f"{where} > to", "later scene or ending", [outcome.to], onward)
            elif not scene.to:
                yield f'{where}: it leads nowhere. Give it, or its scene, a "to".'
    plain = (c for c in scene.choices if not c.needs and not c.unless and c.way != "wish")
    if sum(choice.foe not in mortal for choice in plain) < FEWEST:
        yield (
            f"{place}: {FEWEST} choices must always be open, with no needs, no unless, no wish "
            "and no foe who may be dead."
        )


def _in_choice(script: Script, place: str, choice: Choice) -> Iterator[str]:
    yield from _unknown(place, "thing", choice.needs + choice.unless, _marks(script))
    if choice.way == "road" and choice.lose:
        yield f'{place}: a road cannot be lost. Take out "lose".'
    if choice.way != "road" and not choice.lose:
        yield f'{place}: the key "lose" is missing.'
    if choice.way == "fight" and not choice.foe:
        yield f'{place}: the key "foe" is missing.'
    if choice.foe:
        fighters = [key for key, person in script.cast.items() if person.like]
        yield from _unknown(f"{place} > foe", 'one with a "like" called', [choice.foe], fighters)
        if choice.way not in SORTS:
            yield f"{place} > foe: only a fight, a riddle or a race has a foe."


def faults_at(script: Script | None, tale: Tale) -> Iterator[str]:
    """What a hand edit of a save has done to the tale in it."""
    if script is None:
        yield "tale: its script is missing. Take out the tale too."
        return
    yield from (f"script > {fault}" for fault in faults(script))
    yield from _unknown("tale > scene", "scene", [tale.scene], script.scenes)
    if tale.fight is not None and tale.scene in script.scenes:
        fights = [at for at, choice in enumerate(script.scenes[tale.scene].choices) if choice.foe]
        if tale.fight not in fights:
            yield "tale > fight: the scene has no such fight. Take out the key."
