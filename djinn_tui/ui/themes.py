"""The look: night indigo, brass and turquoise, a day theme, plain ASCII, and no colour at all."""

from collections.abc import Iterable
from functools import cache, lru_cache
from string import Template
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.color import Color
from textual.content import Content
from textual.filter import LineFilter
from textual.strip import Strip
from textual.theme import Theme
from textual.widget import Widget

from djinn_rules.core.values import printable
from djinn_tui.text.markup.spans import ASCII, Line, Span
from djinn_tui.text.markup.styles import Role, Style, die_colour, roles
from djinn_tui.ui.palettes import BRIGHTENED_BY_BOLD, PALETTES, TOO_ALIKE

# A role that is in neither of these two is a colour of the palette.
EMPHASES: dict[Role, str] = {
    "bold": "bold",
    "italic": "italic",
    "face": "bold",  # A large die, which needs a body even with no colour.
    "chosen": "on $chosen",
    "key": "bold $brass",
}
BADGES: dict[Role, str] = {  # These keep their own colours, whatever surrounds them.
    "white": "bold #17142f on #ffffff",
    "red": "bold #ffffff on $ruby",
    "alarm": "bold #ffffff on $ruby",
    "token": "bold #ffffff on $bead",
    "badge": "bold $ground on $brass",
    "timer": "bold $ground on $accent",
}
BOLD: tuple[Role, ...] = ("bold", "brass", "key", "bad")
REVERSED: tuple[Role, ...] = ("chosen", "token", "alarm", "badge", "face", "timer")
COLOURLESS: dict[Role, str] = {
    **dict.fromkeys(BOLD, "bold"),
    **dict.fromkeys(REVERSED, "reverse"),
    "italic": "italic",
}


def theme(name: str) -> Theme:
    colours = PALETTES[name]
    return Theme(
        name,
        primary=colours["brass"],
        accent=colours["accent"],
        error=colours["bad"],
        foreground=colours["text"],
        background=colours["ground"],
        surface=colours["raised"],
        panel=colours["raised"],
        dark=name.startswith("night"),
        variables=colours
        | {
            "footer-key-foreground": colours["brass"],
            "footer-description-foreground": colours["dim"],
            "input-cursor-background": colours["text"],
            "input-cursor-foreground": colours["ground"],
            "input-selection-background": colours["lit"],
            "screen-selection-background": colours["lit"],
            "scrollbar": colours["edge"],
            "scrollbar-background": colours["ground"],
        },
    )


@cache
def _style(style: Style, coloured: bool) -> str:
    """A style in Textual's own notation. Later roles win, and badges win over all."""
    names = sorted(roles(style), key=BADGES.__contains__)
    if not coloured:
        return " ".join(COLOURLESS[name] for name in names if name in COLOURLESS)
    return " ".join((EMPHASES | BADGES).get(name, f"${name}") for name in names)


def content(*lines: Line, coloured: bool = True) -> Content:
    """Lines as Textual's own widgets take them. No text in them is ever read as markup."""
    styled = (
        [(printable(text), _style(style, coloured)) for text, style in line] for line in lines
    )
    return Content("\n").join(Content.assemble(*line) for line in styled)


@cache
def _rich_style(style: Style, palette: str) -> RichStyle:
    notation = Template(_style(style, coloured=bool(palette)))
    return RichStyle.parse(notation.substitute(PALETTES.get(palette, {})))


def _segments(line: Iterable[Span], palette: str) -> Iterable[Segment]:
    for text, style in line:
        die = die_colour(style)
        filled = die == "red" or (die == "white" and palette.startswith("night"))
        if palette and filled and text[:1] == "[":
            text = f" {text[1:-1]} "  # Where it stands out, the cell itself is the die.
        yield Segment(printable(text), _rich_style(style, palette))


class Look(NamedTuple):
    """All but the text that decides how a line is drawn, so that drawn lines can be cached."""

    palette: str  # With none, there is no colour.
    ground: RichStyle
    cells: int
    margins: tuple[int, int] = (0, 0)


def look_of(widget: Widget) -> Look:
    palette = "" if widget.app.no_color else widget.app.theme
    return Look(palette, widget.rich_style, widget.size.width)


@lru_cache(maxsize=1024)
def strip(line: tuple[Span, ...], look: Look) -> Strip:
    """A line as Textual's line API takes it, padded to the width of its widget."""
    drawn = Strip(Segment.apply_style(_segments(line, look.palette), look.ground))
    left, right = (Strip.blank(cells, look.ground) for cells in look.margins)
    return Strip.join([left, drawn.adjust_cell_length(look.cells, look.ground), right]).simplify()


@lru_cache(maxsize=1024)
def in_sixteen_colours(style: RichStyle) -> RichStyle:
    if not (style.color and style.bgcolor) or style.color.is_default:
        return style
    text, ground = style.color.get_truecolor().hex, style.bgcolor.get_truecolor().hex
    text = TOO_ALIKE.get((text, ground), text)
    return style + RichStyle(color=text, bold=False if text in BRIGHTENED_BY_BOLD else None)


class SixteenColours(LineFilter):
    """Keeps dark text dark, and all text apart from its ground, in a terminal of 16 colours."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and in_sixteen_colours(style)) for text, style, _ in segments]


class PlainAscii(LineFilter):
    """Redraws every sign in ASCII, for terminals that have no others."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(ASCII), style) for text, style, _ in segments]
