"""`djinn export`. The chronicle is imported only when it is needed."""

import os

import click

from djinn_rules.core.refusal import Refusal
from djinn_saves import disk, folder
from djinn_tui.cli import console
from djinn_tui.session.game import OpenGame


class Format(click.Choice[str]):
    def __init__(self) -> None:
        self.case_sensitive = False

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        from djinn_tui.text import chronicle

        return tuple(chronicle.ENDINGS)


def write(game: OpenGame, form: str | None, dice: bool, output: str | None, force: bool) -> None:
    from djinn_tui.text import chronicle

    path = None if output in (None, "-") else folder.typed_path(output or "")
    name, endings = path.name.lower() if path else "", chronicle.ENDINGS
    fits = (each for each in endings if name.endswith(endings[each]))
    form = form or max(fits, key=lambda each: len(endings[each]), default="markdown")
    # Always UTF-8, which the page declares, whatever the console's own encoding.
    data = chronicle.export(game.file, game.save, form, dice).encode()
    if path is None:
        click.echo(data, nl=False)
    elif os.path.realpath(path) == str(game.file.path):
        raise Refusal(f"{path} is the save itself. Choose another name.")
    else:
        disk.write_new(path, data, force, ", or add --force to replace it")
        console.say(f"Written to {path}")
    if gaps := game.file.gaps:
        console.say(gaps, error=True)
