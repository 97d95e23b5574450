"""Naming one of the table's keys in a prompt, a hint or the help, so that it follows a rebinding.

Text names a key by the one that it usually is: `key("u")`, or `keyed("Press <u> to undo.")`.
Call these when the text is shown, and never at import.
"""

import re
from collections.abc import Mapping

PALETTE = "ctrl+p"
NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "comma": ","}

_moved: dict[str, str] = {}  # Like a locale, it holds for the whole process.


def rebind(moved: Mapping[str, str]) -> None:
    """From now on, each of these usual keys is the other one. An empty one is the palette."""
    _moved.clear()
    _moved.update(moved)


def bound(usual: str) -> str:
    """The key that now does what `usual` did, as Textual names it."""
    return _moved.get(usual, usual) or PALETTE


def written(name: str) -> str:
    """A key as a sentence has it, such as u, Space or Ctrl+Z."""
    return name if len(name) == 1 else NAMES.get(name, name.title())


def named(text: str) -> str:
    """Textual's name for a key that is `written` so, in any case."""
    names = {shown.lower(): name for name, shown in NAMES.items()}
    return names.get(text.lower(), text if len(text) == 1 else text.lower())


def key(usual: str) -> str:
    return written(bound(usual))


def keyed(text: str) -> str:
    """The app's own text, with each <key> in it named. Never give it a user's."""
    return re.sub(r"<([a-z]+|.)>", lambda found: key(found[1]), text)
