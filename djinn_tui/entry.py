"""Where the command line meets the app, so that neither imports the other."""

import os

from djinn_tui.cli.program import program
from djinn_tui.session.game import OpenGame


def open_app(game: OpenGame | None, watching: bool, ascii_only: bool) -> int:
    """Run the app until it is left, and return its exit status."""
    # Textual rests for up to two frames after a paint. At its own 60, advice trails the roll.
    os.environ.setdefault("TEXTUAL_FPS", "120")
    # Textual and the screens take 200 ms to import, which `djinn do` would pay on every call.
    from djinn_tui.ui.launch import launch

    return launch(game, watching, ascii_only)


def run() -> None:
    # On Windows click would expand the $$, %X% and * in a note.
    program(prog_name="djinn", obj=open_app, windows_expand_args=False)
