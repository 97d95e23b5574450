"""The styles that a span may have, as types, so that a misspelt one fails the type check.

A style is a string of roles with spaces between, which is also how the players' page gets it.
"""

from functools import cache
from typing import Literal, NewType, get_args

from djinn_rules.core.dice import DieColour

Colour = Literal["text", "dim", "faint", "edge", "brass", "accent", "good", "bad"]
Emphasis = Literal["bold", "italic", "key", "chosen", "face"]
Badge = Literal[DieColour, "alarm", "token", "badge", "timer"]
Role = Literal[Colour, Emphasis, Badge]
ROLES: tuple[Role, ...] = get_args(Role)

# The common pairs can be written out. Any other comes from `mixed`.
Pair = Literal["brass bold", "accent bold", "good bold", "bad bold", "brass italic", "italic dim"]
Mixed = NewType("Mixed", str)
Style = Literal["", Role, Pair] | Mixed

_NAMED: dict[str, Role] = {role: role for role in ROLES}


def mixed(*styles: Style) -> Style:
    """One style with the roles of them all. Where two disagree, the later wins."""
    return Mixed(" ".join(style for style in styles if style))


@cache
def roles(style: Style) -> tuple[Role, ...]:
    """The roles in a style. Ask this, since `"red" in style` would match part of a word."""
    return tuple(_NAMED[word] for word in style.split())


def die_colour(style: Style) -> DieColour | None:
    """The colour of the die that a span in this style shows, if it shows one."""
    for role in roles(style):
        if role == "white" or role == "red":
            return role
    return None
