"""The two games, behind the one face that shared code needs."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NamedTuple

from djinn_rules import roster
from djinn_rules.djinn import advice as djinn_advice
from djinn_rules.djinn import characters, conflict, turns
from djinn_rules.djinn import model as djinn
from djinn_rules.djinn import tactics as djinn_tactics
from djinn_rules.djinn.sketch import ConflictSketch
from djinn_rules.odds.advice import Advice
from djinn_rules.odds.sketch import Sketch
from djinn_rules.play import Move, Play
from djinn_rules.swordplay import advice as sword_advice
from djinn_rules.swordplay import blows, fighters, rounds
from djinn_rules.swordplay import model as swordplay
from djinn_rules.swordplay import tactics as sword_tactics
from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.swordplay.sketch import FightSketch
from djinn_rules.table import Table, changed
from djinn_rules.values import read_fields

Deed = Callable[..., Any]  # Takes the Play, then the characters concerned.


class Game(NamedTuple):
    name: str
    title: str
    table: type[Any]
    character: type[Any]
    rules: Mapping[str, str]  # Each table rule, and what it decides.
    kinds: tuple[str, ...]
    stats: tuple[str, ...]
    top: int  # The highest that a stat goes.
    harm: str  # The field that counts Hits or scratches.
    keys_of: Callable[[str], tuple[str, ...]]
    state_keys: tuple[str, ...]
    create: Callable[[str, str, Mapping[str, str], fighters.Grimoire, bool], Any]
    correct: Callable[[Play[Any], Any, Mapping[str, str], fighters.Grimoire], None]
    off_budget: Callable[[Any], str]
    warnings: Callable[[Any, Any], list[str]]
    random_stats: Callable[[str, Random], dict[str, int]]
    rested: Callable[[Any], Any]
    mended: Callable[[Any], Any]
    join: Deed
    remove: Deed
    target: Deed
    come_back: Deed
    give_up: Deed
    next: Deed
    end: Deed
    end_story: Deed
    aim: Callable[[Any, Any], Any]
    upcoming: Callable[[Any, bool], Move]
    perform: Callable[[Play[Any], Move], None]
    waiting: Callable[[Any], bool]  # Whether time alone will change something, timers apart.
    sketch: Callable[..., Sketch[Any]]
    advise: Callable[[Any, Any], Advice]


DJINN = Game(
    name="djinn",
    title="Man, Djinn & Dragon",
    table=djinn.DjinnTable,
    character=djinn.Character,
    rules={
        "under": "Is a die equal to the element under it? If strict, Fire 1 can never hit.",
        "initiative": "Is the order rolled once, or afresh each round?",
        "wishes": "One wish a story for each Djinn, or one for the whole table?",
    },
    kinds=tuple(djinn.HITS),
    stats=djinn.ELEMENTS,
    top=djinn.TOP,
    harm="hits",
    keys_of=characters.keys_of,
    state_keys=characters.STATE_KEYS,
    create=lambda name, kind, values, _, state: characters.create(name, kind, values, state),
    correct=lambda play, who, values, _: characters.correct(play, who, values),
    off_budget=characters.off_budget,
    warnings=characters.warnings,
    random_stats=characters.random_stats,
    rested=characters.rested,
    mended=characters.mended,
    join=turns.join,
    remove=turns.remove,
    target=conflict.target,
    come_back=conflict.come_back,
    give_up=conflict.give_up,
    next=turns.pass_turn,
    end=conflict.end,
    end_story=conflict.end_story,
    aim=djinn_tactics.aim,
    upcoming=djinn_tactics.upcoming,
    perform=djinn_tactics.perform,
    waiting=djinn_tactics.waiting,
    sketch=ConflictSketch,
    advise=djinn_advice.advise,
)

SWORDPLAY = Game(
    name="swordplay",
    title="Arabian Nights",
    table=swordplay.SwordTable,
    character=swordplay.Fighter,
    rules={
        "roll": "A roll adds the lower of two dice, one die, or the sum of two.",
        "ties": "A tied contest stands with no winner, or is rolled again.",
        "damaged-armour": "Does armour's −1 last once the armour is damaged?",
        "heroes-die": "With no, a hero who would be slain is wounded.",
    },
    kinds=tuple(KINDS),
    stats=swordplay.STATS,
    top=swordplay.TOP,
    harm="scratches",
    keys_of=fighters.keys_of,
    state_keys=fighters.STATE_KEYS,
    create=fighters.create,
    correct=fighters.correct,
    off_budget=lambda who: "",
    warnings=fighters.warnings,
    random_stats=fighters.random_stats,
    rested=fighters.rested,
    mended=fighters.mended,
    join=fighters.join,
    remove=roster.unseat,
    target=blows.target,
    come_back=roster.come_back,
    give_up=blows.give_up,
    next=rounds.next_round,
    end=rounds.end,
    end_story=rounds.end_story,
    aim=sword_tactics.aim,
    upcoming=sword_tactics.upcoming,
    perform=sword_tactics.perform,
    waiting=rounds.recovering,
    sketch=FightSketch,
    advise=sword_advice.advise,
)

GAMES = {game.name: game for game in (DJINN, SWORDPLAY)}


def game_of(table: Table[Any]) -> Game:
    return GAMES[table.game]


def with_rules(table: Any, values: Mapping[str, str]) -> Any:
    fields = read_fields(type(table.rules), values, game_of(table).rules)
    return changed(table, rules=changed(table.rules, **fields))


def rules_of(table: Any) -> dict[str, str]:
    return {name: getattr(table.rules, name.replace("-", "_")) for name in game_of(table).rules}
