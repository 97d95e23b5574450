"""Dialogs that read or write other files."""

import shlex
from contextlib import suppress
from functools import partial
from pathlib import Path

from djinn_rules.core.refusal import Refusal
from djinn_saves import disk, folder
from djinn_saves.store import unused_path
from djinn_tui.commands.characters import Import
from djinn_tui.text.ink import Line
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.screens.table.desk import Act, Desk
from djinn_tui.ui.widgets.fields import Choice, Text, switch


def _unwrapped(text: str) -> str:
    """A file dragged onto a terminal arrives in quotes."""
    return text.strip().strip("\"'")


def import_roster(desk: Desk) -> None:
    file = Text("File", hint="A CSV or JSON file, or the name of another save.")
    encoding = Text("Encoding", example="worked out from the file")
    desk.form(
        "Import characters",
        [file, encoding],
        lambda: Import(_unwrapped(file.typed), encoding=encoding.typed),
    )


def export(desk: Desk) -> None:
    from djinn_tui.text import chronicle  # Most evenings export nothing.

    game = desk.session.game
    form = Choice("Format", chronicle.ENDINGS, hint="csv is the characters alone.")
    dice, file = switch("Every die"), Text("File")

    def suggest() -> list[Line]:
        file.suggest(str(unused_path(Path(), game.file.path.stem, chronicle.ENDINGS[form.value])))
        return []

    def write() -> Path:
        path = folder.typed_path(_unwrapped(file.typed)).absolute()
        text = chronicle.export(game.file, game.save, form.value, dice.value)
        try:
            if path.exists():
                raise Refusal(f"{path} already exists. Choose another name.", "file")
            # Excel reads a CSV as UTF-8 only if it has a byte-order mark.
            encoding = "utf-8-sig" if form.value == "csv" else "utf-8"
            disk.write_atomically(path, [text.encode(encoding)])
        except OSError as error:
            raise Refusal(f"Cannot write {path}: {disk.cause(error)}.", "file") from None
        return path

    suggest()
    desk.fill_in(
        "Export",
        [form, dice, file],
        write,
        lambda path: desk.say(f"Written to {path}", "good"),
        suggest,
    )


def save_elsewhere(desk: Desk, then: Act = list) -> None:
    game = desk.session.game
    hint = "A path, or a name in the saves folder. Play goes on there, and the old file stays."
    file = Text("Save as", suggestion=str(unused_path(Path.home(), game.file.path.stem)), hint=hint)

    def move() -> Path:
        game.move_to(folder.path_for(_unwrapped(file.typed)))
        return game.file.path

    def moved(path: Path) -> None:
        desk.say(f"Now saving to {path}", "good")
        then()

    desk.fill_in("Save in another place", [file], move, moved)


def when_saved(desk: Desk, leave: Act) -> None:
    """Never walk away from unsaved steps without asking."""
    game = desk.session.game
    desk.end_run()
    if game.unsaved:
        with suppress(Refusal):
            game.retry()
    if not game.unsaved:
        leave()
        return
    items: list[Item[Act]] = [
        Item("Save in another place", partial(save_elsewhere, desk, leave)),
        Item("Try again", partial(when_saved, desk, leave)),
        Item("Leave, and lose those steps", leave),
    ]
    desk.menu("Not saved", items, f"The latest steps are not saved: {game.unsaved}.")


def players_view(desk: Desk) -> None:
    command = f"djinn watch {shlex.quote(str(desk.session.game.file.path))}"
    desk.message = [("In a second window, run: ", "dim"), (command, "accent")]
