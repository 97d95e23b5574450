"""Dialogs that read or write other files."""

import os
import re
import shlex
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from djinn_rules.core.refusal import Refusal
from djinn_saves.storage import disk, folder
from djinn_saves.storage.store import unused_path
from djinn_tui.session import sidecar
from djinn_tui.text import chronicle
from djinn_tui.text.chronicle.scope import Scope, Story
from djinn_tui.text.chronicle.writers import WRITERS
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.item import Act, Item, do_nothing
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.widgets.fields import Picker, Text, switch

CHRONICLE = "The chronicle. Further along are csv, adventure and sheets."
HINTS = {
    "csv": "The characters alone.",
    "adventure": "The prepared encounters to hand on, with no heroes and no history.",
    "sheets": "A page to print, with a sheet for each hero.",
}
MOST_STORIES = 100  # That the dialog lists.


def print_sheets(ctx: Context) -> None:
    export(ctx, printing=True)


def export(ctx: Context, printing: bool = False) -> None:
    """Ask what to export and where. The last file of a format is reused, unless it was edited.

    For `printing`, it writes the heroes' sheets and opens them in the browser.
    """
    game = ctx.session.game
    earlier = sidecar.of(game.file.path).exports
    last = next((key for key in reversed(earlier) if key in chronicle.ENDINGS), None)
    folders = (Path(old.path).parent for old in reversed(earlier.values()))
    usual = next((place for place in folders if place.is_dir()), Path())
    own = {form: Path(old.path) for form, old in earlier.items() if not old.edited}
    form: Picker[str] = Picker(
        "Format",
        chronicle.ENDINGS,
        "sheets" if printing else last,
        hint=lambda: HINTS.get(form.value, CHRONICLE),
    )
    dice, file = switch("Every die", bool(last and earlier[last].dice)), Text("File")
    players = switch("For players", hint="Only what their page showed: no notes and no secrets.")
    numbers: list[Story] = [None, *range(ctx.table.story, 0, -1)][:MOST_STORIES]
    story: Picker[Story] = Picker("Story", numbers, name=lambda number: str(number or "all"))
    story.only_if(lambda: ctx.table.story > 1 and form.value in WRITERS)
    dice.only_if(lambda: form.value not in ("adventure", "sheets"))
    players.only_if(dice.wanted)

    def scope() -> Scope:
        return Scope(
            dice.value,
            story.value if story.wanted() else None,
            players.value and bool(players.wanted()),
        )

    def part() -> str:
        """A part has a file of its own, so that it never replaces the whole."""
        number, for_players = scope().story, "-players" if scope().players else ""
        return f"-story-{number}{for_players}" if number else for_players

    def key() -> str:
        return form.value + part()

    def fresh(place: Path) -> Path:
        return unused_path(place, game.file.path.stem + part(), chronicle.ENDINGS[form.value])

    def suggest() -> list[Line]:
        old, path = earlier.get(key()), own.get(key())
        told = "This brings {} up to date."
        if old and not path:
            path = fresh(Path(old.path).parent)
            told = "You have edited {}, so it is left alone."
        file.suggest(str(path if path and path.parent.is_dir() else fresh(usual)))
        if old and os.path.lexists(old.path) and not file.input.value:
            return [[(told.format(Path(old.path).name), "dim")]]
        return []

    def write() -> Path:
        suggest()
        path = folder.typed_path(file.typed).absolute()
        if os.path.isdir(path):  # noqa: PTH112 (never raises)
            mine = own.get(key())
            path = mine if mine and mine.parent == path else fresh(path)
        data = chronicle.export(game.file, game.save, form.value, scope()).encode()
        replace = any(old.path == str(path) and not old.edited for old in earlier.values())
        disk.write_new(path, data, replace)
        sidecar.keep_export(game.file.path, key(), sidecar.Export.of(path, data, dice.value))
        return path

    def written(path: Path) -> None:
        _tell(ctx, "Print it from your browser:" if printing else "Written to", path)
        if printing:
            ctx.dialogs.open_in_browser(path)

    suggest()
    ctx.dialogs.fill_in(
        "Print a sheet for each hero" if printing else "Export",
        [file] if printing else [form, dice, file, players, story],
        write,
        written,
        suggest,
    )


def _tell(ctx: Context, done: str, path: Path) -> None:
    file = ctx.session.game.file
    gaps, file.unread = file.gaps, []
    ctx.prompt.say(f"{done} {path}  {gaps}".strip(), "brass" if gaps else "good")


def save_elsewhere(ctx: Context, then: Act = do_nothing) -> None:
    game = ctx.session.game
    hint = "A path, or a name in the saves folder. Play goes on there, and the old file stays."
    file = Text("Save as", suggestion=str(unused_path(Path.home(), game.file.path.stem)), hint=hint)

    def move() -> Path:
        path = folder.path_for(folder.undragged(file.typed))
        into = os.path.isdir(path)  # noqa: PTH112 (never raises)
        game.move_to(unused_path(path, game.file.path.stem) if into else path)
        return game.file.path

    def moved(path: Path) -> None:
        _tell(ctx, "Now saving to", path)
        then()

    ctx.dialogs.fill_in("Save in another place", [file], move, moved)


def when_saved(ctx: Context, leave: Act) -> None:
    """Go on to `leave`, but ask first if any step is unsaved."""
    game = ctx.session.game
    ctx.autoplay.stop()
    if game.unsaved:
        with suppress(Refusal):
            game.retry()
    if not game.unsaved:
        leave()
        return
    rescued = game.rescue.path
    items: list[Item[Act]] = [
        Item("Save in another place", partial(save_elsewhere, ctx, leave)),
        Item("Try again", partial(when_saved, ctx, leave)),
        Item("Leave them there" if rescued else "Leave, and lose those steps", leave),
    ]
    where = f" They are kept in {rescued}" if rescued else ""
    ctx.dialogs.menu("Not saved", items, f"The latest steps are not saved: {game.unsaved}.{where}")


def call_for(*arguments: str) -> str:
    """What to type to run Djinn as it was started, in quotes that this system's shells take."""
    script, windows = os.environ.get("DJINN_RUN_PY"), sys.platform == "win32"
    python = "py" if windows else "python3"
    words = [python, script, *arguments] if script else ["djinn", *arguments]
    if windows:
        return " ".join(w if re.fullmatch(r"[\w.:\\-]+", w) else f'"{w}"' for w in words)
    return shlex.join(words)


def players_view(ctx: Context) -> None:
    command = call_for("watch", str(ctx.session.game.file.path))
    ctx.prompt.message = [("In a second window, run: ", "dim"), (command, "accent")]
