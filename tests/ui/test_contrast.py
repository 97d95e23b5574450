"""Every text stands out from its ground, in both themes and in any terminal.

Contrast is the ratio of the web's accessibility guidelines, where 3 is the least for large text.
"""

from itertools import product

import pytest
from rich.color import ColorSystem
from rich.style import Style

from djinn_tui.session.settings import Settings
from djinn_tui.text.markup.styles import ROLES, mixed
from djinn_tui.ui import themes
from djinn_tui.ui.palettes import PALETTES, palette_for
from tests.keyboard import player, playing

LEAST = 3
LEAST_FOR_LINES = 1.25  # Frames and rules are meant to be quiet.
THEMES, COLOURS = ("night", "day"), ("truecolor", "256", "standard")


def shades(text):
    return [tuple(bytes.fromhex(shade)) for shade in text.split()]


XTERM = shades("""000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5
                  7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff""")
CONSOLE = shades("""000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa
                    555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff""")


def ratio(one, other):
    def light(rgb):
        parts = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb)
        return 0.05 + sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), parts, strict=True))

    return max(light(one), light(other)) / min(light(one), light(other))


def contrast(style, colours):
    """The worst of what terminals with those colours would show."""
    pair = (style.bgcolor, style.color) if style.reverse else (style.color, style.bgcolor)
    if colours != "standard":
        system = ColorSystem.EIGHT_BIT if colours == "256" else ColorSystem.TRUECOLOR
        return ratio(*(each.downgrade(system).get_truecolor() for each in pair))
    text, ground = (each.downgrade(ColorSystem.STANDARD).number for each in pair)
    text |= 8 if style.bold else 0  # Both show bold as bright, and Linux has no bright grounds.
    return min(ratio(XTERM[text], XTERM[ground]), ratio(CONSOLE[text], CONSOLE[ground % 8]))


@pytest.mark.parametrize(("theme", "colours"), list(product(THEMES, COLOURS)))
def test_every_style_on_every_ground(theme, colours):
    name = palette_for(theme, colours)
    palette, weak = PALETTES[name], {}
    for role, weight, ground in product(ROLES, ("", "bold"), ("ground", "raised", "chosen")):
        look = themes.Look(name, Style(color=palette["text"], bgcolor=palette[ground]), 1)
        ((_, style, _),) = themes.strip((("x", mixed(role, weight)),), look)
        style = themes.in_sixteen_colours(style) if colours == "standard" else style
        is_line = role == "edge"
        if is_line and (weight or ground == "chosen"):
            continue
        if (found := contrast(style, colours)) < (LEAST_FOR_LINES if is_line else LEAST):
            weak[role, weight, ground] = round(found, 1)
    assert not weak


@pytest.mark.parametrize(("theme", "colours"), list(product(THEMES, COLOURS)))
def test_the_chosen_row_has_a_ground_of_its_own(theme, colours):
    palette = PALETTES[palette_for(theme, colours)]
    for ground in ("ground", "raised"):
        assert contrast(Style(color=palette["chosen"], bgcolor=palette[ground]), colours) > 1.05


# Textual's own widgets have styles that no role names: fields, lists, tabs, footer and palette.
TOUR = (
    *([], ["a"], ["<down>", "<up>"], ["Ali", "<shift+home>"], ["<escape>", "t"]),
    *(["<escape>", "*", " "], ["<escape>", "m"], ["<escape>", ":att"], ["<escape>", "?"]),
    *(["<escape>", "<ctrl+p>", "und"], ["<escape>", "H"]),
)


def words_shown(app):
    """Each piece of text with its style, less the table that a dialog dims behind itself."""
    box = next(iter(app.screen.query("#box")), app.screen).region
    for strip in app.screen._compositor.render_strips()[box.y : box.bottom]:
        for text, style, _ in strip.crop(box.x, box.right):
            if any(map(str.isalnum, text)):
                yield text.strip(), style


@pytest.mark.parametrize(("theme", "colours"), list(product(THEMES, COLOURS[1:])))
@playing
async def test_every_word_on_the_screens(fight, theme, colours):
    Settings(theme, odds="off").keep()
    game, weak = fight("swordplay", "add Guard guard count=3", "scratch Hassan"), {}
    async with player(game, colours=colours) as sultan:
        for keys in TOUR:
            await sultan.press(*keys)
            await sultan.sees()
            for text, style in words_shown(sultan.app):
                if (found := contrast(style, colours)) < LEAST:
                    weak[f"{keys} {text}"] = f"{style} {found:.1f}"
    assert not weak
