"""Bytes to text, for the files that people type or a spreadsheet saves."""

from typing import NamedTuple

from charset_normalizer import from_bytes

from djinn_rules.core.refusal import Refusal, quoted

# Given every encoding to choose from, the library misreads short Western names.
CODE_PAGES = {"cp1252": "Western Windows text", "cp1256": "Arabic Windows text"}
USUAL = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", *CODE_PAGES]
# Left to itself, the library reads a short UTF-8 roster with the name Иван as Arabic Windows
# text, and a short Arabic Windows one as UTF-16.
PLACES = {"utf_8": 0, "utf_16_le": 2, "utf_16_be": 2}


class Decoded(NamedTuple):
    """A file's text, and what was guessed in reading it."""

    text: str
    guess: str = ""  # The code page, in words. Unlike Unicode, it may well be the wrong one.


def decode(raw: bytes, encoding: str | None = None) -> Decoded:
    """Read bytes in the given encoding, or else in the likeliest of the usual ones."""
    unreadable = Refusal("its text cannot be decoded. Save it as UTF-8, or name its encoding.")
    if encoding:
        try:
            return Decoded(raw.decode(encoding).lstrip("\ufeff"))
        except LookupError:
            raise Refusal(f"there is no encoding called {quoted(encoding)}.") from None
        except ValueError:
            raise unreadable from None
    readings = from_bytes(raw, cp_isolation=USUAL)
    best = min(readings, key=lambda each: PLACES.get(each.encoding, 1), default=None)
    if best is None:
        raise unreadable
    page = CODE_PAGES.get(best.encoding)
    return Decoded(str(best).lstrip("\ufeff"), f"{page} ({best.encoding})" if page else "")
