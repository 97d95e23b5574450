"""`djinn export`: the chronicle or the characters, printed or written to a file."""

import os
from pathlib import Path

import click

from djinn_rules.core.refusal import Refusal
from djinn_saves.storage import disk, folder
from djinn_tui.cli import console
from djinn_tui.session.game import OpenGame
from djinn_tui.text import chronicle
from djinn_tui.text.chronicle.scope import Scope, Story

FORMAT = click.Choice(list(chronicle.ENDINGS), case_sensitive=False)


def read_story(_context: object, _parameter: object, text: str | None) -> Story:
    if text is None:
        return None
    if text.lower() == "last":
        return "last"
    if not text.isdecimal() or len(text) > 18:
        raise click.BadParameter("give a story's number, or last.")
    return int(text)


def _format_of(path: Path | None) -> str:
    """The format whose ending fits best, so that tale.lonelog.md is no plain Markdown."""
    name = path.name.lower() if path else ""
    fits = [form for form, ending in chronicle.ENDINGS.items() if name.endswith(ending)]
    return max(fits, key=lambda form: len(chronicle.ENDINGS[form]), default="markdown")


def write(game: OpenGame, form: str | None, scope: Scope, output: str | None, force: bool) -> None:
    """Write the export to the file `output`, or else print it."""
    path = None if output is None or output == "-" else folder.typed_path(output)
    form = form or _format_of(path)
    # Always UTF-8, which the page declares, whatever the console's own encoding.
    data = chronicle.export(game.file, game.save, form, scope).encode()
    if path is None:
        click.echo(data, nl=False)
    elif os.path.realpath(path) == str(game.file.path):
        raise Refusal(f"{path} is the save itself. Choose another name.")
    else:
        disk.write_new(path, data, force, ", or add --force to replace it")
        console.say(f"Written to {path}")
    if gaps := game.file.gaps:
        console.say(gaps, error=True)
