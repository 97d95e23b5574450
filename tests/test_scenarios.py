"""Worked fights, with every die given and the right result beside it.

`game NAME [RULE=VALUE]...` begins a save, and `pair` and `duel` begin a stock fight. `expect`
checks the view, `refuse` a refusal, and `says` the last answer. `## NAME` begins a test.
"""

import json
import re
import shlex
from collections import Counter

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import choices
from djinn_rules.games import GAMES
from djinn_tui.commands.games import every_command
from djinn_tui.library.files import DATA, parse_toml
from tests.kit import ROOT, Sultan

STOCK = {
    "pair": [
        "game djinn",
        "add Z djinn fire=4 sand=2 stone=2 glass=1 wish=3",
        "add D dragon fire=4 sand=2 stone=2 glass=1",
        "start dice=61",
    ],
    "duel": [
        "game swordplay",
        "add A hero skill=3 strength=3",
        "add B foe skill=3 strength=3",
        "start",
    ],
}


def scenarios():
    for path in sorted((ROOT / "tests/scenarios").glob("*.txt")):
        parts = re.split(r"^## (\S+)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
        for name, text in zip([path.stem, *parts[1::2]], parts[::2], strict=True):
            lines = [line for line in text.splitlines() if line and not line.startswith("#")]
            if lines:
                yield name, [part for line in lines for part in STOCK.get(line, [line])]


SCENARIOS = dict(scenarios())


def looked_up(sultan, field):
    view = sultan.view | {"names": [who.name for who in sultan.table.characters]}
    name, _, key = field.rpartition(".")
    if name:
        timers = [timer for timer in view["countdowns"] if timer["name"] == name]
        people = (who for who in view["characters"] if who["name"] == sultan[name].name)
        view = timers[0] if timers else next(people)
        view = view | view.get("stats", {})
    value = view[key]
    if isinstance(value, list):
        return ",".join(each["name"] if isinstance(each, dict) else each for each in value)
    return value if isinstance(value, str) else json.dumps(value)


@pytest.mark.parametrize("name", SCENARIOS)
def test_scenario(name):
    sultan, answer = None, ""
    for line in SCENARIOS[name]:
        word, _, rest = line.partition(" ")
        if word == "game":
            game, *rules = rest.split()
            sultan = Sultan(game, **dict(rule.split("=") for rule in rules))
        elif word == "expect":
            for field, _, value in (pair.partition("=") for pair in shlex.split(rest)):
                assert looked_up(sultan, field) == value, line
        elif word == "says":
            assert rest in answer
        elif word == "refuse":
            before = sultan.raw
            with pytest.raises(Refusal) as refusal:
                print(line, "->", sultan.play(rest).said)
            answer = str(refusal.value)
            assert sultan.raw == before
        else:
            print(line)
            answer = sultan.play(line).said


def test_no_two_scenarios_share_a_name():
    names = Counter(name for name, _ in scenarios())
    assert [name for name, count in names.items() if count > 1] == []


def test_every_numbered_rule_has_a_scenario():
    book = parse_toml(DATA / "rules.toml")
    numbers = {row[0] for game in book.values() for rows in game.values() for row in rows}
    assert numbers - SCENARIOS.keys() == {"B3"}  # Crossing is tested with the imports.


def test_every_command_and_table_rule_has_a_scenario():
    used, game = set(), None
    for line in (line for lines in SCENARIOS.values() for line in lines):
        words = line.split()
        game = words[1] if words[0] == "game" else game
        used |= {(game, words[0]), (None, words[0]), *words[2:]}
    assert {(entry.game, entry.verb) for entry in every_command()} - used == {(None, "import")}
    for game in GAMES.values():
        for rule in game.rules:
            assert {
                f"{rule}={value}" for value in choices(type(game.table().rules), rule)[1:]
            } <= used
