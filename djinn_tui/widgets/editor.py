"""One line of typed text. Textual's Input loses keys that come hard on the heels of its focus."""

import re

from djinn_rules.values import UNPRINTABLE
from djinn_tui.ink import Line, cell_len


def is_text(key: str) -> bool:
    return len(key) == 1 or key == "space"


class Editor:
    def __init__(self, text: str = "") -> None:
        self.left, self.right = text, ""

    @property
    def text(self) -> str:
        return self.left + self.right

    def insert(self, text: str) -> None:
        self.left += UNPRINTABLE.sub("", re.sub(r"[\r\n\t]+", " ", text))

    def press(self, key: str) -> bool:
        """False if the key means nothing here."""
        left, right = self.left, self.right
        moves = {
            "backspace": (left[:-1], right),
            "delete": (left, right[1:]),
            "left": (left[:-1], left[-1:] + right),
            "right": (left + right[:1], right[1:]),
            "home": ("", left + right),
            "end": (left + right, ""),
            "ctrl+u": ("", right),
            "ctrl+k": (left, ""),
            "ctrl+w": ("".join(left.rstrip().rpartition(" ")[:2]), right),
        }
        move = moves.get({"ctrl+a": "home", "ctrl+e": "end"}.get(key, key))
        if move:
            self.left, self.right = move
        elif is_text(key):
            self.insert(" " if key == "space" else key)
        return bool(move) or is_text(key)

    def line(self, cells: int, ghost: str = "") -> Line:
        """The text around the cursor. `ghost` is a suggestion, shown after it."""
        left = self.left[-4 * cells :]
        while left and cell_len(left) > cells - 3:
            left = left[1:]
        after = self.right or ghost or " "
        cut = "…" if len(left) < len(self.left) else ""
        role = "" if self.right else "faint"
        return [(cut, "dim"), (left, ""), (after[0], "cursor"), (after[1 : 2 * cells], role)]
