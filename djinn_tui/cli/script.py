"""The commands that `djinn do` reads from its input."""

import io
import re
import sys
from collections.abc import Iterator
from itertools import count
from typing import cast

from djinn_rules.core.refusal import Refusal
from djinn_saves.storage import disk
from djinn_saves.storage.decoding import decode
from djinn_tui.cli import console

LINE_ENDS = (b"\n", b"\n\0", b"\n\0\0\0")  # In UTF-8, UTF-16 and UTF-32.


def _batches() -> Iterator[bytes]:
    """Whole lines as they arrive, since another program may wait for each answer."""
    stream, batch = cast(io.BufferedIOBase, sys.stdin.buffer), bytearray()
    while chunk := stream.read1(disk.MB):
        batch += chunk
        if batch.endswith(LINE_ENDS):
            yield bytes(batch)
            batch.clear()
    if batch:
        yield bytes(batch)


def numbered_lines() -> Iterator[tuple[int, str]]:
    """Each command with its line number. Blank lines and comments are counted, and left out."""
    numbers, told = count(1), ""
    for batch in _batches():
        try:
            text, guess = decode(batch)
        except Refusal:
            raise Refusal(f"From line {next(numbers)} the input is not text. Use UTF-8.") from None
        if guess and guess != told:
            told = guess
            console.say(f"The input is not UTF-8, and is read as {guess}.", error=True)
        for line in re.split(r"\r*\n|\r", re.sub(r"\r*\n\Z", "", text)):
            number, line = next(numbers), line.strip().lstrip("\ufeff")
            if line and not line.startswith("#"):
                yield number, line
