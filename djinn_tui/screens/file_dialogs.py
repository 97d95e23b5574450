"""Dialogs that read or write other files."""

import shlex
from collections.abc import Callable
from functools import partial
from pathlib import Path

from djinn_rules.refusal import Refusal
from djinn_saves import disk, folder
from djinn_saves.store import unused_path
from djinn_tui import chronicle, ink
from djinn_tui.language.words import quote
from djinn_tui.screens.ask import Ask
from djinn_tui.screens.menu import Item, Menu
from djinn_tui.screens.table import TableScreen
from djinn_tui.widgets.form import Field, Values, choice


def _unwrapped(text: str) -> str:
    """A file dragged onto a terminal arrives in quotes."""
    return text.strip().strip("\"'")


def import_roster(screen: TableScreen) -> None:
    fields = [
        Field("file", "File", hint="A CSV or JSON file, or the name of another save."),
        Field("encoding", "Encoding", ghost="worked out from the file"),
    ]

    def submit(values: Values) -> None:
        encoding = f" encoding={quote(values['encoding'])}" if values["encoding"] else ""
        screen.desk.do(f"import {quote(_unwrapped(values['file']))}{encoding}")

    screen.app.open(Ask("Import characters", fields, submit))


def export(screen: TableScreen) -> None:
    game = screen.desk.game

    def fields(values: Values) -> list[Field]:
        ending = chronicle.ENDINGS[values.get("format", "markdown")]
        return [
            choice("format", "Format", chronicle.ENDINGS, hint="csv is the characters alone."),
            choice("dice", "Every die", ("no", "yes")),
            Field("file", "File", str(unused_path(Path(), game.file.path.stem, ending))),
        ]

    def submit(values: Values) -> None:
        path = folder.typed_path(_unwrapped(values["file"])).absolute()
        text = chronicle.export(game.file, game.save, values["format"], values["dice"] == "yes")
        try:
            if path.exists():
                raise Refusal(f"{path} already exists. Choose another name.")
            # Excel reads a CSV as UTF-8 only if it has a byte-order mark.
            disk.write_atomically(
                path, [text.encode("utf-8-sig" if values["format"] == "csv" else "utf-8")]
            )
        except OSError as error:
            raise Refusal(f"Cannot write {path}: {disk.cause(error)}.") from None
        screen.say([(f"Written to {path}", "good")])

    screen.app.open(Ask("Export", fields, submit))


def save_elsewhere(screen: TableScreen, then: Callable[[], object] = list) -> None:
    game = screen.desk.game
    hint = "A path, or a name in the saves folder. Play goes on there, and the old file stays."
    fields = [
        Field("file", "Save as", str(unused_path(Path.home(), game.file.path.stem)), hint=hint)
    ]

    def submit(values: Values) -> None:
        game.move_to(folder.path_for(_unwrapped(values["file"])))
        screen.say([(f"Now saving to {game.file.path}", "good")])
        then()

    screen.app.open(Ask("Save in another place", fields, submit))


def unsaved(screen: TableScreen, leave: Callable[[], object], again: Callable[[], object]) -> None:
    told = f"The latest steps are not saved: {screen.desk.game.unsaved}."
    items = [
        Item("Save in another place", partial(save_elsewhere, screen, leave)),
        Item("Try again", again),
        Item("Keep playing", list),
        Item("Leave, and lose those steps", leave),
    ]
    screen.app.open(Menu("Not saved", items, lambda cells: ink.paragraph(told, cells, "bad")))


def players_view(screen: TableScreen) -> None:
    command = f"djinn watch {shlex.quote(str(screen.desk.game.file.path))}"
    screen.say([("In a second window, run: ", "dim"), (command, "accent")])
