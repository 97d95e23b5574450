"""A thing to do at the table. Keys, the footer, the help and the palette all read these."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from textual.binding import Binding, BindingType

from djinn_tui.session.session import Session
from djinn_tui.ui.screens.table.desk import Desk

Group = Literal["Fighting", "Characters", "The story", "Solo play", "The app"]
GROUPS: tuple[Group, ...] = ("Fighting", "Characters", "The story", "Solo play", "The app")


class Moment(NamedTuple):
    """When a verb belongs in the footer and at the top of the palette."""

    rank: int  # The lowest come first, and are the last to give way.
    label: str
    fits: Callable[[Session], object]


class Verb(NamedTuple):
    group: Group
    key: str  # Empty for one that only the palette offers.
    title: str
    act: Callable[[Desk], object]
    moments: Sequence[Moment] = ()
    also: str = ""  # Other keys, with commas between.
    in_palette: bool = True
    typed_into: bool = False  # Whether words or digits follow the key.


def moments(verbs: Sequence[Verb]) -> list[tuple[Moment, Verb]]:
    return sorted(
        ((m, verb) for verb in verbs for m in verb.moments), key=lambda pair: pair[0].rank
    )


def bindings(verbs: Sequence[Verb]) -> list[BindingType]:
    """A key always works. It shows in the footer through a second binding, while a moment fits."""
    hints = [
        Binding(verb.key, f"hint({at})", moment.label)
        for at, (moment, verb) in enumerate(moments(verbs))
        if verb.key
    ]
    keys = [
        Binding(key, f"verb({at})", show=False)
        for at, verb in enumerate(verbs)
        for key in filter(None, (verb.key, *verb.also.split(",")))
    ]
    return [*hints, *keys, *(Binding(face, f"die('{face}')", show=False) for face in "123456")]
