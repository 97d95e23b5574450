"""Help: the keys, the rules of both games, and the table language."""

from collections.abc import Iterable
from functools import partial

from djinn_rules.games import GAMES
from djinn_tui import ink, library
from djinn_tui.ink import Line
from djinn_tui.language.call import commands_of
from djinn_tui.screens.reader import Reader
from djinn_tui.screens.verbs import VERBS
from djinn_tui.widgets.panel import titled

SORTS = "Text: the game says so. Ruling: our reading of it. House: our addition."


def _hanging(pairs: Iterable[tuple[str, Line]], indent: int, cells: int) -> list[Line]:
    lines = ([(ink.fit(head, indent), "key"), *rest] for head, rest in pairs)
    return [row for line in lines for row in ink.wrap(line, cells, indent)]


def _keys(game: str, cells: int) -> list[Line]:
    lines: list[Line] = []
    verbs = [verb for verb in VERBS if verb.key and verb.game in (None, game)]
    for group in dict.fromkeys(verb.group for verb in verbs):
        pairs = ((verb.key, [(verb.title, "")]) for verb in verbs if verb.group == group)
        lines += [titled(group), *_hanging(pairs, 12, cells), []]
    return [*lines, *ink.paragraph("Ctrl+P lists these and everything else.", cells, "dim")]


def _rules(game: str, cells: int) -> list[Line]:
    book = library.parse_toml(library.DATA / "rules.toml")
    lines = [*ink.paragraph(SORTS, cells, "dim"), [], titled("Table rules")]
    lines += _hanging(((k, [(v, "")]) for k, v in GAMES[game].rules.items()), 16, cells)
    for heading, rules in (book[game] | book["both"]).items():
        pairs = ((number, [(f"({sort}) ", "accent"), (text, "")]) for number, sort, text in rules)
        lines += [[], titled(heading), *_hanging(pairs, 5, cells)]
    return lines


def _commands(game: str, cells: int) -> list[Line]:
    intro = "Type these after a colon. Any may end in dice=DIGITS. Quote a name that has spaces."
    lines = [*ink.paragraph(intro, cells, "dim"), []]
    for entry in commands_of(game).values():
        lines += ink.wrap([(entry.usage, "key"), (f"  {entry.about}", "")], cells, 4)
    return lines


def help_screen(game: str) -> Reader:
    rules = {GAMES[name].title: partial(_rules, name) for name in sorted(GAMES, key=game.__ne__)}
    return Reader(
        "Help", {"Keys": partial(_keys, game), **rules, "Commands": partial(_commands, game)}
    )
