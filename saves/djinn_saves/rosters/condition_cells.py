"""A character's conditions in one cell: Hexed (skill -1, 2 rounds); Marked (until lifted)."""

import re
from typing import get_args

from djinn_rules.core.combatant import Combatant, Condition, Until
from djinn_rules.core.refusal import Refusal, plural, quoted
from djinn_rules.core.roster import name_key
from djinn_rules.core.table import Table
from djinn_rules.core.timers import LEFT, MOST_TIMERS
from djinn_rules.core.values import NAME, Between, Stat, fold, read_number, read_word
from djinn_saves.converter import Json, read
from djinn_saves.rosters.spreadsheet import enquote

KEY = "conditions"
ONE = re.compile(
    r'\s*+(?:"(?P<quoted>(?:[^"]|"")*+)"|(?P<bare>[^;()"]*+))'
    r"\s*+(?:\((?P<details>[^()]*+)\))?\s*+(?:;|$)"
)
SPANS: tuple[Until, ...] = get_args(Until)


def _spelt(held: Condition, rounds_left: int) -> str:
    parts = [f"{stat} {amount:+}" for stat, amount in held.shifts.items()]
    if rounds_left:
        parts.append(plural(rounds_left, "round"))
    if held.until != "encounter":
        parts.append(f"until {held.until}")
    odd = re.search(r'[;()"]', held.name) or not any(map(str.isalnum, held.name))
    name = enquote(held.name) if odd or fold(held.name) in ("none", "n/a") else held.name
    return f"{name} ({', '.join(parts)})" if parts else name


def write(table: Table, who: Combatant) -> str:
    return "; ".join(_spelt(held, table.left_on(held) or 0) for held in who.conditions)


def from_view(value: Json, present: Json) -> Json:
    """The JSON view's conditions as a cell. Anything else is left as it is."""
    if not isinstance(value, list):
        return value
    table: Table = Table(round=present if isinstance(present, int) else 0)
    cells = []
    try:
        for item in value:
            fields = dict(read(item, dict[str, Json], KEY))
            left = read(fields.pop("rounds_left", None) or 0, int, KEY)  # An older view has none.
            held = read(fields, Condition, KEY)
            cells.append(_spelt(held, left or table.left_on(held) or 0))
    except Refusal:
        return "; ".join(map(str, value))
    return "; ".join(cells)


def parse(text: str, who: Combatant) -> tuple[Condition, ...]:
    """The conditions in a cell. Their timers count from round 0, as a prepared encounter's do."""
    found: dict[str, Condition] = {}
    at = len(text) if fold(text) == "none" else 0
    try:
        while at < len(text):
            if not (one := ONE.match(text, at)):
                raise Refusal(f"{quoted(text[at:])} is not like Hexed (skill -1, 2 rounds).")
            at = one.end()
            name = (one["quoted"] or one["bare"] or "").replace('""', '"').strip()
            details = one["details"] or ""
            if name or details:
                found[name_key(name)] = _condition(NAME.check(name, "a name"), details, who)
            if len(found) > MOST_TIMERS:
                raise Refusal(f"one character has {MOST_TIMERS} conditions at most.")
    except Refusal as error:
        raise Refusal(str(error), KEY) from None
    return tuple(found.values())


def _condition(name: str, details: str, who: Combatant) -> Condition:
    shifts: dict[Stat, int] = {}
    ends: int | None = None
    until: Until = "encounter"
    for part in filter(None, map(fold, details.split(","))):
        word, rest = re.findall(r"^(\w*)[\s=]*(.*)", part)[0]
        if rest in ("round", "rounds") or word == "rounds":
            ends = read_number(rest if word == "rounds" else word, "rounds", LEFT)
        elif word == "until":
            until = read_word(rest, SPANS, "span")
        else:
            stat = read_word(word or part, who.stats, "stat")
            shifts[who.serving_as(stat)] = read_number(rest, stat, Between(-6, 6))
    return Condition(name, shifts, ends, until)
