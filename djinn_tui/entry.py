"""From the program's arguments to the app or the command line, importing only the one needed."""

import os
import sys
from contextlib import suppress
from importlib import import_module

from djinn_rules.core.refusal import Refusal
from djinn_saves import folder
from djinn_tui.session.game import OpenGame

# fmt: off
VERBS = (
    "play", "watch", "new", "do", "show", "log", "odds", "import", "export", "bestiary", "restore",
    "share", "completion",
)
# fmt: on


def _import_asyncio_without_tls() -> None:
    """The app opens no connection, and loading OpenSSL is a fiftieth of the launch."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]
        try:
            import_module("asyncio")
        finally:
            del sys.modules["ssl"]


def open_app(game: OpenGame | None, watching: bool = False, ascii_only: bool = False) -> int:
    _import_asyncio_without_tls()
    from djinn_tui.ui.launch import launch

    return launch(game, watching, ascii_only)


def run() -> None:
    """`djinn` and `djinn SAVE` need no parser, and importing one is a twentieth of the launch."""
    words = sys.argv[1:]
    bare = len(words) < 2 and not any(word in VERBS or word.startswith("-") for word in words)
    usual = not os.environ.keys() & {"DJINN_ASCII", "_DJINN_COMPLETE"}
    if bare and usual and sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(Refusal):  # The parser's own try will report it.
            game = OpenGame.open(folder.find(words[0]), forgiving=True) if words else None
            sys.exit(open_app(game))
    from djinn_tui.cli.program import program

    # On Windows click would expand the $$, %X% and * in a note.
    program(prog_name="djinn", obj=open_app, windows_expand_args=False)
