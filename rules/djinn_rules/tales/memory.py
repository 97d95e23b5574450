"""What outlasts a tale: how often it was told, its dead, its prize, and the journal's lists."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar, cast

import attrs
from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.table import Table
from djinn_rules.core.tale import Ending, Person, Script
from djinn_rules.core.values import with_fields
from djinn_rules.solo import lists
from djinn_rules.tales.marks import KEPT
from djinn_rules.tales.script import ENDINGS
from djinn_rules.tales.stage import heroes_of

V = TypeVar("V")

TOLD = "tale "
WORDED = {"text", "about", "recall", "opening", "goal", "endings", "echoes", "name", "title"}
NESTED = {"cast", "scenes", "things", "prize", "choices", "win", "lose"}


def _counted(play: Play, what: str) -> None:
    drawn = play.table.drawn
    play.table = evolve(play.table, drawn=drawn | {what: drawn.get(what, 0) + 1})


def times_told(table: Table, script: Script) -> int:
    return table.drawn.get(TOLD + script.title, 0)


def tell_once_more(play: Play, script: Script) -> None:
    _counted(play, TOLD + script.title)


def heard(tables: Iterable[Table]) -> dict[str, int]:
    """For a new game, so that it does not open with a tale that its player has just had."""
    counts = Counter[str]()
    for table in tables:
        counts |= Counter({key: n for key, n in table.drawn.items() if key.startswith(TOLD)})
    return dict(counts)


def remember_ending(play: Play, script: Script, ending: Ending) -> None:
    _counted(play, f"{ending} of {script.title}")


def endings_seen(table: Table, script: Script) -> list[Ending]:
    return [ending for ending in ENDINGS if f"{ending} of {script.title}" in table.drawn]


def least_told(table: Table, scripts: Sequence[Script], rng: Random) -> Script:
    return min(rng.sample(scripts, len(scripts)), key=lambda script: times_told(table, script))


def bury(play: Play, script: Script, key: str) -> None:
    _counted(play, f"slain {key} of {script.title}")


def _heir(who: Person, deaths: int) -> str:
    if deaths <= len(who.heirs):
        return who.heirs[deaths - 1]
    later = deaths - len(who.heirs)
    return f"{who.name} the Younger {later}" if later > 1 else f"{who.name} the Younger"


def _reworded(value: V, reword: Callable[[str], str]) -> V:
    """Every word that the player reads, and none of the keys that hold a script together."""
    new: object = value
    if isinstance(value, str):
        new = reword(value)
    elif isinstance(value, tuple):
        new = tuple(_reworded(item, reword) for item in value)
    elif isinstance(value, dict):
        new = {key: _reworded(item, reword) for key, item in value.items()}
    elif attrs.has(type(value)):
        keys = (key for key in WORDED | NESTED if hasattr(value, key))
        new = with_fields(value, {key: _reworded(getattr(value, key), reword) for key in keys})
    return cast(V, new)


def recast(table: Table, script: Script) -> Script:
    """The slain stay dead, so in a later telling another has their part."""
    deaths = (
        (who, table.drawn.get(f"slain {k} of {script.title}")) for k, who in script.cast.items()
    )
    heirs = {who.name: _heir(who, count) for who, count in deaths if count}
    if not heirs:
        return script
    # The living are matched too, so that "Ali" is left alone within "Umm Ali".
    names = sorted((who.name for who in script.cast.values()), key=len, reverse=True)
    named = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, names))})(?![\w\]-])")
    retold = _reworded(script, lambda text: named.sub(lambda m: heirs.get(m[0], m[0]), text))
    living = {key: evolve(who, heirs=()) for key, who in retold.cast.items()}
    prize = evolve(retold.prize, name=script.prize.name)
    return evolve(retold, title=script.title, cast=living, prize=prize)


def prizes(table: Table) -> tuple[str, ...]:
    held = (held for who in heroes_of(table) for held in who.conditions)
    return tuple(dict.fromkeys(KEPT + each.name for each in held if each.until == "lifted"))


def enter(play: Play, sort: lists.Sort, names: Iterable[str]) -> None:
    for name in names:
        if name not in (listed := lists.entries(play.table, sort)):
            play.table = lists.with_entries(play.table, sort, (*listed, name))
            play.say("tale-list", text=name, outcome=sort)


def strike(play: Play, sort: lists.Sort, names: Iterable[str]) -> None:
    for name in names:
        if name in (listed := lists.entries(play.table, sort)):
            kept = tuple(other for other in listed if other != name)
            play.table = lists.with_entries(play.table, sort, kept)
            play.say(
                "tale-list",
                text=name,
                outcome="thread struck" if sort == "thread" else "person struck",
            )
