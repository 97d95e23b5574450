"""A thing to do at the table. Keys, the footer, the help and the palette all read these."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from textual.binding import Binding, BindingType

from djinn_tui.session.session import Session
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.keys import written
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.screens.table.context import Context

HelpSection = Literal["Fighting", "Characters", "The story", "Solo play", "The app"]
GROUPS: tuple[HelpSection, ...] = ("Fighting", "Characters", "The story", "Solo play", "The app")
DICE = tuple("123456")
REBINDING = 'To change a key, give its faint name under [keys] in settings.toml: undo = "ctrl+z"'


class FooterHint(NamedTuple):
    """When an action belongs in the footer and at the top of the palette."""

    rank: int  # The lowest come first, and are the last to give way.
    label: str
    fits: Callable[[Session], object]


class Action(NamedTuple):
    """One thing to do at the table, with its keys and its words."""

    name: str  # By which settings.toml rebinds it.
    group: HelpSection
    key: str  # Empty for one that only the palette offers.
    title: str
    act: Callable[[Context], object]
    footer_hints: Sequence[FooterHint] = ()
    also: str = ""  # Other keys, with commas between.
    in_palette: bool = True
    typed_into: bool = False  # Whether words or digits follow the key.
    verb: str = ""  # The command that the key stands for, where a refusal suggests that one.


def keys_of(action: Action) -> list[str]:
    return [key for key in (action.key, *action.also.split(",")) if key]


def keys_by_verb(actions: Sequence[Action]) -> dict[str, str]:
    """What to call a command on screen, where its key is the quicker way to it."""
    return {each.verb: written(each.key) for each in actions if each.verb and each.key}


def footer_hints(actions: Sequence[Action]) -> list[tuple[FooterHint, Action]]:
    return sorted(
        ((m, action) for action in actions for m in action.footer_hints),
        key=lambda pair: pair[0].rank,
    )


def key_help(actions: Sequence[Action], cells: int) -> list[Line]:
    lines: list[Line] = []
    for group in GROUPS:
        pairs: list[tuple[str, Line]] = [
            (each.key or "palette", [(each.title, ""), (f"  {each.name}", "faint")])
            for each in actions
            if each.group == group
        ]
        if group == "Fighting":
            pairs.insert(1, ("1-6", [("Type a real die for that same thing", "")]))
        lines += [spans.titled(group), *spans.hanging(pairs, 12, cells), []]
    return lines + spans.paragraph(REBINDING, cells, "dim")


def bindings(actions: Sequence[Action]) -> list[BindingType]:
    """A key always works. It shows in the footer through a second binding, while a moment fits."""
    taken = Counter(key for action in actions for key in keys_of(action))
    if shared := [key for key, count in taken.items() if count > 1 or key in DICE]:
        raise ValueError(f"More than one action has the key {shared[0]}")
    hints = [
        Binding(action.key, f"hint({at})", hint.label)
        for at, (hint, action) in enumerate(footer_hints(actions))
        if action.key
    ]
    keys = [
        Binding(key, f"use({at})", show=False)
        for at, action in enumerate(actions)
        for key in keys_of(action)
    ]
    return [*hints, *keys, *(Binding(face, f"die('{face}')", show=False) for face in DICE)]
