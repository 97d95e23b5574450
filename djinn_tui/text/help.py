"""The pages of the help."""

from djinn_rules.games import GAMES
from djinn_tui.commands.games import commands_of
from djinn_tui.library.files import DATA, parse_toml
from djinn_tui.text import ink
from djinn_tui.text.games import VIEWS
from djinn_tui.text.ink import Line, hanging, titled

SORTS = "Text: the game says so. Ruling: our reading of it. House: our addition."


def how_to_play(game: str, cells: int) -> list[Line]:
    points = [hanging([(head, [(text, "")])], 12, cells) for head, text in VIEWS[game].how_to_play]
    return [titled(GAMES[game].title), [], *(line for point in points for line in point)]


def rules(game: str, cells: int) -> list[Line]:
    book = parse_toml(DATA / "rules.toml")
    lines = [*ink.paragraph(SORTS, cells, "dim"), [], titled("Table rules")]
    lines += hanging(((k, [(v, "")]) for k, v in GAMES[game].rules.items()), 16, cells)
    for heading, rows in (book[game] | book["both"]).items():
        pairs = ((number, [(f"({sort}) ", "accent"), (text, "")]) for number, sort, text in rows)
        lines += [[], titled(heading), *hanging(pairs, 5, cells)]
    return lines


def commands(game: str, cells: int) -> list[Line]:
    intro = "Type these after a colon. Any may end in dice=DIGITS. Quote a name that has spaces."
    lines = [*ink.paragraph(intro, cells, "dim"), []]
    for entry in commands_of(game).values():
        lines += ink.wrap([(entry.usage, "key"), (f"  {entry.about}", "")], cells, 4)
    return lines


def whole_game(game: str, cells: int) -> list[Line]:
    return [*how_to_play(game, cells), [], *rules(game, cells)]
