"""Telling every phone of each change, and the Sultan of every phone."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from hmac import compare_digest
from typing import TypeVar

from djinn_rules.core.refusal import Refusal
from djinn_tui.session.follow import changes
from djinn_tui.share.messages import AppState, LinkStatus, NetworkStatus, ServerStatus
from djinn_tui.share.shared_table import SharedTable

V = TypeVar("V")

HEARTBEAT = 10.0  # Seconds. The page takes a longer silence for a lost connection.


class Broadcast:
    def __init__(
        self, shared: SharedTable, network: NetworkStatus, report: Callable[[ServerStatus], None]
    ) -> None:
        self.shared, self.network, self.report = shared, network, report
        self._turn = asyncio.Lock()
        self._views: dict[str, bytes] = {}
        self._heroes: list[tuple[int | None, str, str]] = []
        self._phones: dict[asyncio.Event, str] = {}  # The secret that each came by.
        self._news = ServerStatus()
        self._publish()

    def known(self, secret: str) -> str | None:
        """Compared in constant time, so that a guess learns nothing from the delay."""
        given = secret.encode(errors="replace")
        return next((own for own in self._views if compare_digest(own.encode(), given)), None)

    async def follow(self) -> None:
        async for _ in changes(self.shared.session.game.file.path):
            await self._in_turn(self.shared.look)

    async def obey(self, orders: AppState) -> None:
        try:
            await self._in_turn(lambda: self.shared.obey(orders))
        except Refusal as refusal:
            self._tell(f"The links were not renewed. {refusal}")

    def move(self, network: NetworkStatus, said: str) -> None:
        self.network = network
        self._tell(said)

    async def take_die(self, secret: str, ticket: str, face: int | None) -> str:
        name, digit = await self._in_turn(lambda: self.shared.take_die(secret, ticket, face))
        self._tell(f"{name}'s phone rolls {digit}." if face is None else f"{name} threw {digit}.")
        return digit

    async def events(self, secret: str) -> AsyncIterator[bytes]:
        """Nothing is queued: a phone that falls behind skips to the newest view."""
        changed, sent = asyncio.Event(), b""
        self._phones[changed] = secret
        self._tell()
        try:
            while view := self._views.get(secret):
                changed.clear()
                yield b": still here\n\n" if view == sent else b"data: " + view + b"\n\n"
                sent = view
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), HEARTBEAT)
        finally:
            del self._phones[changed]
            self._tell()

    async def _in_turn(self, work: Callable[[], V]) -> V:
        """In a thread, since the save's lock or its disk may be slow."""
        async with self._turn:
            try:
                return await asyncio.to_thread(work)
            finally:
                self._publish()

    def _publish(self) -> None:
        shared, before = self.shared, self._views
        self._views = shared.views
        self._heroes = [(None, "Everyone", shared.links.view)]
        self._heroes += [(seat.id, seat.name, seat.secret) for seat in shared.seats.values()]
        for changed, secret in self._phones.items():
            if self._views.get(secret) != before.get(secret):  # A secret step wakes nobody.
                changed.set()
        self._tell()

    def _tell(self, said: str = "") -> None:
        phones = Counter(self._phones.values())
        root = self.network.root
        places = (LinkStatus(n, name, root + key, phones[key]) for n, name, key in self._heroes)
        news = ServerStatus(tuple(places), said, self.network)
        if said or news != self._news._replace(said=""):
            self._news = news
            self.report(news)
