"""What the app and its server tell each other, over the server's standard streams."""

from pathlib import Path
from typing import NamedTuple

from djinn_tui.session.session import Selection


class ShareRequest(NamedTuple):
    """What to share, and where."""

    save: Path
    host: str | None = None
    port: int | None = None
    renew: bool = False


class AppState(NamedTuple):
    """What the app knows and the save does not."""

    pick: Selection | None = None  # The Sultan's selection, which may decide who attacks next.
    busy: bool = False  # The app is ahead of the save, so no phone may write to it.
    # The history's checksum when the Sultan last let a wish go without an effect. Until they do,
    # no phone is asked for the next die. It is None with no app, since nobody is asked then.
    passed_over: int | None = None
    renewals: int = 0
    address: str | None = None  # The one that the Sultan chose for the links.


class LinkStatus(NamedTuple):
    """A link, and how many have it open."""

    hero: int | None  # None for the view that everyone shares.
    name: str
    link: str
    phones: int
    held: bool = False  # A phone is there, or was lately and has perhaps only been locked.


class NetworkStatus(NamedTuple):
    """Where the server can be reached."""

    address: str = ""  # The one in the links.
    port: int = 0
    addresses: tuple[str, ...] = ()  # All that there are to choose from, the likeliest first.
    listening: bool = True  # False while the computer is off the network.

    @property
    def root(self) -> str:
        """The start of every link."""
        host = f"[{self.address}]" if ":" in self.address else self.address
        return f"http://{host}:{self.port}/"


class ServerStatus(NamedTuple):
    """The links, who has them open, and any news for the Sultan."""

    places: tuple[LinkStatus, ...] = ()  # The shared view first.
    said: str = ""
    network: NetworkStatus = NetworkStatus()
