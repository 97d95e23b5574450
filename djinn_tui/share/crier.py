"""Telling every phone of each change, and the Sultan of every phone."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from hmac import compare_digest
from typing import TypeVar

from djinn_rules.core.refusal import Refusal
from djinn_tui.session.follow import changes
from djinn_tui.share.messages import News, Orders, Place
from djinn_tui.share.parlour import Parlour

V = TypeVar("V")

HEARTBEAT = 10.0  # Seconds. The page takes a longer silence for a lost connection.


class Crier:
    def __init__(self, parlour: Parlour, root: str, report: Callable[[News], None]) -> None:
        self.parlour, self.root, self.report = parlour, root, report
        self._turn = asyncio.Lock()
        self._views: dict[str, bytes] = {}
        self._heroes: list[tuple[int | None, str, str]] = []
        self._phones: dict[asyncio.Event, str] = {}  # The secret that each came by.
        self._news = News()
        self._publish()

    def known(self, secret: str) -> str | None:
        """Compared in constant time, so that a guess learns nothing from the delay."""
        given = secret.encode(errors="replace")
        return next((own for own in self._views if compare_digest(own.encode(), given)), None)

    async def follow(self) -> None:
        async for _ in changes(self.parlour.session.game.file.path):
            await self._in_turn(self.parlour.look)

    async def obey(self, orders: Orders) -> None:
        try:
            await self._in_turn(lambda: self.parlour.obey(orders))
        except Refusal as refusal:
            self._tell(f"The links were not renewed. {refusal}")

    async def take_die(self, secret: str, ticket: str, face: int | None) -> str:
        name, digit = await self._in_turn(lambda: self.parlour.take_die(secret, ticket, face))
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
        parlour, before = self.parlour, self._views
        self._views = parlour.views
        self._heroes = [(None, "Everyone", parlour.links.view)]
        self._heroes += [(seat.id, seat.name, seat.secret) for seat in parlour.seats.values()]
        for changed, secret in self._phones.items():
            if self._views.get(secret) != before.get(secret):  # A secret step wakes nobody.
                changed.set()
        self._tell()

    def _tell(self, said: str = "") -> None:
        phones = Counter(self._phones.values())
        places = (Place(n, name, self.root + key, phones[key]) for n, name, key in self._heroes)
        news = News(tuple(places), said)
        if said or news.places != self._news.places:
            self._news = news
            self.report(news)
