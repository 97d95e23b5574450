"""What outlasts a tale: how often it was told, its dead, its prize, and the journal's lists."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import count
from random import Random
from typing import Literal, TypeVar, cast, get_args, get_origin

import attrs
from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.table import Table
from djinn_rules.core.values import NAME_LETTERS, Letters, with_fields
from djinn_rules.games import game_of
from djinn_rules.solo import lists
from djinn_rules.tales.marks import KEPT
from djinn_rules.tales.model import Ending, Person, Script
from djinn_rules.tales.script import ENDINGS
from djinn_rules.tales.stage import heroes_of
from djinn_rules.tales.state import Rival, put_tales, tales_of

V = TypeVar("V")

TOLD = "tale "
FOE = "foe "
LONGEST = 5_000
# The fields that hold keys and not words.
# fmt: off
KEYS = {
    "games", "adversary", "like", "heirs", "ally", "shifts", "gain", "drop", "to", "foe",
    "joins", "needs", "unless", "meets", "brings", "nature", "friend", "rivals", "forfeit",
}
# fmt: on


def times_told(table: Table, script: Script) -> int:
    return table.drawn.get(TOLD + script.title, 0)


def tell_once_more(play: Play, script: Script) -> None:
    play.count_drawn(TOLD + script.title)


def heard(tables: Iterable[Table]) -> dict[str, int]:
    """For a new game, so that it does not open with a tale that its player has just had."""
    counts = Counter[str]()
    for table in tables:
        counts |= Counter({key: n for key, n in table.drawn.items() if key.startswith(TOLD)})
    return dict(counts)


def remember_ending(play: Play, script: Script, ending: Ending) -> None:
    play.count_drawn(f"{ending} of {script.title}")


def endings_seen(table: Table, script: Script) -> list[Ending]:
    return [ending for ending in ENDINGS if f"{ending} of {script.title}" in table.drawn]


def least_told(table: Table, scripts: Sequence[Script], rng: Random) -> Script:
    return min(rng.sample(scripts, len(scripts)), key=lambda script: times_told(table, script))


def grave(script: Script, key: str) -> str:
    return f"slain {key} of {script.title}"


def bury(play: Play, script: Script, key: str) -> None:
    play.count_drawn(grave(script, key))


def bury_rival(play: Play, rival: Rival) -> None:
    """A tale's adversary who dies in a quest is dead in the tale too."""
    if rival.grave:
        play.count_drawn(rival.grave)
        strike(play, "person", [rival.entry])


def _heir(who: Person, deaths: int, taken: Collection[str]) -> str:
    if deaths <= len(who.heirs):
        return who.heirs[deaths - 1]
    for later in count(deaths - len(who.heirs)):
        title = f" the Younger {later}" if later > 1 else " the Younger"
        name = who.name[: NAME_LETTERS - len(title)].rstrip() + title
        if name.casefold() not in taken:
            break
    return name


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def reworded(value: V, reword: Callable[[str], str], most: int = LONGEST) -> V:
    """Every word that the player reads, and none of the keys that hold a script together.

    A text that outgrows its field is cut, so that the result is always fit to save.
    """
    new: object = value
    if isinstance(value, str):
        new = _cut(reword(value), most)
    elif isinstance(value, tuple):
        new = tuple(reworded(item, reword) for item in value)
    elif isinstance(value, dict):
        new = {key: reworded(item, reword) for key, item in value.items()}
    elif attrs.has(model := type(value)):
        worded = (field for field in attrs.fields(model) if get_origin(field.type) is not Literal)
        fields = (field for field in worded if field.name not in KEYS)
        new = with_fields(
            value,
            {f.name: reworded(getattr(value, f.name), reword, _room(f.type)) for f in fields},
        )
    return cast(V, new)


def _room(hint: object) -> int:
    return next((each.most for each in get_args(hint) if isinstance(each, Letters)), LONGEST)


def recast(table: Table, script: Script) -> Script:
    """The slain stay dead, so in a later telling another has their part."""
    taken = {name.casefold() for who in script.cast.values() for name in (who.name, *who.heirs)}
    heirs = {}
    for key, who in script.cast.items():
        if deaths := table.drawn.get(grave(script, key)):
            heirs[who.name] = _heir(who, deaths, taken)
            taken.add(heirs[who.name].casefold())
    if not heirs:
        return script
    # The living are matched too, so that "Ali" is left alone within "Umm Ali".
    names = sorted((who.name for who in script.cast.values()), key=len, reverse=True)
    named = re.compile(rf"(\[[^\]]*\])|(?<![\w-])({'|'.join(map(re.escape, names))})(?![\w-])")
    retold = reworded(script, lambda text: named.sub(lambda m: heirs.get(m[0], m[0]), text))
    living = {
        key: evolve(who, name=heirs.get(script.cast[key].name, script.cast[key].name), heirs=())
        for key, who in retold.cast.items()
    }
    prize = script.prize and retold.prize and evolve(retold.prize, name=script.prize.name)
    return evolve(retold, title=script.title, cast=living, prize=prize)


def score(name: str) -> str:
    """The thread that stays open while a foe may come back."""
    return f"Settle the score with {name}."


def remember_rival(play: Play, rival: Rival) -> None:
    who = game_of(play.table).characters.fresh(rival.who)
    others = (each for each in open_rivals(play.table) if each.who.name != who.name)
    put_tales(play, evolve(tales_of(play.table), rivals=(*others, evolve(rival, who=who))))
    enter(play, "thread", [score(who.name)])


def forget_rival(play: Play, name: str) -> None:
    strike(play, "thread", [score(name)])
    put_tales(play, evolve(tales_of(play.table), rivals=tuple(open_rivals(play.table))))


def open_rivals(table: Table) -> list[Rival]:
    """Closing a rival's thread by hand lets them go for good."""
    return [rival for rival in tales_of(table).rivals if score(rival.who.name) in table.threads]


def mark_as_foe(play: Play, entry: str) -> None:
    """So that no quest casts this one of the player's people as a friend."""
    play.set_drawn(FOE + entry, 1)


def friends(table: Table) -> list[str]:
    return [entry for entry in table.people if FOE + entry not in table.drawn]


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
