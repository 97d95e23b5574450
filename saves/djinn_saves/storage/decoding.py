"""Bytes to text, for the files that people type or a spreadsheet saves."""

from typing import NamedTuple

import chardet

from djinn_rules.core.refusal import Refusal, quoted

# Given every encoding to choose from, the library misreads short Western names.
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = {"cp1252": "Western Windows text", "cp1256": "Arabic Windows text"}
UNREADABLE = "its text cannot be decoded. Save it as UTF-8, or name its encoding."


class Decoded(NamedTuple):
    """A file's text, and what was guessed in reading it."""

    text: str
    guess: str = ""  # The code page, in words. Unlike Unicode, it may well be the wrong one.


def _likeliest(raw: bytes) -> str:
    usual = (*UNICODE, *CODE_PAGES)
    found = chardet.detect(raw, max_bytes=len(raw) + 1, compat_names=False, include_encodings=usual)
    return found["encoding"] or "utf-8"  # The library names none if there are control codes.


def decode(raw: bytes, encoding: str | None = None) -> Decoded:
    """Read bytes in the given encoding, or else in the likeliest of the usual ones."""
    used = encoding or _likeliest(raw)
    try:
        text = raw.decode(used).lstrip("\ufeff")
    except LookupError:
        raise Refusal(f"there is no encoding called {quoted(used)}.") from None
    except ValueError:
        raise Refusal(UNREADABLE) from None
    is_guess = not encoding and used in CODE_PAGES
    return Decoded(text, f"{CODE_PAGES[used]} ({used})" if is_guess else "")
