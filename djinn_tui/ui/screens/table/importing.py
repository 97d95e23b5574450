"""Importing characters: the file, whatever Djinn must ask about it, and who would arrive."""

from functools import partial
from typing import Literal, NamedTuple

from djinn_rules.core.refusal import Refusal, listing, quoted
from djinn_rules.core.values import with_fields
from djinn_rules.games import game_of
from djinn_saves.rosters.columns import Column
from djinn_saves.rosters.headings import KNOWN, NOTHING, columns_of
from djinn_saves.rosters.survey import Survey, Unknown
from djinn_saves.storage import folder
from djinn_tui.commands.verbs.importing import Import
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.arrivals import Arrivals, Ticked
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.dialogs.ticks import Ticks
from djinn_tui.ui.screens.table import adventures
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.widgets.fields import Picker, Text

MOST_ASKED = 10
MOST_COLUMNS = 60  # In the form, which always has those that are in doubt.


class Surveyed(NamedTuple):
    """The command with the answers so far, and what it finds."""

    command: Import
    survey: Survey


def _survey(ctx: Context, command: Import, **answers: tuple[str, ...]) -> Surveyed:
    command = with_fields(command, answers)
    return Surveyed(command, command.survey(game_of(ctx.table)))


def _ask_which_sheets(ctx: Context, found: Surveyed) -> None:
    sheets = found.survey.sheets
    if len(sheets) < 2:
        _ask_what_is_unsettled(ctx, found)
        return
    # A comma would part a name in two, so that sheet goes by its number.
    items = [Item(name, str(n) if "," in name else name) for n, name in enumerate(sheets, 1)]
    likely = [item.value for item in items if sheets[item.label]]

    def chosen(names: list[str]) -> None:
        if names:
            _ask_what_is_unsettled(ctx, _survey(ctx, found.command, sheets=tuple(names)))

    dialog = Ticks("Which sheets?", items, "Those that look like rosters are ticked.", likely)
    ctx.dialogs.ask(dialog, chosen, partial(_ask_which_sheets, ctx, found))


def _ask_what_is_unsettled(ctx: Context, found: Surveyed) -> None:
    if found.survey.is_in_doubt:
        _ask_about_columns(ctx, found)
    elif found.survey.unknown:
        _ask_about_unknown(ctx, found)
    else:
        _preview(ctx, found)


def _column_field(ctx: Context, column: Column) -> Picker[str]:
    keys = dict.fromkeys((NOTHING, *columns_of(game_of(ctx.table)), *sorted(KNOWN)))
    holds = listing(spans.short(text, 14) for text in column.examples)
    label = f"{column.mark}  {spans.short(column.title, 24)}{' ?' if column.doubt else ''}"
    hint = f"It holds {holds}." if holds else "It is empty."
    return Picker(label, keys, column.key, hint=hint, key=column.mark)


def _ask_about_columns(ctx: Context, found: Surveyed) -> None:
    columns = [c for at, c in enumerate(found.survey.columns) if at < MOST_COLUMNS or c.doubt]
    fields = [_column_field(ctx, column) for column in columns]
    doubt = next((column.doubt for column in columns if column.doubt), "")

    def answered() -> Surveyed:
        pairs = list(zip(columns, fields, strict=True))
        taken = {(c.table, field.value) for c, field in pairs if field.value != c.key}
        said = dict(each.split(":") for each in found.command.columns)
        for column, field in pairs:
            if field.value == column.key and (column.table, column.key) in taken:
                said[column.mark] = NOTHING  # Another column has been given its meaning.
            elif field.value != column.key or column.doubt:
                said[column.mark] = field.value
        words = tuple(f"{mark}:{key}" for mark, key in said.items())
        now = _survey(ctx, found.command, columns=words, answers=())
        for column in now.survey.columns:
            if column.doubt and column.mark in {c.mark for c in columns if c.doubt}:
                raise Refusal(f"Still, {column.doubt}", column.mark)
        return now

    how = "Type or step to what each column is. One that is none is left out."
    told: list[Line] = [[(how, "dim")]]
    if doubt:
        told.insert(0, [(doubt[0].upper() + doubt[1:], "brass")])
    then = partial(_ask_what_is_unsettled, ctx)
    ctx.dialogs.fill_in("What is each column?", fields, answered, then, lambda: told)


def import_file(ctx: Context) -> None:
    adventures.update_or(ctx, partial(_ask_for_a_file, ctx))


def _ask_for_a_file(ctx: Context) -> None:
    file = Text(
        "File", hint="An adventure, a workbook, a CSV or JSON file, or the name of another save."
    )
    encoding = Text("Encoding", example="worked out from the file")

    def opened() -> Act:
        command = Import(folder.undragged(file.typed), encoding=encoding.typed)
        if command.is_adventure:
            return adventures.opened(ctx, command)
        return partial(_ask_which_sheets, ctx, _survey(ctx, command))

    ctx.dialogs.fill_in("Import", [file, encoding], opened, lambda go_on: go_on())


def import_party(ctx: Context, command: Import) -> None:
    _ask_which_sheets(ctx, _survey(ctx, command))


def _question(unknown: Unknown) -> Picker[str]:
    unanswered = "its own side" if unknown.key == "side" else "leave it out"
    return Picker(
        f"{unknown.key.capitalize()} {quoted(spans.short(unknown.text, 16))}",
        ("", *unknown.options),
        name=lambda option: option or unanswered,
        hint="The answer holds for every row that has this value.",
    )


def _ask_about_unknown(ctx: Context, found: Surveyed) -> None:
    questions = list(map(_question, found.survey.unknown[:MOST_ASKED]))

    def answered() -> Surveyed:
        answers = tuple(question.value for question in questions)
        return _survey(ctx, found.command, answers=answers if any(answers) else ())

    ctx.dialogs.fill_in("What do these mean?", questions, answered, partial(_preview, ctx))


def _as_ticked(found: Surveyed, ticked: Ticked) -> Import:
    skip, keep = [], []
    for number, each in enumerate(found.survey.candidates, 1):
        if number in ticked.taken and not each.is_taken:
            keep.append(number)
        elif number not in ticked.taken:
            skip.append(number)
    switch = sorted(ticked.switched & ticked.taken)
    return with_fields(found.command, {"skip": (*skip,), "keep": (*keep,), "switch": (*switch,)})


def _offer_plans(ctx: Context, command: Import, survey: Survey) -> None:
    if not command.prepared or not survey.prepared:
        ctx.do(command)
        return
    items: list[Item[Act]] = [
        Item("Bring them too", partial(ctx.do, command)),
        Item("Only the characters", partial(ctx.do, with_fields(command, {"prepared": False}))),
    ]
    names = listing((plan.name for plan in survey.prepared), most=6)
    ctx.dialogs.menu("Its prepared encounters", items, f"That save also holds {names}.")


def _preview(ctx: Context, found: Surveyed, so_far: Ticked | None = None) -> None:
    if not found.survey.candidates:  # A save may have only prepared encounters.
        _offer_plans(ctx, found.command, found.survey)
        return
    numbered = enumerate(found.survey.candidates, 1)
    taken = {number: each.arrival for number, each in numbered if each.is_taken}
    if not found.command.prepared:  # It is read for a party, and the adventure has its own foes.
        taken = {number: each for number, each in taken.items() if each and each.who.is_hero}
    ticked = so_far or Ticked({*taken})
    stats = listing(stat.title() for stat in game_of(ctx.table).stats)

    def go_on(to: Literal["bring", "columns"]) -> None:
        if to == "columns":
            _ask_about_columns(ctx, found)
        else:
            _offer_plans(ctx, _as_ticked(found, ticked), found.survey)

    dialog = Arrivals(found.survey, ticked, f"The numbers are {stats}.")
    ctx.dialogs.ask(dialog, go_on, partial(_preview, ctx, found, ticked))
