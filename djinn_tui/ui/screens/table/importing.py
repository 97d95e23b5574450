"""Importing characters: the file, any values that are unknown, and then who would arrive."""

from collections.abc import Iterator, Sequence
from functools import partial

from rich.cells import cell_len

from djinn_rules.core.refusal import listing, quoted
from djinn_rules.core.table import FOES, HEROES
from djinn_rules.core.values import with_fields
from djinn_rules.games import game_of
from djinn_saves.rosters.casting import Unknown
from djinn_saves.rosters.cells import Arrival
from djinn_saves.rosters.files import ImportedCast
from djinn_saves.storage import folder
from djinn_tui.commands.verbs.importing import Import
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.dialogs.ticks import Ticks
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.widgets.fields import Picker, Text

MOST_ASKED = 10
MOST_TOLD = 220  # Letters of warnings, so that the list keeps its room at 80×24.
HOW = "Those who are ticked join the heroes, and Space switches a side."

Reading = tuple[Import, ImportedCast]


def _read(ctx: Context, command: Import) -> Reading:
    return command, command.roster(game_of(ctx.table))


def import_roster(ctx: Context) -> None:
    file = Text("File", hint="A CSV or JSON file, or the name of another save.")
    encoding = Text("Encoding", example="worked out from the file")
    ctx.dialogs.fill_in(
        "Import characters",
        [file, encoding],
        lambda: _read(ctx, Import(folder.undragged(file.typed), encoding=encoding.typed)),
        partial(_ask_about_unknown, ctx),
    )


def _question(unknown: Unknown) -> Picker[str]:
    unanswered = "its own side" if unknown.key == "side" else "leave it out"
    return Picker(
        f"{unknown.key.capitalize()} {quoted(spans.short(unknown.text, 16))}",
        ("", *unknown.options),
        name=lambda option: option or unanswered,
        hint="The answer holds for every row that has this value.",
    )


def _ask_about_unknown(ctx: Context, reading: Reading) -> None:
    command, roster = reading
    if not (questions := list(map(_question, roster.unknown[:MOST_ASKED]))):
        _preview(ctx, reading)
        return

    def answered() -> Reading:
        answers = tuple(question.value for question in questions)
        return _read(ctx, with_fields(command, {"answers": answers if any(answers) else ()}))

    ctx.dialogs.fill_in("What do these mean?", questions, answered, partial(_preview, ctx))


def _name(arrival: Arrival) -> str:
    return spans.short(arrival.who.name, 20) + (f" ×{arrival.number}" if arrival.number > 1 else "")


def _kind(arrival: Arrival) -> str:
    who = arrival.who
    return who.kind if who.side in (HEROES, FOES) else f"({spans.short(who.side, 12)}) {who.kind}"


def _items(arrivals: Sequence[Arrival]) -> Iterator[Item[int]]:
    """Numbered from 1, with their names, kinds and stats in columns."""
    name_cells = max(cell_len(_name(each)) for each in arrivals)
    kind_cells = max(cell_len(_kind(each)) for each in arrivals)
    for number, each in enumerate(arrivals, 1):
        stats = " ".join(map(str, each.who.stats.values()))
        guesses = ", ".join((*each.guesses, *(f"{slip.key} left out" for slip in each.slips)))
        note: Line = [(f"{spans.fit(_kind(each), kind_cells)}  {stats}", "dim")]
        if guesses:
            note.append((f"  ? {guesses}", "brass"))
        yield Item(spans.fit(_name(each), name_cells), number, note)


def _preview(ctx: Context, reading: Reading) -> None:
    command, roster = reading
    numbered = enumerate(roster.arrivals, 1)
    heroes = {number for number, each in numbered if each.who.side == HEROES}
    items = list(_items(roster.arrivals))
    stats = listing(stat.title() for stat in game_of(ctx.table).stats)
    told = spans.short(" ".join(roster.warnings), MOST_TOLD)

    def bring(ticked: list[int]) -> None:
        ctx.do(with_fields(command, {"switch": tuple(sorted(heroes ^ {*ticked}))}))

    ctx.dialogs.ask(
        Ticks("Who would arrive", items, f"{HOW} The numbers are {stats}.", heroes, warning=told),
        bring,
    )
