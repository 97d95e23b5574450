"""The secrets in a table's links, and its port. They are kept in a private file, never the save."""

import hashlib
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Annotated

from attrs import define, field

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.events import Event
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Between, Letters
from djinn_saves import converter, jsontext
from djinn_saves.format.save import Save
from djinn_saves.storage import disk, folder

Secret = Annotated[str, Letters(24, 64)]
NAMING: tuple[Event, ...] = ("add", "set")


def _secret() -> str:
    return secrets.token_urlsafe(18)  # 144 bits, and the link still fits a small QR code.


def _names_of(who: Combatant, save: Save) -> Iterator[str]:
    """Every name that the story gives a character, and any that redo would."""
    with suppress(Refusal):  # A damaged step hides the rest.
        for steps, event in product((save.history, save.future), NAMING):
            for fact in steps.told_of(event):
                if fact.who_id == who.id:
                    yield fact.who
                    yield from (edit.new for edit in fact.edits if edit.field == "name")


@define
class Seat:
    """One hero's link."""

    id: int
    name: str
    secret: Secret = field(factory=_secret, repr=False)
    vacant: bool = False  # The hero is no longer in the game.

    def is_for(self, who: Combatant, save: Save) -> bool:
        """An undo frees an id, so whoever has it now must also have, or have had, the name."""
        if who.id != self.id:
            return False
        return who.name == self.name or (not self.vacant and self.name in _names_of(who, save))


@define
class Links:
    """All that makes a table's links the same next week."""

    port: Annotated[int, Between(0, 65535)] = 0  # 0 until the table is first shared.
    view: Secret = field(factory=_secret, repr=False)
    seats: tuple[Seat, ...] = ()

    def seat_heroes(self, save: Save) -> dict[int, Seat]:
        """Each hero's seat, by id. It follows the character, and never the name."""
        seated = {}
        for who in save.table.everyone:
            if who.is_hero:
                fitting = (seat for seat in self.seats if seat.is_for(who, save))
                seat = min(fitting, key=lambda seat: seat.vacant, default=None)
                if seat is None:
                    seat = Seat(who.id, who.name)
                    self.seats += (seat,)
                seat.name = who.name
                seated[who.id] = seat
        for seat in self.seats:
            seat.vacant = seated.get(seat.id) is not seat
        return seated


class LinksFile:
    """Where one save's links are kept, readable only by their owner."""

    def __init__(self, save: Path) -> None:
        name = hashlib.sha256(os.fsencode(os.path.normcase(save))).hexdigest()[:16]
        self.path = folder.home() / "sharing" / f"{name}.json"
        self._kept = b""

    def read(self) -> Links:
        try:
            self._kept = disk.read_bytes(self.path, disk.MB) if self.path.exists() else b""
            return converter.read(jsontext.parse(self._kept), Links, "") if self._kept else Links()
        except (Refusal, OSError):  # The cause is left out, since it might quote a secret.
            raise Refusal(f"Cannot read {self.path}. Delete it to get new links.") from None

    def keep(self, links: Links) -> None:
        raw = json.dumps(converter.write(links), indent=1).encode()
        if raw == self._kept:
            return
        try:
            folder.made(self.path.parent.parent)
            self.path.parent.mkdir(mode=0o700, exist_ok=True)
            self.path.touch(mode=0o600)  # Its replacement takes this mode.
            disk.write_atomically(self.path, [raw])
        except OSError as error:
            raise Refusal(f"Cannot write {self.path}: {disk.cause(error)}.") from None
        self._kept = raw
