"""The keys that settings.toml gives to the table's actions, and why any of them is refused."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from textual.keys import Keys

from djinn_rules.core.refusal import Refusal, listing, nearest, quoted
from djinn_tui.text.markup import keys
from djinn_tui.ui.screens.table.action import DICE, Action, keys_of

Chosen = Mapping[str, Sequence[str]]  # Keys, by the name of their action.

KNOWN = {"comma", *(each.value for each in Keys if re.fullmatch(r"[a-z0-9+]+", each.value))}
RESERVED = {
    **dict.fromkeys(DICE, "is a die"),
    "ctrl+c": "copies or quits",
    "ctrl+q": "quits",
    keys.PALETTE: "opens the palette",
    "ctrl+h": "is Backspace to a terminal",
    "ctrl+i": "is Tab to a terminal",
    **dict.fromkeys(("ctrl+j", "ctrl+m", "return"), "is Enter to a terminal"),
}


class Keymap(NamedTuple):
    """The rebindings that hold, and a sentence for each that does not."""

    chosen: Chosen
    moved: Mapping[str, str]  # Each usual key, and the one that now stands for it.
    slips: Sequence[str]


def rebound(actions: Iterable[Action], chosen: Chosen) -> list[Action]:
    """The actions, with the `chosen` keys in place of all their usual ones."""

    def with_keys(action: Action) -> Action:
        first, *others = chosen[action.name] or [""]
        return action._replace(key=first, also=",".join(others))

    return [with_keys(action) if action.name in chosen else action for action in actions]


def _read_key(text: str) -> str:
    name = keys.named(text)
    if name in RESERVED:
        raise Refusal(f"{keys.written(name)} {RESERVED[name]}.")
    if not (name in KNOWN or re.fullmatch(r"\S|alt\+[a-z0-9]", name)):
        raise Refusal(f'{quoted(text)} is no key. Keys go: "z", "Z", "ctrl+z", "f2" or "space".')
    return name


def _read_keys(name: str, typed: Sequence[str], actions: Mapping[str, Action]) -> list[str]:
    if name not in actions:
        close = nearest(name, actions)
        hint = f"Did you mean {close}?" if close else "The help's Keys page names them all."
        raise Refusal(f"no action has that name. {hint}")
    if not typed and not actions[name].in_palette:
        raise Refusal("it needs a key, since the palette does not offer it.")
    return list(dict.fromkeys(map(_read_key, typed)))


def _clash(actions: Sequence[Action], chosen: Chosen) -> tuple[str, list[str]] | None:
    """The first key that would do two things, and their names."""
    users: dict[str, dict[str, None]] = {}
    for action in rebound(actions, chosen):
        for key in keys_of(action):
            users.setdefault(key, {})[action.name] = None
    return next(((key, list(names)) for key, names in users.items() if len(names) > 1), None)


def read_keymap(actions: Sequence[Action], typed: Chosen) -> Keymap:
    """A rebinding that is refused leaves its action the usual keys, so none is ever lost."""
    by_name = {action.name: action for action in actions}
    chosen: dict[str, list[str]] = {}
    slips = []
    for name, wanted in typed.items():
        try:
            chosen[name] = _read_keys(name, wanted, by_name)
        except Refusal as refusal:
            slips.append(f"{quoted(name)}: {refusal}")
    while clash := _clash(actions, chosen):
        key, names = clash
        loser = [name for name in chosen if name in names][-1]
        del chosen[loser]
        slips.append(
            f"{keys.written(key)} is the key of {listing(names)}, so {loser} stays as it was. "
            "Give one of them another."
        )
    pairs = zip(actions, rebound(actions, chosen), strict=True)
    moved = {old.key: new.key for old, new in pairs if old.key and old.key != new.key}
    return Keymap(chosen, moved, slips)
