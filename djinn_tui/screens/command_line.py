"""The `:` line, with completion and history."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from djinn_rules.games import game_of
from djinn_rules.refusal import Refusal
from djinn_rules.values import choices
from djinn_tui import ink, library
from djinn_tui.ink import Line
from djinn_tui.language.call import commands_of
from djinn_tui.language.words import quote
from djinn_tui.widgets.editor import Editor


def _vocabulary(table: Any, usage: str) -> list[str]:
    game = game_of(table)
    words = re.findall(r"\b[a-z][a-z-]+=?", usage)[1:]
    names = [quote(who.name) for who in table.characters]
    verb = usage.split()[0]
    with suppress(Refusal):
        words += [*game.kinds, *library.bestiary(game)] if verb in ("add", "prepare") else []
        words += list(library.grimoire()) if verb == "cast" else []
        words += list(library.tables()) if verb == "draw" else []
    if verb in ("add", "set", "equip"):
        words += [
            f"{key}=" for kind in game.kinds for key in (*game.keys_of(kind), *game.state_keys)
        ]
        gear = ("weapon", "armour") if game.name == "swordplay" else ()
        words += [f"{key}={value}" for key in gear for value in choices(game.character, key)]
    if verb in ("bring", "discard", "prepare", "cancel"):
        return [quote(thing.name) for thing in (*table.prepared, *table.countdowns)] + words
    return [*names, *words, *game.stats]


def completions(table: Any, typed: str) -> list[str]:
    """Whole lines that `typed` could grow into."""
    known = commands_of(table.game)
    last = re.search(r'"[^"]*$' if typed.count('"') % 2 else r"\S*$", typed[-200:])
    begun = last[0] if last else ""
    head = typed[: len(typed) - len(begun)]
    entry = known.get(head.split()[0].lower()) if head.strip() else None
    words = _vocabulary(table, entry.usage) if entry else [] if head.strip() else list(known)
    start = begun.strip('"').casefold()
    return [
        head + word for word in dict.fromkeys(words) if word.strip('"').casefold().startswith(start)
    ]


class CommandLine:
    def __init__(self, table: Callable[[], Any], history: list[str]) -> None:
        self.table, self.history = table, history
        self.editor = Editor()
        self.recalled = len(history)
        self.cycle: list[str] = []

    def press(self, key: str) -> None:
        if key == "tab":
            self.cycle = self.cycle or completions(self.table(), self.editor.text)
            if self.cycle:
                only = len(self.cycle) == 1
                self.editor = Editor(self.cycle[0] + " " * (only and self.cycle[0][-1] != "="))
                self.cycle = [] if only else [*self.cycle[1:], self.cycle[0]]
            return
        self.cycle = []
        if key in ("up", "down"):
            self.recalled = max(
                0, min(len(self.history), self.recalled + (1 if key == "down" else -1))
            )
            self.editor = Editor([*self.history, ""][self.recalled])
        else:
            self.editor.press(key)

    def lines(self, cells: int, message: Line) -> list[Line]:
        typed, table = self.editor.text, self.table()
        options = self.cycle or completions(table, typed)
        ghost = (
            options[0][len(typed) :] if typed and options and options[0].startswith(typed) else ""
        )
        entry = commands_of(table.game).get([*typed.lower().split(), ""][0])
        usage = [(entry.usage, "key"), (f"  {entry.about}", "dim")] if entry else []
        listed = [("Tab: ", "key"), (" ".join(option.split()[-1] for option in options), "dim")]
        below = message or usage or (listed if options else [])
        return [
            [(": ", "key"), *self.editor.line(cells - 2, ghost)],
            *ink.wrap(below, cells)[: 4 if message else 2],
        ]
