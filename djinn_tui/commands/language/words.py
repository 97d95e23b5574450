"""Cutting a command into words."""

import re
from typing import NamedTuple

from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.values import NOTE_LETTERS, Letters, fold
from djinn_saves.story import notes

LINE = Letters(0, 2 * NOTE_LETTERS + 1000)

# Inside double quotes, a doubled quote stands for one.
QUOTED = r'"(?:[^"]|"")*+"'
WORD = re.compile(rf'(?:{QUOTED}|[^\s"]++)++')
DICE = re.compile(r'\sdice=([^\s"]*)$', re.IGNORECASE)


def quote(text: str) -> str:
    """`text` as one word of a command."""
    bare = re.fullmatch(r'[^\s"=\d“”„«][^\s"=]*', text)
    return text if bare else '"' + text.replace('"', '""') + '"'


class Digits(NamedTuple):
    """The real dice typed for a command."""

    typed: str = ""
    roll_rest: bool = True  # Otherwise the command waits for more.


ROLL, WAIT = Digits(), Digits(roll_rest=False)


def unquote(word: str) -> str:
    return re.sub(QUOTED, lambda found: found[0][1:-1].replace('""', '"'), word)


def split_dice(line: str) -> tuple[str, Digits]:
    """The command, and the digits after a closing `dice=`."""
    if re.match(r"\s*(note|reword) ", line, re.IGNORECASE):
        line = notes.on_one_line(line)
    line = LINE.check(re.sub(r"[\t\r\n]", " ", line).strip(), "The command")
    found = DICE.search(line)
    if not found:
        return line, ROLL
    digits = "".join(str(int(sign)) if sign.isdecimal() else sign for sign in found[1])
    if not re.fullmatch(r"[1-6]{0,2000}\+?", digits):
        raise Refusal(f"Dice are digits from 1 to 6, such as dice=351, not {quoted(found[1])}.")
    return line[: found.start()].rstrip(), Digits(digits.rstrip("+"), digits.endswith("+"))


class Words:
    """Read from left to right, so that a name may look like anything."""

    def __init__(self, text: str) -> None:
        self.rest = text.strip()

    def __bool__(self) -> bool:
        return bool(self.rest)

    def peek(self) -> str:
        """The next word as it was typed."""
        found = WORD.match(self.rest)
        if self.rest and (not found or self.rest[found.end() :].startswith('"')):
            raise Refusal("A double quote is never closed. Put one on each side of the name.")
        return found[0] if found else ""

    def glance(self) -> str:
        """Up to the next space, quotes or no quotes."""
        return self.rest.split(maxsplit=1)[0] if self.rest else ""

    def take(self) -> str:
        word = self.peek()
        self.rest = self.rest[len(word) :].lstrip()
        return unquote(word)

    def at_pair(self) -> bool:
        return bool(re.match(r'[^\s"=]+=', self.rest))

    def pairs(self) -> dict[str, str]:
        found: dict[str, str] = {}
        while self.rest:
            if not self.at_pair():
                raise Refusal(
                    f"Expected KEY=VALUE, not {quoted(self.take())}. "
                    "A name with spaces goes in double quotes."
                )
            key, _, value = self.take().partition("=")
            key = fold(key)
            if key == "dice":
                raise Refusal("dice= goes once, at the very end of a command.")
            if key in found:
                raise Refusal(f"{key} is given twice. Keep one.")
            found[key] = value
        return found

    def text(self) -> str:
        """All the rest, as typed. Quotes around the whole of it are dropped."""
        text, self.rest = self.rest, ""
        return unquote(text) if re.fullmatch(QUOTED, text) else text
