"""The pages of the help."""

from collections.abc import Iterable

from djinn_rules.games import GAMES
from djinn_rules.sagas import fields, standing
from djinn_tui.commands.games import commands_of
from djinn_tui.library.files import DATA, parse_toml
from djinn_tui.text.games.views import VIEWS
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.keys import keyed
from djinn_tui.text.markup.spans import Line, hanging, titled

SORTS = "Text: the game says so. Ruling: our reading of it. House: our addition."
TALES = {
    "Reading": "<space> turns the page, <end> skips to the choices, and <pageup> looks back.",
    "Choosing": "Press a choice's number. Beside it are the number tested and your chance. "
    "<space> then rolls, or you type your own die. A failure turns the tale, and seldom ends it.",
    "Things": "What you have opens and closes later choices. Setbacks are in red. With too many, "
    "a triumph turns bittersweet, so look for choices that put them right.",
    "Fights": "Each has a clock, and something bad happens when it runs out. <space> plays on "
    "until there is something to decide. Each course then shows your chance of winning by it.",
    "Stunts": "<7>, <8> and <9> try a stunt. Each works once, and names what failing costs.",
    "Mercy": "Those whom you spare or let go may come back, and the slain never do.",
    "Wishes": "A Djinn has one a tale. Spend it on a choice, or with <w> on a blessing (a Hit "
    "healed and +1) or a curse (−1 for the foe), which lasts until a fight ends.",
    "Afterwards": "Your hero keeps a prize, which other tales notice. <N> picks the next tale, and "
    "<X> exports the chronicle. Quit whenever you like: the tale will wait.",
}

SAGAS = {
    "Leads": "Each chapter offers two or three quests, and you have time for one. Each says what "
    "it wins and what happens if it is left. If you lose it, that happens too.",
    "Setbacks": f"The nemesis's schemes that succeed. With more than {standing.BEARS}, winning the "
    "finale is only bittersweet.",
    "Edges": "The nemesis's errands that succeed. Each makes the finale a good deal harder, so it "
    "can pay to suffer a setback and stop one.",
    "Interludes": "A scene follows each quest. Each answer says what it wins, and what it costs. "
    "Some take back a setback or an edge.",
    "Fights": "<space> plays on until there is something to decide. The figure beside a course is "
    "your chance of winning the fight by it, and the words say what else it gains or costs.",
    "Stakes": "<7> and <8> try a stunt. <9> goes after the second stake, which you keep even if "
    "the fight is then lost.",
    "Gifts": "<0> spends one, and takes no turn. A fight allows one each of harm, vigour and "
    "healing, and so does the finale.",
    "Friends": f"Each fights once. Up to {fields.MOST_ALLIES} whom you have not sent for come to "
    "the finale.",
    "Renown": "A quest gives 1, or 2 if you fight on and lose. A long shot that works gives 1. "
    f"Every {standing.LESSON} raise a stat for good. Foes rise with the chapter, "
    "and never with you.",
    "Wishes": "A Djinn has one in each chapter. <w> makes it, or an interlude may ask for it.",
    "Afterwards": "<Q> retires your hero, whom the next saga remembers. <X> exports the chronicle. "
    "Quit whenever you like: the saga will wait.",
}


def _points(title: str, points: Iterable[tuple[str, str]], cells: int) -> list[Line]:
    return [
        titled(title),
        [],
        *hanging(((head, [(keyed(text), "")]) for head, text in points), 12, cells),
    ]


def how_to_play(game: str, cells: int) -> list[Line]:
    return _points(GAMES[game].title, VIEWS[game].how_to_play, cells)


def tales(game: str, noun: str, cells: int) -> list[Line]:
    points = dict(SAGAS if noun == "saga" else TALES)
    if "wish" not in GAMES[game].stats:
        del points["Wishes"]
    return _points(f"A {noun}", points.items(), cells)


def rules(game: str, cells: int) -> list[Line]:
    book = parse_toml(DATA / "rules.toml")
    lines = [*spans.paragraph(SORTS, cells, "dim"), [], titled("Table rules")]
    table_rules = GAMES[game].rules.values()
    lines += hanging(((rule.name, [(rule.explained, "")]) for rule in table_rules), 16, cells)
    for heading, rows in (book[game] | book["both"]).items():
        pairs: list[tuple[str, Line]] = [
            (number, [(f"({sort}) ", "accent"), (text, "")]) for number, sort, text in rows
        ]
        lines += [[], titled(heading), *hanging(pairs, 5, cells)]
    return lines


def commands(game: str, cells: int) -> list[Line]:
    intro = keyed(
        "Press <:> to type these. Any may end in dice=DIGITS. Quote a name that has spaces."
    )
    lines = [*spans.paragraph(intro, cells, "dim"), []]
    for entry in commands_of(game).values():
        lines += spans.wrap([(entry.usage, "key"), (f"  {entry.about}", "")], cells, 4)
    return lines


def whole_game(game: str, cells: int) -> list[Line]:
    return [*how_to_play(game, cells), [], *rules(game, cells)]
