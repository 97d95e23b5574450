"""How anything says no, and how it points to the way out."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple


class Remedy(NamedTuple):
    """The command that a refusal suggests, and a sentence with {} in the command's place."""

    verb: str
    sentence: str


class Refusal(Exception):
    """A command or a file is refused. The message names the cause, in a Sultan's words."""

    def __init__(self, cause: str, key: str = "", remedy: Remedy | None = None) -> None:
        super().__init__(cause)
        self.cause, self.remedy = cause, remedy
        self.key = key  # The field at fault, so that an import can name the column.

    def __str__(self) -> str:
        return self.worded({})

    def worded(self, keys: Mapping[str, str]) -> str:
        """The message, with its command called by the key that `keys` has for that verb, if any."""
        if self.remedy is None:
            return self.cause
        verb, sentence = self.remedy
        return f"{self.cause} {sentence.format(keys.get(verb, verb))}"


class Slips(Refusal):
    """A file is refused for several causes, which a screen can list one to a line."""

    def __init__(self, cause: str, slips: Sequence[str] = ()) -> None:
        super().__init__(cause)
        self.slips = slips

    def worded(self, keys: Mapping[str, str]) -> str:
        return " ".join((self.cause, *self.slips))


def listing(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    """Join words as "a, b and c", cutting a long list short."""
    items = list(words)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def plural(number: int, word: str) -> str:
    if number == 1:
        return f"1 {word}"
    ending = "es" if word.endswith("ch") else "s"
    return f"{number} {word}{ending}"


def quoted(text: str) -> str:
    """Echo a user's text in a message, at a length that keeps the message short."""
    return f'"{text[:60]}…"' if len(text) > 61 else f'"{text}"'


def nearest(word: str, options: Iterable[str]) -> str | None:
    folded = {option.casefold(): option for option in options}
    close = get_close_matches(word.casefold()[:80], folded, n=1, cutoff=0.6)
    return folded[close[0]] if close else None


def way_out(word: str, options: Iterable[str]) -> str:
    """Suggest the nearest option, or else list them."""
    known = list(options)
    if close := nearest(word, known):
        return f"Did you mean {close}?"
    return f"Choose {listing(known, 'or', most=16)}." if known else "There are none yet."
