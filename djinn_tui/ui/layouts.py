"""Keyboards other than QWERTY. A key does what the one in its place would, except in a text."""

from textual import events

from djinn_tui.session.settings import Settings
from djinn_tui.ui.textual_internals import textual_key

QWERTY = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
SHIFTED = 'QWERTYUIOP{}ASDFGHJKL:"ZXCVBNM<>'
RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьбю"
# The usual layout of a PC. These are in the order of QWERTY, whichever way they are drawn.
ARABIC = "ضصثقفغعهخحجدشسيبلاتنمكطئءؤر\ufefbىةوز"
ARABIC_SHIFTED = {
    "\u064e": "Q", "\u064b": "W", "\u064f": "E", "\u064c": "R", "\ufef9": "T", "إ": "Y", "‘": "U",
    "÷": "I", "×": "O", "؛": "P", "\u0650": "A", "\u064d": "S", "\ufef7": "G", "أ": "H",
    "ـ": "J", "،": "K", "\u0652": "X", "\ufef5": "B", "آ": "N", "’": "M", "؟": "?",
}  # fmt: skip
IN_ITS_PLACE = {
    **dict(zip(RUSSIAN, QWERTY, strict=True)),
    **dict(zip(RUSSIAN.upper(), SHIFTED, strict=True)),
    **dict(zip(ARABIC, QWERTY, strict=True)),
    **ARABIC_SHIFTED,
    "ظ": "/",
    "№": "#",
}
LAM = "ل"
# Windows sends these four keys as a lam and then an alef.
AFTER_LAM = {"ا": "\ufefb", "إ": "\ufef9", "أ": "\ufef7", "آ": "\ufef5"}

DIGIT_ROW = dict(zip("&é\"'(§è_çà", "1234567890", strict=True))  # Belgium's 6 is the §.
AZERTY_ONLY = {"-": "6", ")": "-"}  # On any other keyboard, these mean what they say.
LEARNT = "AZERTY: the top row types dice, so - is 6 and ) is a penalty. The palette turns that off."
UNKNOWN = "{} is no key here. Switch to a Latin layout, or give it an action in settings.toml."


def latin(letter: str) -> str:
    return IN_ITS_PLACE.get(letter, letter)


def may_be_retyped(typed: str) -> bool:
    return typed in DIGIT_ROW or typed in AZERTY_ONLY or not typed.isascii()


class Layout:
    """Turns each key that is not part of a text into the one that QWERTY has in its place."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.news = ""  # For the app to say, once.
        self._by_top_row = False  # Whether the last digit came without Shift, from AZERTY.
        self._spelling = False  # Whether the last key was a letter of a name, sought in a list.

    def retyped(self, event: events.Key, is_bound: bool, in_dialog: bool) -> events.Key:
        """A key that `is_bound` as it is keeps its meaning. Letters in a dialog spell a name."""
        typed = event.character or ""
        spelling, self._spelling = self._spelling, typed.isalpha() and in_dialog
        if typed in IN_ITS_PLACE and not is_bound:
            # It keeps its own letter, by which a list can still find a name.
            return events.Key(textual_key(latin(typed)), typed)
        if not spelling and (sign := self._on_azerty(typed, is_bound)):
            self._spelling = False
            return events.Key(textual_key(sign), sign)
        if typed.isdecimal():
            self._by_top_row = False
        elif typed.isalpha() and not (typed.isascii() or is_bound or in_dialog):
            self.news = UNKNOWN.format(typed)
        return event

    def _on_azerty(self, typed: str, is_bound: bool) -> str:
        settings = self.settings
        if settings.keyboard == "qwerty":
            return ""
        if typed in DIGIT_ROW and not is_bound:
            self._by_top_row = True
            if typed == "é" and settings.keyboard == "auto":  # No slip on QWERTY gives that.
                settings.keyboard = "azerty"
                self.news = f"{LEARNT} {settings.keep()}".strip()
            return DIGIT_ROW[typed]
        is_azerty = self._by_top_row or settings.keyboard == "azerty"
        return AZERTY_ONLY.get(typed, "") if is_azerty else ""
