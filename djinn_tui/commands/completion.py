"""What a half-typed line could grow into."""

import re
from contextlib import suppress

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.core.values import choices
from djinn_rules.games import game_of
from djinn_tui.commands.games import commands_of
from djinn_tui.commands.language.words import quote
from djinn_tui.commands.verbs import draws
from djinn_tui.library.bestiary import bestiary
from djinn_tui.library.grimoire import grimoire


def _vocabulary(table: Table, usage: str) -> list[str]:
    """The words that may follow a verb: those of its usage, and the names that it takes."""
    game = game_of(table)
    words = re.findall(r"\b[a-z][a-z-]+=?", usage)[1:]
    names = [quote(who.name) for who in table.characters]
    verb = usage.split()[0]
    if verb in ("bench", "enter", "about", "prepare"):
        cast = {"bench": table.characters, "enter": table.bench}.get(verb, table.everyone)
        names = [quote(who.name) for who in cast]
        names += [quote(who.side) for who in cast if verb != "about"]
    with suppress(Refusal):
        if verb in ("add", "prepare"):
            words += [*game.kinds, *bestiary(game)]
        elif verb == "cast":
            words += grimoire()
        elif verb == "draw":
            words += draws.offered(table)
    if verb in ("add", "set", "equip"):
        keys = [
            key for kind in game.kinds for key in (*game.characters.keys_of(kind), *game.state_keys)
        ]
        words += [f"{key}=" for key in keys]
        words += [f"{key}={value}" for key in keys for value in choices(game.character, key)]
    if verb in ("bring", "discard", "prepare", "cancel"):
        things = [plan.name for plan in table.prepared] + [c.name for c in table.countdowns]
        cued = names if verb == "prepare" else []
        return [*map(quote, things), *words, *cued]
    return [*names, *words, *game.stats]


def completions(table: Table, typed: str) -> list[str]:
    """Whole lines that `typed` could grow into."""
    known = commands_of(table.game)
    last = re.search(r'"[^"]*$' if typed.count('"') % 2 else r"\S*$", typed[-200:])
    begun = last[0] if last else ""
    head = typed[: len(typed) - len(begun)]
    match head.lower().split():
        case []:
            words = list(known)
        case [verb, *_] if verb in known:
            words = _vocabulary(table, known[verb].usage)
        case _:
            words = []
    start = begun.strip('"').casefold()
    return [
        head + word for word in dict.fromkeys(words) if word.strip('"').casefold().startswith(start)
    ]
