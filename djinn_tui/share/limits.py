"""The limits that keep one phone, or one stranger, from holding up the table.

A connection carries one request, so `connection.py` keeps them all before any of it is parsed.
"""

from collections import Counter
from http import HTTPStatus

CONNECTIONS = 160  # macOS lets a process open 256 files.
CONNECTIONS_EACH = 40  # From one address.
REQUEST_BYTES = 8192
RATE, BURST = 20, 100  # Requests a second from one address, and how many may come at once.
PATIENCE = 5.0  # Seconds to send a whole request, or to start reading again.
VANISHED = 30  # Seconds without a sign of life, after which a phone is taken to have left.
REMEMBERED = 4096  # Addresses.


class Limits:
    """Counts the connections and the requests of each address."""

    def __init__(self) -> None:
        self.inside: Counter[str] = Counter()
        self._credit: dict[str, tuple[float, float]] = {}  # Requests left, and as of when.

    def admit(self, address: str, now: float) -> HTTPStatus | None:
        """Let a connection in and return None, or return the status that refuses it."""
        credit, then = self._credit.pop(address, (BURST, now))
        credit = min(BURST, credit + RATE * (now - then))
        too_fast = credit < 1
        if not too_fast:
            credit -= 1
        self._credit[address] = credit, now
        if len(self._credit) > REMEMBERED:
            del self._credit[next(iter(self._credit))]
        if too_fast:
            return HTTPStatus.TOO_MANY_REQUESTS
        if self.inside[address] >= CONNECTIONS_EACH or self.inside.total() >= CONNECTIONS:
            return HTTPStatus.SERVICE_UNAVAILABLE
        self.inside[address] += 1
        return None

    def release(self, address: str) -> None:
        self.inside -= Counter([address])
