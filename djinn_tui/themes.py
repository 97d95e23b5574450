"""The look: night indigo, brass and turquoise, a day theme, and one with no colour at all."""

from functools import cache

from rich.style import Style
from textual.color import Color

PALETTES = {
    "night": {
        "ground": "#12102b",
        "raised": "#1d1a40",
        "chosen": "#352f6b",
        "text": "#e9e4d4",
        "dim": "#a29dc4",
        "faint": "#6f6a9e",
        "edge": "#48437f",
        "brass": "#e3b454",
        "accent": "#4fd6c8",
        "good": "#8fdc8a",
        "bad": "#ff8577",
        "bead": "#2f6fed",
    },
    "day": {
        "ground": "#f3e9cf",
        "raised": "#e9dcba",
        "chosen": "#dcc78f",
        "text": "#25224a",
        "dim": "#5b577c",
        "faint": "#7a7490",
        "edge": "#bfb08a",
        "brass": "#825a00",
        "accent": "#006c69",
        "good": "#22691f",
        "bad": "#b3261e",
        "bead": "#1d55c9",
    },
}
COLOURLESS = {
    **dict.fromkeys(("brass", "key", "bad"), "bold"),
    **dict.fromkeys(("chosen", "token", "alarm", "badge", "face"), "reverse"),
}


def ground(theme: str, alpha: float) -> Color:
    """A screen's own background. A Textual theme would cost a second pass over all the CSS."""
    return Color.parse(PALETTES[theme]["ground"] if theme else "ansi_default").with_alpha(alpha)


@cache
def style(theme: str, roles: str) -> Style:
    """Later roles win, except that a die or a badge keeps its own colours."""
    names = sorted(roles.split(), key=lambda r: r in ("white", "red", "token", "alarm", "badge"))
    plain = {"bold": "bold", "italic": "italic", "cursor": "reverse"}
    if theme not in PALETTES:
        return Style.parse(" ".join((plain | COLOURLESS).get(name, "") for name in names))
    colours = PALETTES[theme]
    words = (
        colours
        | plain
        | {name: f"on {colours[name]}" for name in ("raised", "chosen")}
        | {
            "face": "",  # A large die, which needs a body even with no colour.
            "key": f"bold {colours['brass']}",
            "white": "bold #17142f on #ffffff",
            "red": "bold #ffffff on #c62f25",
            "token": f"bold #ffffff on {colours['bead']}",
            "alarm": "bold #ffffff on #c62f25",
            "badge": f"bold {colours['ground']} on {colours['brass']}",
        }
    )
    base = f"{colours['text']} on {colours['ground']}"
    return Style.parse(" ".join((base, *(words[name] for name in names))))
