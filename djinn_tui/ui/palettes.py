"""The colours of each theme, for a terminal that has all colours, 256 or 16."""

NIGHT = {
    "ground": "#12102b",
    "raised": "#1d1a40",
    "chosen": "#352f6b",
    "lit": "#48437f",  # Behind selected text.
    "text": "#e9e4d4",
    "dim": "#a29dc4",
    "faint": "#837eb2",
    "edge": "#48437f",
    "brass": "#e3b454",
    "accent": "#4fd6c8",
    "good": "#8fdc8a",
    "bad": "#ff8577",
    "bead": "#2f6fed",
    "ruby": "#c62f25",
}
DAY = {
    "ground": "#f4ecd1",  # With less green, a terminal of 256 colours shows pink.
    "raised": "#e9dcba",
    "chosen": "#dcc78f",
    "lit": "#bfb08a",
    "text": "#25224a",
    "dim": "#5b577c",
    "faint": "#716b87",
    "edge": "#bfb08a",
    "brass": "#825a00",
    "accent": "#006c69",
    "good": "#22691f",
    "bad": "#b3261e",
    "bead": "#1d55c9",
    "ruby": "#c62f25",
}

# The values by which Rich knows the 16 colours. Each terminal shows its own shades of them.
BLACK, RED, BLUE, MAGENTA, SILVER = "#000000", "#aa0000", "#0000aa", "#aa00aa", "#aaaaaa"
GREY, PINK, LIME, YELLOW = "#555555", "#ff5555", "#55ff55", "#ffff55"
AQUA, WHITE = "#55ffff", "#ffffff"

# Left to find the nearest colours, a poorer terminal would give a text the colour of its ground.
PALETTES = {
    "night": NIGHT,
    "day": DAY,
    "night-256": NIGHT | {"chosen": "#5f0087", "faint": "#8787af"},
    "day-256": DAY | {"raised": "#ffffaf", "faint": "#6c6c6c"},
    "night-16": {
        **dict.fromkeys(("ground", "raised"), BLACK),
        **dict.fromkeys(("lit", "bead"), MAGENTA),
        **dict.fromkeys(("dim", "faint"), SILVER),
        "chosen": BLUE,
        "text": WHITE,
        "edge": GREY,
        "ruby": RED,
        "brass": YELLOW,
        "accent": AQUA,
        "good": LIME,
        "bad": PINK,
    },
    "day-16": {
        **dict.fromkeys(("ground", "raised"), WHITE),
        **dict.fromkeys(("dim", "faint", "edge"), GREY),
        **dict.fromkeys(("brass", "accent", "good", "bead"), BLUE),
        "chosen": AQUA,
        "lit": YELLOW,
        "text": BLACK,
        "bad": RED,
        "ruby": RED,
    },
}
# A text and its ground that some terminals of 16 colours show too much alike, and a better text.
TOO_ALIKE = {(PINK, BLUE): WHITE, (GREY, AQUA): BLACK, (RED, AQUA): BLACK}
BRIGHTENED_BY_BOLD = (BLACK, RED, BLUE, MAGENTA)
SUFFIXES = {"256": "-256", "standard": "-16"}  # By Rich's name for a terminal's colours.


def palette_for(theme: str, colours: str | None) -> str:
    return theme + SUFFIXES.get(colours or "", "")
