"""Dialogs that read or write other files."""

import os
import re
import shlex
import sys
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


def import_roster(desk: Desk) -> None:
    file = Text("File", hint="A CSV or JSON file, or the name of another save.")
    encoding = Text("Encoding", example="worked out from the file")
    desk.form(
        "Import characters",
        [file, encoding],
        lambda: Import(folder.undragged(file.typed), encoding=encoding.typed),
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
        path = folder.typed_path(file.typed).absolute()
        if os.path.isdir(path):  # noqa: PTH112 (never raises)
            path = unused_path(path, game.file.path.stem, chronicle.ENDINGS[form.value])
        text = chronicle.export(game.file, game.save, form.value, dice.value)
        disk.write_new(path, text.encode())
        return path

    suggest()
    desk.fill_in("Export", [form, dice, file], write, partial(_tell, desk, "Written to"), suggest)


def _tell(desk: Desk, done: str, path: Path) -> None:
    file = desk.session.game.file
    gaps, file.unread = file.gaps, []
    desk.say(f"{done} {path}  {gaps}".strip(), "brass" if gaps else "good")


def save_elsewhere(desk: Desk, then: Act = list) -> None:
    game = desk.session.game
    hint = "A path, or a name in the saves folder. Play goes on there, and the old file stays."
    file = Text("Save as", suggestion=str(unused_path(Path.home(), game.file.path.stem)), hint=hint)

    def move() -> Path:
        path = folder.path_for(folder.undragged(file.typed))
        into = os.path.isdir(path)  # noqa: PTH112 (never raises)
        game.move_to(unused_path(path, game.file.path.stem) if into else path)
        return game.file.path

    def moved(path: Path) -> None:
        _tell(desk, "Now saving to", path)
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


def call_for(*arguments: str) -> str:
    """What to type to run Djinn as it was started, in quotes that this system's shells take."""
    script, windows = os.environ.get("DJINN_RUN_PY"), sys.platform == "win32"
    words = [*(["py" if windows else "python3", script] if script else ["djinn"]), *arguments]
    if windows:
        return " ".join(w if re.fullmatch(r"[\w.:\\-]+", w) else f'"{w}"' for w in words)
    return shlex.join(words)


def players_view(desk: Desk) -> None:
    command = call_for("watch", str(desk.session.game.file.path))
    desk.message = [("In a second window, run: ", "dim"), (command, "accent")]
