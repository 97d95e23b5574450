"""Finding an option by typing it, where there is no search box to show the letters."""

from collections.abc import Sequence

from textual import events

from djinn_rules.core.values import loosely
from djinn_tui.ui.layouts import latin

PAUSE = 1.0  # Seconds without a key, after which a letter that does not fit begins a new word.


def _matching(names: Sequence[str], sought: str) -> list[int]:
    """The names that begin with those letters, or failing that, have a later word that does."""
    begun = loosely(sought) + (" " if sought.endswith(" ") else "")
    plain = [loosely(name) for name in names]
    leading = [at for at, name in enumerate(plain) if name.startswith(begun)]
    return leading or [at for at, name in enumerate(plain) if f" {begun}" in name]


class TypeAhead:
    """Gathers keys into a word, so that "arch" finds the archer. One letter again steps on."""

    def __init__(self) -> None:
        self.sought = ""
        self.typed_at = 0.0

    def forget(self) -> None:
        self.sought = ""

    def find(self, key: events.Key, names: Sequence[str], at: int) -> int | None:
        """Where a key takes the choice from `at`, or None if it is no part of a search."""
        paused = key.time - self.typed_at > PAUSE
        self.typed_at = key.time
        if key.key == "backspace" and self.sought:
            self.sought = self.sought[:-1]
            return next(iter(_matching(names, self.sought)), at) if self.sought else at
        letter = key.character if key.is_printable else None
        if letter and not any(loosely(letter) in loosely(name) for name in names):
            letter = latin(letter)  # On a Russian or an Arabic keyboard, for a word in English.
        if letter and self.sought and (found := _matching(names, self.sought + letter)):
            self.sought += letter
            return at if at in found else found[0]
        if not letter or not letter.isalnum():
            self.forget()
            return None
        if letter.isalpha() and self.sought and self.sought != letter and not paused:
            self.sought += letter  # A word that is not there. Its other letters choose nothing.
            return at
        found = _matching(names, letter)
        self.sought = letter if found or letter.isalpha() else ""
        if not found:
            return None
        return next((later for later in found if later > at), found[0])
