"""What the app and its server tell each other, over the server's standard streams."""

from pathlib import Path
from typing import NamedTuple


class ShareRequest(NamedTuple):
    """What to share, and where."""

    save: Path
    host: str | None = None
    port: int | None = None
    renew: bool = False


class AppState(NamedTuple):
    """What the app knows and the save does not."""

    chosen: int | None = None  # The Sultan's selection, which may decide who attacks next.
    busy: bool = False  # The app is ahead of the save, so no phone may write to it.
    renewals: int = 0


class LinkStatus(NamedTuple):
    """A link, and how many have it open."""

    hero: int | None  # None for the view that everyone shares.
    name: str
    link: str
    phones: int


class ServerStatus(NamedTuple):
    places: tuple[LinkStatus, ...] = ()  # The shared view first.
    said: str = ""
